//! Why a search chose its plan, or found none.

use alloc::vec::Vec;
use core::fmt;

use crate::plan::MAX_INDENT;
use crate::{Plan, PlanError, Rejection, State, Task};

/// An explanation lists no more attempts than this.
pub(super) const MAX_ATTEMPTS: usize = 10_000;

/// Everything that a search tried, from [`Planner::explain`](crate::Planner::explain).
///
/// It prints as text, with the attempt that got furthest first if there is no plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<T: Task> {
    /// What [`Planner::plan`](crate::Planner::plan) gives.
    pub result: Result<Plan<T>, PlanError>,
    /// The first 10,000 attempts, in order.
    pub attempts: Vec<Attempt<T>>,
    /// How many more there were.
    pub omitted: u64,
    /// The rejection that came after the most steps.
    pub furthest: Option<DeadEnd<T>>,
}

/// One thing that a search tried.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt<T: Task> {
    /// How far under the goal it lies.
    pub depth: usize,
    /// What it was, and what came of it.
    pub verdict: Verdict<T>,
}

/// What came of an [`Attempt`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict<T: Task> {
    /// A method was entered.
    Entered {
        /// Its task.
        task: T,
        /// Its place among the task's methods.
        method: usize,
        /// The place of its binding, if it has an `each`.
        binding: Option<usize>,
    },
    /// A step was taken.
    Stepped(T::Operator),
    /// A condition did not hold.
    Rejected(Rejection<T>),
    /// The search had already come to this task in this state.
    Repeated(T),
}

/// Steps that work, and the condition that stopped them.
#[derive(Clone)]
#[non_exhaustive]
pub struct DeadEnd<T: Task> {
    /// The steps, from the start.
    pub steps: Vec<T::Operator>,
    /// The state after them.
    pub state: State<T>,
    /// What does not hold there.
    pub rejection: Rejection<T>,
}

/// An explanation without its result.
#[derive(Clone)]
pub(super) struct Findings<T: Task> {
    pub(super) attempts: Vec<Attempt<T>>,
    pub(super) omitted: u64,
    pub(super) furthest: Option<DeadEnd<T>>,
}

impl<T: Task> Default for Findings<T> {
    fn default() -> Self {
        Self { attempts: Vec::new(), omitted: 0, furthest: None }
    }
}

impl<T: Task> Explanation<T> {
    pub(super) fn new(result: Result<Plan<T>, PlanError>, findings: Findings<T>) -> Self {
        let Findings { attempts, omitted, furthest } = findings;
        Self { result, attempts, omitted, furthest }
    }
}

impl<T: Task> fmt::Display for Explanation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.result, &self.furthest) {
            (Ok(plan), _) => write!(f, "plan: {}", listed(plan.steps()))?,
            (Err(error), Some(furthest)) => write!(f, "{error}\n{furthest}")?,
            (Err(error), None) => write!(f, "{error}")?,
        }
        f.write_str("\ntried:")?;
        for Attempt { depth, verdict } in &self.attempts {
            write!(f, "\n  {:1$}{verdict}", "", 2 * MAX_INDENT.min(*depth))?;
        }
        if self.omitted > 0 {
            write!(f, "\n  and {} more", self.omitted)?;
        }
        Ok(())
    }
}

/// The steps on one line: of a long run of them, only the last.
fn listed(steps: &[impl fmt::Debug]) -> impl fmt::Display {
    const SHOWN: usize = 20;
    fmt::from_fn(move |f| match steps.len().saturating_sub(SHOWN) {
        0 => write!(f, "{steps:?}"),
        earlier => write!(f, "{earlier} steps, then {:?}", &steps[earlier..]),
    })
}

impl<T: Task> fmt::Display for Verdict<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entered { task, method, binding } => {
                let name = task.info().methods.get(*method).map_or("?", |method| method.name);
                write!(f, "> {task:?}: {name}")?;
                binding.map_or(Ok(()), |binding| write!(f, ", binding {}", binding + 1))
            }
            Self::Stepped(step) => write!(f, "+ {step:?}"),
            Self::Rejected(rejection) => write!(f, "x {rejection}"),
            Self::Repeated(task) => write!(f, "= {task:?} was already tried from this state"),
        }
    }
}

impl<T: Task> fmt::Display for DeadEnd<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "furthest: {}\nbut then: {}", listed(&self.steps), self.rejection)
    }
}

impl<T: Task> fmt::Debug for DeadEnd<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dead_end = f.debug_struct("DeadEnd");
        dead_end.field("steps", &self.steps).field("rejection", &self.rejection);
        dead_end.finish_non_exhaustive()
    }
}
