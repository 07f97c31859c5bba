//! Which parts of an AI the cases used.

use std::fmt;

use crate::failure::{Fault, Finding};
use crate::text::counted;

/// What a [`Part`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartKind {
    /// An operator, named as its variant.
    Operator,
    /// A task's method, named as `Fight: flee`.
    Method,
    /// A tree's node, named by its path, as `engage/close_in`.
    Node,
    /// A reasoner's option.
    Option,
}

impl fmt::Display for PartKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Operator => "operator",
            Self::Method => "method",
            Self::Node => "node",
            Self::Option => "option",
        })
    }
}

/// An operator, a method, a node or an option, and how often it was used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// What it is called.
    pub name: String,
    /// How many cases used it.
    pub cases: u64,
    last_case: u64,
    /// The most telling reason so far for it to go unused, and how telling that is.
    reason: Option<(f32, String)>,
}

impl Part {
    fn title(&self) -> String {
        format!("{} `{}`", self.kind, self.name)
    }
}

/// What a check that passed went through. It prints as a table of each part's share of the cases.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    cases: u64,
    skipped: u64,
    parts: Vec<Part>,
    /// Whether an unused part will be reported, and so needs a reason.
    pub(crate) is_required: bool,
}

impl Coverage {
    /// How many cases were checked.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// How many states were passed over, as they broke an assumption or an invariant at the start.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// Every part, in the order of its declaration.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The parts that no case used.
    pub fn unused(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.cases == 0)
    }

    /// The share of the cases, from 0 to 1, that used the part with this [name](Part::name).
    pub fn share(&self, name: &str) -> Option<f64> {
        self.parts.iter().find(|part| part.name == name).map(|part| self.share_of(part))
    }

    fn share_of(&self, part: &Part) -> f64 {
        part.cases as f64 / self.cases.max(1) as f64
    }

    /// Lists a part, and gives its place.
    pub(crate) fn add(&mut self, kind: PartKind, name: String) -> usize {
        self.parts.push(Part { kind, name, cases: 0, last_case: 0, reason: None });
        self.parts.len() - 1
    }

    pub(crate) fn begin_case(&mut self) {
        self.cases += 1;
    }

    pub(crate) fn skip_case(&mut self) {
        self.skipped += 1;
    }

    /// Notes that the current case uses a part.
    pub(crate) fn mark(&mut self, part: usize) {
        let part = &mut self.parts[part];
        part.cases += u64::from(part.last_case != self.cases);
        part.last_case = self.cases;
    }

    /// Whether a part that must be used has not been yet.
    pub(crate) fn is_lacking(&self) -> bool {
        self.is_required && self.unused().next().is_some()
    }

    pub(crate) fn wants_reason(&self, part: usize) -> bool {
        self.is_required && self.parts[part].cases == 0
    }

    /// Says why a part may go unused. The reason of the greatest weight is the one reported.
    pub(crate) fn give_reason(&mut self, part: usize, weight: f32, reason: impl fmt::Display) {
        let known = &mut self.parts[part].reason;
        if known.as_ref().is_none_or(|(heaviest, _)| weight > *heaviest) {
            *known = Some((weight, reason.to_string()));
        }
    }

    pub(crate) fn check_all_used(&self) -> Result<(), Finding> {
        if self.parts.is_empty() {
            return Err(Finding::new(Fault::CannotCheck, "`all_used` finds no parts to count"));
        }
        let names: Vec<_> = self.unused().map(Part::title).collect();
        if names.is_empty() {
            return Ok(());
        }
        let mut finding = Finding::new(Fault::NeverUsed, names.join(", "));
        for part in self.unused() {
            if let Some((_, reason)) = &part.reason {
                finding.tell(&part.title(), reason);
            }
        }
        finding.tell("coverage", self);
        Err(finding)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.cases, "case"))?;
        if self.skipped > 0 {
            write!(f, ", and {} skipped", self.skipped)?;
        }
        for part in &self.parts {
            let share = match 100.0 * self.share_of(part) {
                0.0 => "never".to_owned(),
                ..0.1 => "<0.1%".to_owned(),
                percent => format!("{percent:.1}%"),
            };
            write!(f, "\n{share:>6}  {:8}  {}", part.kind, part.name)?;
        }
        Ok(())
    }
}
