//! Every search against simple, exact oracles, on random domains.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::tabular::{Method, Tables, Transition, search_every_way};

const STATES: u8 = 4;
const OPERATORS: [&str; 3] = ["a", "b", "c"];
const TASKS: [&str; 4] = ["R", "S", "T", "U"];

fn tables(tail_calls_only: bool) -> impl Strategy<Value = Tables> {
    let states = || subsequence(Vec::from_iter(0..STATES), 1..=usize::from(STATES));
    let operator =
        vec(option::weighted(0.7, (0..STATES, 0..4_u32)), usize::from(STATES)).prop_map(|ends| {
            let ends = (0..).zip(ends);
            Vec::from_iter(
                ends.filter_map(|(from, end)| end.map(|(to, cost)| Transition { from, to, cost })),
            )
        });
    let then = vec(select([&OPERATORS[..], &TASKS].concat()).prop_map(String::from), 0..4);
    let method = (states(), option::weighted(0.15, states()), then)
        .prop_map(|(when, during, then)| Method { when, during, then });
    let tasks = vec(vec(method, 1..4), TASKS.len());
    (vec(operator, OPERATORS.len()), tasks).prop_map(move |(operators, mut tasks)| {
        // Ending on a step that works in one state makes the search work for its plan.
        let last = vec![Transition { from: STATES - 1, to: 0, cost: 0 }];
        tasks[0] = vec![Method { when: vec![0], during: None, then: vec!["S".into(), "g".into()] }];
        for (caller, methods) in TASKS.iter().zip(&mut tasks).skip(1) {
            for Method { then, .. } in methods {
                let waiting = if tail_calls_only { then.len().saturating_sub(1) } else { 0 };
                for (place, callee) in then.iter_mut().enumerate() {
                    let may_loop = callee.as_str() <= *caller || *caller != "S";
                    let climbs = tail_calls_only && *caller != "S" && callee == "S";
                    if callee == "R"
                        || climbs
                        || (place < waiting && may_loop && TASKS.contains(&callee.as_str()))
                    {
                        *callee = "a".into();
                    }
                }
            }
        }
        let operators = OPERATORS.into_iter().zip(operators).chain([("g", last)]);
        Tables {
            operators: operators.map(|(name, rows)| (name.into(), rows)).collect(),
            tasks: TASKS.map(String::from).into_iter().zip(tasks).collect(),
        }
    })
}

/// The states, one bit each, in which every `during` above a subtask holds.
type Allowed = u8;

fn narrow(allowed: Allowed, method: &Method) -> Allowed {
    allowed & method.during.as_ref().map_or(!0, |states| states.iter().map(|s| 1 << s).sum())
}

fn can_enter(method: &Method, state: u8) -> bool {
    method.when.contains(&state) && narrow(!0, method) >> state & 1 == 1
}

fn take<'a>(tables: &'a Tables, name: &str, state: u8, allowed: Allowed) -> Option<&'a Transition> {
    tables.operators[name].iter().find(|row| row.from == state && allowed >> state & 1 == 1)
}

/// The least cost of a plan, as the fixed point of what each task costs between any two states.
fn least_cost(tables: &Tables) -> Option<u32> {
    let mut costs = BTreeMap::from([(("R", !0, 0), BTreeMap::<u8, u32>::new())]);
    loop {
        let before = costs.clone();
        for &(task, allowed, start) in before.keys() {
            for method in tables.tasks[task].iter().filter(|method| can_enter(method, start)) {
                let (allowed_inside, mut reached) =
                    (narrow(allowed, method), BTreeSet::from([(start, 0)]));
                for name in &method.then {
                    let after = |(state, cost): (u8, u32)| {
                        let ends: Vec<_> = if tables.tasks.contains_key(name) {
                            costs
                                .entry((name, allowed_inside, state))
                                .or_default()
                                .clone()
                                .into_iter()
                                .collect()
                        } else {
                            take(tables, name, state, allowed_inside)
                                .map(|row| (row.to, row.cost))
                                .into_iter()
                                .collect()
                        };
                        ends.into_iter().map(move |(end, more)| (end, cost + more))
                    };
                    reached = reached.into_iter().flat_map(after).collect();
                }
                for (end, cost) in reached {
                    let least =
                        costs.entry((task, allowed, start)).or_default().entry(end).or_insert(cost);
                    *least = cost.min(*least);
                }
            }
        }
        if costs == before {
            return costs[&("R", !0, 0)].values().min().copied();
        }
    }
}

type Agenda<'a> = Vec<(&'a str, Allowed)>;

/// Textbook decomposition, which gives `Err` once it has run out of `fuel`.
struct Textbook<'a> {
    tables: &'a Tables,
    seen: Option<BTreeSet<(u8, Agenda<'a>)>>,
    fuel: u32,
}

impl<'a> Textbook<'a> {
    fn first(&mut self, state: u8, mut agenda: Agenda<'a>) -> Result<Option<Vec<&'a str>>, ()> {
        self.fuel = self.fuel.checked_sub(1).ok_or(())?;
        let situation = (state, agenda.clone());
        let Some((name, allowed)) = agenda.pop() else { return Ok(Some(Vec::new())) };
        let Some(methods) = self.tables.tasks.get(name) else {
            let Some(row) = take(self.tables, name, state, allowed) else { return Ok(None) };
            return Ok(self.first(row.to, agenda)?.map(|rest| [vec![name], rest].concat()));
        };
        if self.seen.as_mut().is_some_and(|seen| !seen.insert(situation)) {
            return Ok(None);
        }
        for method in methods.iter().filter(|method| can_enter(method, state)) {
            let subtasks =
                method.then.iter().rev().map(|name| (name.as_str(), narrow(allowed, method)));
            if let Some(plan) =
                self.first(state, agenda.iter().copied().chain(subtasks).collect())?
            {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn verdicts_and_costs_are_exact_under_any_recursion(tables in tables(false)) {
        let found = search_every_way(tables.clone().goal());
        prop_assert_eq!(found.cheapest, least_cost(&tables));
        prop_assert_eq!(found.first.is_some(), found.cheapest.is_some());
        if let Ok(first) = (Textbook { tables: &tables, seen: None, fuel: 500 }).first(0, vec![("R", !0)]) {
            prop_assert_eq!(found.first, first);
        }
    }

    #[test]
    fn loops_are_cut_at_the_first_repeated_situation(mut tables in tables(true)) {
        tables.tasks.values_mut().flatten().for_each(|method| method.during = None);
        prop_assert!(TASKS.iter().all(|task| !tables.nests(task)));
        let mut textbook = Textbook { tables: &tables, seen: Some(BTreeSet::new()), fuel: u32::MAX };
        let first = textbook.first(0, vec![("R", !0)]);
        prop_assert_eq!(Ok(search_every_way(tables.clone().goal()).first), first);
    }
}
