//! What a check found wrong.

use std::fmt;

use crate::Disturbance;

/// The kind of thing that went wrong. It prints as the heading of its report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No plan exists.
    NoPlan,
    /// A step or a tick broke an [invariant](crate::Property::invariant).
    InvariantBroken,
    /// A plan or a successful run did not [end with](crate::Property::ends_with) its goal.
    GoalMissed,
    /// A step of a plan from elsewhere cannot start.
    StepRejected,
    /// A plan has more steps than allowed.
    TooLong,
    /// A plan costs more than allowed.
    TooCostly,
    /// A step's cost is negative or NaN.
    BadCost,
    /// A search took more steps than allowed.
    SearchTooLong,
    /// A reasoner chose nothing.
    NoChoice,
    /// A reasoner's choice broke a rule.
    WrongChoice,
    /// A behaviour did not finish, or did not succeed, in time.
    Unfinished,
    /// A behaviour was interrupted too often.
    TooManySwitches,
    /// Something started and never ended, or was halted when it was not running.
    LifecycleBroken,
    /// The code under test panicked.
    Panicked,
    /// No case used some operator, method, node or option.
    NeverUsed,
    /// The same case gave two results.
    Unrepeatable,
    /// The check could show nothing, for instance because no state met its assumptions.
    CannotCheck,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPlan => "no plan",
            Self::InvariantBroken => "invariant broken",
            Self::GoalMissed => "goal missed",
            Self::StepRejected => "step rejected",
            Self::TooLong => "plan too long",
            Self::TooCostly => "plan too costly",
            Self::BadCost => "bad cost",
            Self::SearchTooLong => "search too long",
            Self::NoChoice => "no choice",
            Self::WrongChoice => "wrong choice",
            Self::Unfinished => "unfinished",
            Self::TooManySwitches => "too many switches",
            Self::LifecycleBroken => "lifecycle broken",
            Self::Panicked => "panicked",
            Self::NeverUsed => "never used",
            Self::Unrepeatable => "unrepeatable",
            Self::CannotCheck => "cannot check",
        })
    }
}

/// What is wrong with one case.
#[derive(Debug)]
pub struct Finding {
    pub(crate) fault: Fault,
    /// Whose code panicked, as ` in the effect of Shoot`.
    pub(crate) culprit: String,
    /// The rest of the heading.
    pub(crate) detail: String,
    pub(crate) at: Option<usize>,
    /// How it came about, in lines that each start with a line break.
    pub(crate) story: String,
}

impl Finding {
    pub(crate) fn new(fault: Fault, detail: impl fmt::Display) -> Self {
        let (culprit, at, story) = Default::default();
        Self { fault, culprit, detail: detail.to_string(), at, story }
    }

    pub(crate) fn at(self, place: usize) -> Self {
        Self { at: Some(place), ..self }
    }

    /// Adds a titled section to the story.
    pub(crate) fn tell(&mut self, title: &str, body: impl fmt::Display) {
        self.story += &crate::text::section(title, body);
    }
}

/// The smallest failing case that a check found. It prints as a report, with `{}` or `{:?}`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Failure<S> {
    /// What went wrong.
    pub fault: Fault,
    /// The state that it starts from, unless the fault lies in no one case.
    pub state: Option<S>,
    /// What the world did to a running behaviour, and before which tick.
    pub disturbances: Vec<(usize, Disturbance)>,
    /// The step or the tick at which it went wrong, counted from 1 as in the report.
    pub at: Option<usize>,
    report: String,
}

impl<S: fmt::Debug> Failure<S> {
    pub(crate) fn new(finding: Finding, state: Option<S>) -> Self {
        let Finding { fault, culprit, detail, at, story } = finding;
        let start = state.as_ref().map(|it| crate::text::section("from", crate::text::wrapped(it)));
        let report = format!("{fault}{culprit}: {detail}{}{story}", start.unwrap_or_default());
        Self { fault, state, disturbances: Vec::new(), at, report }
    }
}

impl<S> fmt::Display for Failure<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<S> fmt::Debug for Failure<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<S> std::error::Error for Failure<S> {}
