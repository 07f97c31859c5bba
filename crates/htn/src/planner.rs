use alloc::boxed::Box;
use core::fmt;

use crate::runner::Scratch;
use crate::{Explanation, Limits, Plan, PlanError, Search, State, Task};

/// Finds plans for the task type `T`.
///
/// It owns the buffers that a search needs, so once they are warm it allocates nothing. One planner
/// can serve any number of agents in turn.
pub struct Planner<T: Task> {
    limits: Limits,
    /// The steps that the runners which borrow it may still take between them.
    allowance: u64,
    /// Whether one of them has been left wanting more.
    pub(crate) is_in_demand: bool,
    search: Option<Box<Search<T>>>,
    scratch: Option<Box<Scratch<T>>>,
}

impl<T: Task> Planner<T> {
    /// A planner with the default [`Limits`].
    pub const fn new() -> Self {
        Self::with_limits(Limits::DEFAULT)
    }

    /// A planner that gives up at these limits.
    pub const fn with_limits(limits: Limits) -> Self {
        Self { limits, allowance: u64::MAX, is_in_demand: false, search: None, scratch: None }
    }

    /// When it gives up.
    pub const fn limits(&self) -> Limits {
        self.limits
    }

    /// The first plan for `goal`, trying methods and then bindings in order.
    ///
    /// # Errors
    ///
    /// [`PlanError::NoPlan`] if none exists, or [`PlanError::LimitReached`].
    #[inline]
    pub fn plan(&mut self, state: &State<T>, goal: T) -> Result<&Plan<T>, PlanError> {
        let search = self.search_for(state, &goal);
        if search.sprint(state, &goal) {
            return Ok(search.plan());
        }
        search.restart(state, goal);
        search.finish()
    }

    /// A plan for `goal` of least cost, guided by the goal's `heuristic` if it has one.
    ///
    /// At its limit it looks for the first plan, under the same limits again, and gives the best
    /// that it has seen: one for which [`Plan::is_proven_cheapest`] is false.
    ///
    /// # Errors
    ///
    /// As for [`plan`](Self::plan), or [`PlanError::BadCost`].
    pub fn cheapest(&mut self, state: &State<T>, goal: T) -> Result<&Plan<T>, PlanError> {
        let search = self.search_for(state, &goal);
        search.restart(state, goal);
        search.seek_cheapest();
        search.finish()
    }

    /// Searches as [`plan`](Self::plan) does, and tells what was tried and what rejected it.
    pub fn explain(&self, state: &State<T>, goal: T) -> Explanation<T> {
        Search::new(state, goal).with_limits(self.limits).explain()
    }

    /// How many steps the last search took.
    pub fn steps_taken(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.steps_taken())
    }

    /// Limits the search steps that all the runners which borrow this planner take between them,
    /// until it is next set. Set it each frame for a budget that many agents share.
    pub fn set_allowance(&mut self, steps: u64) {
        (self.allowance, self.is_in_demand) = (steps, false);
    }

    /// What is left of the [allowance](Self::set_allowance). It starts at `u64::MAX`.
    pub const fn allowance(&self) -> u64 {
        self.allowance
    }

    /// Whether a runner has had to put off or pause a search since the allowance was last set.
    pub const fn is_in_demand(&self) -> bool {
        self.is_in_demand
    }

    #[inline]
    fn search_for(&mut self, state: &State<T>, goal: &T) -> &mut Search<T> {
        self.search.get_or_insert_with(|| new_search(state, goal, self.limits))
    }
}

/// What a runner borrows.
impl<T: Task> Planner<T> {
    /// A search that has not begun, in the planner's buffers.
    pub(crate) fn take_search(
        &mut self,
        state: &State<T>,
        goal: T,
        excluded: &[T::Operator],
        cheapest: bool,
    ) -> Box<Search<T>> {
        let mut search =
            self.search.take().unwrap_or_else(|| new_search(state, &goal, self.limits));
        search.exclude(excluded);
        search.restart(state, goal);
        if cheapest {
            search.seek_cheapest();
        }
        search
    }

    pub(crate) fn return_search(&mut self, mut search: Box<Search<T>>) {
        search.exclude(&[]);
        search.set_limits(self.limits);
        self.search = Some(search);
    }

    /// How much of a runner's budget it may use.
    pub(crate) fn grant(&self, budget: u64) -> u64 {
        budget.min(self.allowance)
    }

    /// Runs a runner's search, and charges both its budget and the allowance.
    pub(crate) fn advance(&mut self, search: &mut Search<T>, budget: &mut u64) {
        let before = search.steps_taken();
        search.advance(self.grant(*budget));
        let taken = search.steps_taken() - before;
        *budget = budget.saturating_sub(taken);
        self.allowance = self.allowance.saturating_sub(taken);
    }

    pub(crate) fn take_scratch(&mut self, state: &State<T>) -> Box<Scratch<T>> {
        self.scratch.take().unwrap_or_else(|| Box::new(Scratch::new(state)))
    }

    pub(crate) fn return_scratch(&mut self, scratch: Box<Scratch<T>>) {
        self.scratch = Some(scratch);
    }
}

#[cold]
fn new_search<T: Task>(state: &State<T>, goal: &T, limits: Limits) -> Box<Search<T>> {
    Box::new(Search::new(state, goal.clone()).with_limits(limits))
}

#[cfg(feature = "rayon")]
impl<T> Planner<T>
where
    T: Task<Operator: Send + Sync> + Send + Sync,
    State<T>: Send + Sync,
{
    /// Exactly the plan that [`plan`](Self::plan) gives, found on the current rayon pool.
    ///
    /// A short search never leaves the calling thread. Nor does one that keeps coming back to the
    /// same situations, where other threads would only repeat its work.
    ///
    /// # Errors
    ///
    /// As for [`plan`](Self::plan). Threads can change only whether the limit comes first.
    ///
    /// # Panics
    ///
    /// If the domain panics where [`plan`](Self::plan) would have got to.
    #[inline]
    pub fn par_plan(&mut self, state: &State<T>, goal: T) -> Result<&Plan<T>, PlanError> {
        let search = self.search_for(state, &goal);
        if search.sprint(state, &goal) {
            return Ok(search.plan());
        }
        search.restart(state, goal);
        search.par_finish()
    }

    /// Plans for many agents at once on the current rayon pool, and gives the results in order.
    ///
    /// `problem` picks an agent's state and goal.
    pub fn par_plan_each<A: Sync>(
        &self,
        agents: &[A],
        problem: impl Fn(&A) -> (&State<T>, T) + Sync,
    ) -> alloc::vec::Vec<Result<Plan<T>, PlanError>> {
        use rayon::prelude::*;
        let plan = |planner: &mut Self, agent| {
            let (state, goal) = problem(agent);
            planner.plan(state, goal).cloned()
        };
        agents.par_iter().map_init(|| self.clone(), plan).collect()
    }
}

impl<T: Task> Default for Planner<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// A clone has the same limits, and buffers of its own.
impl<T: Task> Clone for Planner<T> {
    fn clone(&self) -> Self {
        Self::with_limits(self.limits)
    }
}

impl<T: Task> fmt::Debug for Planner<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// A planner is saved as its limits, so that a context that holds one can be saved whole.
#[cfg(feature = "serde")]
impl<T: Task> serde::Serialize for Planner<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.limits.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Task> serde::Deserialize<'de> for Planner<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Limits::deserialize(deserializer).map(Self::with_limits)
    }
}
