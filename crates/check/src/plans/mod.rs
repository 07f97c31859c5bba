//! Checks of the plans that a planner finds, and of steps from elsewhere.

mod parts;
mod planned;
mod steps;
mod walk;
mod watched;

pub(crate) use parts::DomainParts;
pub use planned::{Plans, check_plans, check_plans_for};
pub use steps::{Steps, check_steps};
pub(crate) use watched::{Bare, Watched};

use crate::Property;
use crate::property::Acts;

/// How long and how costly a plan may be.
#[derive(Debug, Default)]
pub struct Bounds {
    steps: Option<usize>,
    cost: Option<f64>,
}

/// A subject that yields a list of steps.
pub trait Bounded: Acts {
    /// What the list is held to.
    fn bounds(&mut self) -> &mut Bounds;
}

impl<K: Bounded> Property<K> {
    /// Requires a plan to have at most this many steps.
    pub fn max_steps(mut self, steps: usize) -> Self {
        self.subject.bounds().steps = Some(steps);
        self
    }

    /// Requires a plan to cost at most this much.
    pub fn max_cost(mut self, cost: impl gumption_htn::Cost) -> Self {
        self.subject.bounds().cost = Some(cost.to_f64());
        self
    }
}
