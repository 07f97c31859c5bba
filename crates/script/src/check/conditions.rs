//! Checks named conditions, each after those that it names.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use std::collections::HashMap;

use super::{Checker, Value};
use crate::Name;
use crate::syntax::ast::{Condition, Term};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Due,
    /// It stands at this place on the path.
    Open(usize),
    Done,
}

fn names_in<'s>(condition: &Condition<'s>) -> impl Iterator<Item = Name<'s>> {
    condition.tests.iter().flat_map(|test| &test.terms).filter_map(|term| match term {
        Term::Name(name) => Some(*name),
        _ => None,
    })
}

impl<'s> Checker<'s, '_> {
    /// A depth-first walk on a stack of its own, as a chain of conditions may be of any length.
    pub(super) fn conditions(&mut self, conditions: &[Condition<'s>]) {
        let names = conditions.iter().map(|condition| condition.name);
        self.reject_repeats("condition", names.clone());
        let places: HashMap<_, _> = names.map(|name| name.text).zip(0_usize..).collect();
        // Until it is checked a condition is false, which keeps one on a cycle from being an input.
        self.graph.conditions.extend(places.keys().map(|&name| (name, Value::FALSE)));
        let mut visits = vec![Visit::Due; conditions.len()];
        let mut path = Vec::new();
        for root in 0..conditions.len() {
            let mut due = Some(root).filter(|&root| visits[root] == Visit::Due);
            loop {
                if let Some(place) = due.take() {
                    visits[place] = Visit::Open(path.len());
                    path.push((place, names_in(&conditions[place])));
                }
                let Some((place, names)) = path.last_mut() else { break };
                let Some(name) = names.next() else {
                    visits[*place] = Visit::Done;
                    self.condition(&conditions[*place]);
                    path.pop();
                    continue;
                };
                match places.get(name.text).map(|&named| (named, visits[named])) {
                    Some((named, Visit::Due)) => due = Some(named),
                    Some((_, Visit::Open(from))) => {
                        self.cycle(
                            name,
                            path[from..].iter().map(|(at, _)| conditions[*at].name.text),
                        );
                    }
                    Some((_, Visit::Done)) | None => {}
                }
            }
        }
    }

    fn cycle(&mut self, name: Name<'s>, path: impl ExactSizeIterator<Item = &'s str>) {
        const SHOWN: usize = 6;
        let gap = (path.len() > SHOWN).then_some("..");
        let path = path.take(SHOWN).map(|name| &name[..name.floor_char_boundary(64)]);
        let path: Vec<_> = path.chain(gap).chain([name.text]).collect();
        let message = format!("a cycle of conditions: {}", path.join(" -> "));
        self.mistakes.add(name.span, message);
    }

    fn condition(&mut self, Condition { name, mode, tests }: &Condition<'s>) {
        if matches!(name.text, "true" | "false") {
            self.mistakes.add(name.span, format!("`{}` cannot name a condition", name.text));
        }
        if !matches!(mode.text, "All" | "Any") {
            self.mistakes.unknown("kind of condition", *mode, ["All", "Any"]);
        }
        let all = mode.text == "All";
        let mut value = if all { Value::TRUE } else { Value::FALSE };
        for test in tests {
            let test = self.expression(test);
            value = if all { self.graph.and(test, value) } else { self.graph.or(test, value) };
        }
        self.graph.conditions.insert(name.text, value);
    }
}
