//! The planners of one thread.

use std::any::Any;

use gumption::htn::{Limits, Planner, Task};

/// A planner for each type of goal that a brain has asked for, under one allowance.
///
/// A brain may nest runners for any goals, so its type does not say which it needs. A runner asks
/// only when its world has changed, so a steady frame never looks here.
#[derive(Default)]
pub(crate) struct Planners {
    all: Vec<Box<dyn AnyPlanner>>,
    /// The search steps left to the agent that is thinking.
    pub(crate) allowance: u64,
    /// The planner that holds the allowance, if the agent has asked for one.
    lent: Option<usize>,
    is_in_demand: bool,
}

trait AnyPlanner: Any + Send {
    /// What is left of its allowance, and whether a runner wants more.
    fn account(&self) -> (u64, bool);
}

impl<T: Task> AnyPlanner for Planner<T>
where
    Self: Send + 'static,
{
    fn account(&self) -> (u64, bool) {
        (self.allowance(), self.is_in_demand())
    }
}

impl Planners {
    pub(crate) fn lend<T: Task>(&mut self, limits: Limits) -> &mut Planner<T>
    where
        Planner<T>: Send + 'static,
    {
        self.take_back();
        let found = self.all.iter().position(|planner| <dyn Any>::is::<Planner<T>>(&**planner));
        let index = *self.lent.insert(found.unwrap_or_else(|| {
            self.all.push(Box::new(Planner::<T>::with_limits(limits)));
            self.all.len() - 1
        }));
        let planner: &mut Planner<T> =
            <dyn Any>::downcast_mut(&mut *self.all[index]).expect("it was found by its type");
        planner.set_allowance(self.allowance);
        planner
    }

    /// Ends an agent's tick. If it has asked for a planner, tells whether it has more to search.
    #[inline]
    pub(crate) fn settle(&mut self) -> Option<bool> {
        self.lent?;
        self.take_back();
        Some(std::mem::take(&mut self.is_in_demand))
    }

    fn take_back(&mut self) {
        if let Some(index) = self.lent.take() {
            let (allowance, is_in_demand) = self.all[index].account();
            self.allowance = allowance;
            self.is_in_demand |= is_in_demand;
        }
    }
}
