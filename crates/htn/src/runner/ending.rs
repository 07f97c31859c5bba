use core::fmt;

use crate::{BrokenPlan, Task};

/// Why a [`Runner`](crate::Runner)'s plan ended.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
#[non_exhaustive]
pub enum Ending<T: Task> {
    /// Every step succeeded.
    Completed,
    /// This step failed.
    Failed(T::Operator),
    /// This step ran out of time.
    TimedOut(T::Operator),
    /// The world changed so that the rest of it could not work.
    Broken(BrokenPlan<T>),
    /// The world changed so that a better method became possible.
    Outranked,
    /// The runner was given another goal.
    GoalChanged,
    /// The runner was halted.
    Halted,
    /// It came from a save that no longer fits the domain.
    Outdated,
}

impl<T: Task> fmt::Display for Ending<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Completed => f.write_str("the plan is complete"),
            Self::Failed(step) => write!(f, "{step:?} failed"),
            Self::TimedOut(step) => write!(f, "{step:?} timed out"),
            Self::Broken(broken) => broken.fmt(f),
            Self::Outranked => f.write_str("a better method became possible"),
            Self::GoalChanged => f.write_str("the goal changed"),
            Self::Halted => f.write_str("the runner was halted"),
            Self::Outdated => f.write_str("the saved plan no longer fits the domain"),
        }
    }
}
