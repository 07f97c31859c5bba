//! Finds the mistakes in a tree that was read without error.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Debug, Write};

use gumption_script::{Diagnostics, Span, nearest};

use super::{Entry, Fault, Form, MAX_DEPTH, MAX_NODES, MAX_TEXT, Rule, Text, Written};
use crate::{ChildList, NodeError, parallel, weighted};

/// A search for the nearest name takes time in proportion to the file, so only so many get one.
const MAX_SUGGESTIONS: usize = 16;

/// Gives the tree's fingerprint, and the compiled form of each expression in reading order.
pub(in crate::loaded) fn check<L: Debug, E>(
    written: &Written<L>,
    compile: impl Fn(&str) -> Result<E, Diagnostics>,
) -> Result<(u64, Vec<E>), Vec<Fault>> {
    let measures = vec![None; written.entries.len()];
    let mut checker = Checker { written, faults: Vec::new(), measures, entered: Vec::new() };
    checker.references();
    let root = if checker.faults.is_empty() { checker.measure_all() } else { None };
    if root.is_some() {
        checker.seats();
    }
    let expressions = checker.expressions(compile);
    match root {
        Some(root) if checker.faults.is_empty() => Ok((root.fingerprint, expressions)),
        _ => Err(checker.faults),
    }
}

struct Checker<'w, L> {
    written: &'w Written<L>,
    faults: Vec<Fault>,
    measures: Vec<Option<Measure>>,
    /// The subtrees that are being measured, outermost first.
    entered: Vec<&'w str>,
}

/// What a node comes to with its subtrees expanded.
#[derive(Clone, Copy)]
struct Measure {
    nodes: usize,
    text: usize,
    height: usize,
    fingerprint: u64,
}

impl<'w, L: Debug> Checker<'w, L> {
    fn add(&mut self, entry: usize, message: impl ToString) {
        self.add_at(entry, None, message.to_string(), None);
    }

    fn add_at(&mut self, entry: usize, span: Option<Span>, message: String, help: Option<String>) {
        let span = span.unwrap_or(self.written.entries[entry].span);
        self.faults.push(Fault { entry, span, message, help });
    }

    fn references(&mut self) {
        let Written { entries, subtrees, .. } = self.written;
        for (entry, Entry { form, .. }) in entries.iter().enumerate() {
            if let Form::Subtree(Text { text, span }) = form
                && !subtrees.contains_key(text)
            {
                let known = (self.faults.len() < MAX_SUGGESTIONS).then_some(subtrees.keys());
                let nearest = nearest(text, known.into_iter().flatten().map(String::as_str));
                let help = nearest.map(|name| format!("did you mean `{name}`?"));
                self.add_at(entry, *span, format!("unknown subtree `{text}`"), help);
            }
        }
    }

    fn expressions<E>(&mut self, compile: impl Fn(&str) -> Result<E, Diagnostics>) -> Vec<E> {
        let mut compiled = Vec::new();
        for (entry, Entry { form, .. }) in self.written.entries.iter().enumerate() {
            let Some(Text { text, span }) = form.expression() else { continue };
            match compile(text) {
                Ok(expression) => compiled.push(expression),
                Err(mistakes) => {
                    for mistake in mistakes.as_slice() {
                        let Span { start, end } = mistake.span;
                        let span = span.map(|quoted| Span {
                            start: quoted.start + start,
                            end: quoted.start + end,
                        });
                        self.add_at(entry, span, mistake.message.clone(), mistake.help.clone());
                    }
                }
            }
        }
        compiled
    }

    /// Gives the root's measure, or stops at the first cycle or limit.
    fn measure_all(&mut self) -> Option<Measure> {
        let root = self.measure(self.written.root, 0)?;
        for (name, &entry) in &self.written.subtrees {
            self.entered = vec![name];
            self.measure(entry, 0)?;
        }
        Some(root)
    }

    /// Each entry is measured once, so a tree that is too large is refused without expanding it.
    fn measure(&mut self, entry: usize, above: usize) -> Option<Measure> {
        let Written { entries, leaves, subtrees, .. } = self.written;
        let Entry { form, children, .. } = &entries[entry];
        let known = self.measures[entry];
        let level = match form {
            // A subtree stands in its reference's place, unless it is only another reference.
            Form::Subtree(name) => matches!(entries[subtrees[&name.text]].form, Form::Subtree(_)),
            _ => true,
        };
        let level = usize::from(level);
        if above + known.map_or(level, |known| known.height) > MAX_DEPTH {
            self.add(entry, format_args!("nodes nest over {MAX_DEPTH} deep"));
            return None;
        }
        if known.is_some() {
            return known;
        }
        let is_node = !matches!(form, Form::Subtree(_) | Form::Named(_) | Form::Shuffled(_));
        let mut fingerprint = Fingerprint::default();
        match form {
            Form::Do(leaf) => fingerprint.add(&leaves[*leaf]),
            _ => fingerprint.add(form),
        }
        let (mut nodes, mut text, mut height) = (usize::from(is_node), fingerprint.bytes, 0);
        let target =
            if let Form::Subtree(name) = form { Some(self.enter(entry, name)?) } else { None };
        for &child in children.iter().chain(&target) {
            let child = self.measure(child, above + level)?;
            (nodes, text, height) =
                (nodes + child.nodes, text + child.text, height.max(child.height));
            fingerprint.add(child.fingerprint);
            if nodes > MAX_NODES || text > MAX_TEXT {
                let limit = if nodes > MAX_NODES { "a million nodes" } else { "256 MiB of text" };
                self.add(entry, format_args!("this is over {limit} once subtrees are expanded"));
                return None;
            }
        }
        self.entered.pop_if(|_| target.is_some());
        let measure =
            Measure { nodes, text, height: height + level, fingerprint: fingerprint.hash };
        Some(*self.measures[entry].insert(measure))
    }

    /// Gives the entry of the subtree, unless that is already being measured.
    fn enter(&mut self, entry: usize, Text { text, span }: &'w Text) -> Option<usize> {
        let first = self.entered.iter().position(|name| name == text);
        self.entered.push(text);
        let Some(first) = first else { return Some(self.written.subtrees[text]) };
        let help = format!("`{}`", self.entered[first..].join("` uses `"));
        self.add_at(entry, *span, format!("the subtree `{text}` contains itself"), Some(help));
        None
    }

    /// Checks that each node suits its parent.
    fn seats(&mut self) {
        self.seat(self.written.root, None, true);
        for (entry, Entry { form, children, .. }) in self.written.entries.iter().enumerate() {
            let fits = match form {
                Form::Named(_) => continue,
                Form::Composite(rule) => thresholds_fit(*rule, Count(children.len())),
                Form::Shuffled(Some(weights)) => self.weights_fit(weights, children[0]),
                _ => Ok(()),
            };
            if let Err(error) = fits {
                self.add(entry, error);
            }
            for (number, &child) in (1..).zip(children) {
                self.seat(child, Some(form), number == children.len());
            }
        }
    }

    fn seat(&mut self, child: usize, parent: Option<&Form>, is_last: bool) {
        use Form::{Case, Composite, Guard, Otherwise, Priority, Shuffled, Switch};
        let message = match (parent, &self.resolved(child).form) {
            (Some(Priority | Switch(_)), Otherwise) if !is_last => {
                "`Otherwise` must come last, or the branches after it never run"
            }
            (Some(Priority), Guard(_) | Otherwise) | (Some(Switch(_)), Case(_) | Otherwise) => {
                return;
            }
            (Some(Priority), _) => "a branch of `Priority` must be a `Guard` or an `Otherwise`",
            (Some(Switch(_)), _) => "a branch of `Switch` must be a `Case` or an `Otherwise`",
            (Some(Shuffled(_)), Composite(rule)) if !matches!(rule, Rule::IfElse) => return,
            (Some(Shuffled(_)), _) => {
                "only a sequence, a selector, a parallel or a race can have its children shuffled"
            }
            (_, Case(_)) => "`Case` must be a branch of a `Switch`",
            (_, Otherwise) => "`Otherwise` must be a branch of a `Priority` or a `Switch`",
            _ => return,
        };
        self.add(child, message);
    }

    fn weights_fit(&self, weights: &[f32], composite: usize) -> Result<(), NodeError> {
        let Entry { form: Form::Composite(rule), children, .. } = self.resolved(composite) else {
            return Ok(());
        };
        thresholds_fit(*rule, weighted(weights, Count(children.len()))?)
    }

    fn resolved(&self, entry: usize) -> &'w Entry {
        &self.written.entries[self.written.resolve(entry).0]
    }
}

fn thresholds_fit(rule: Rule, children: impl ChildList) -> Result<(), NodeError> {
    let Rule::Parallel(Some([successes, failures])) = rule else { return Ok(()) };
    parallel(children).thresholds(successes as usize, failures as usize).map(drop)
}

/// Stands for so many children, for the nodes' own constructors to check against.
struct Count(usize);

impl ChildList for Count {
    type Index = usize;
    type Slots = Vec<usize>;

    fn count(&self) -> usize {
        self.0
    }
}

/// FNV-1a of `Debug` text. Saves hold it, so it must be the same on every platform.
struct Fingerprint {
    hash: u64,
    bytes: usize,
}

impl Default for Fingerprint {
    fn default() -> Self {
        Self { hash: 0xcbf2_9ce4_8422_2325, bytes: 0 }
    }
}

impl Fingerprint {
    fn add(&mut self, part: impl Debug) {
        // Only a `Debug` that is broken can fail.
        let _ = write!(self, "{part:?},");
    }
}

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        self.hash = text.bytes().fold(self.hash, mix);
        self.bytes += text.len();
        Ok(())
    }
}
