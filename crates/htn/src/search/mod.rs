//! Finds plans.
//!
//! A search starts on a [`path`], which stores almost nothing. If samples show that situations
//! repeat, it starts again on a [`graph`], which stores them all. Wherever the path would end, the
//! graph ends with the same plan, so when the switch comes changes nothing but the time taken.

mod explanation;
mod graph;
mod guards;
mod limits;
mod menu;
#[cfg(feature = "rayon")]
mod parallel;
mod path;
mod plain;
mod repeats;
mod store;

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

pub use explanation::{Attempt, DeadEnd, Explanation, Verdict};
use graph::{Graph, Order};
pub use limits::{BadCost, Limits, PlanError};
pub(crate) use menu::Menu;
pub use path::{At, Level, Path, Sprint};
use plain::{Plain, Report};

use crate::plan::Decision;
use crate::{Plan, State, Task};

/// A search that can be spread over frames. However it is sliced, it ends the same way.
///
/// ```
/// # use gumption::prelude::*;
/// # #[derive(Operator, Clone, Debug)]
/// # #[operator(state = u32)]
/// # enum Act { #[operator(effect = |s| *s += 1)] Climb }
/// # #[derive(Task, Clone, Debug)]
/// # #[task(operators = Act)]
/// # enum Goal {
/// #     #[method(there, when = |s| *s == 1000, then = [])]
/// #     #[method(go_on, then = [Climb, Summit])]
/// #     Summit,
/// # }
/// let mut search = gumption::htn::Search::new(&0, Goal::Summit);
/// while search.advance(100).is_none() {
///     // Draw a frame.
/// }
/// assert_eq!(search.finish()?.steps().len(), 1000);
/// # Ok::<(), gumption::htn::PlanError>(())
/// ```
#[derive(Clone)]
pub struct Search<T: Task> {
    plain: Plain<T>,
    graph: Option<Box<Graph<T>>>,
    stage: Stage,
    limits: Limits,
    /// Set once a search for the cheapest plan has reached its limit, and settles for any.
    fallback: Option<Box<Fallback>>,
}

#[derive(Clone)]
enum Stage {
    Path,
    Graph(Order),
    Found,
    Failed(PlanError),
}

#[derive(Clone)]
struct Fallback {
    /// The steps spent before it, which do not count against its limit.
    since: u64,
    /// The best plan that had turned up, with its cost.
    best: Option<(f64, Vec<Decision>)>,
}

impl<T: Task> Search<T> {
    /// A search for the first plan, as [`Planner::plan`](crate::Planner::plan) finds it.
    pub fn new(state: &State<T>, goal: T) -> Self {
        let plain = Plain::new(state, goal.clone());
        let limits = Limits::DEFAULT;
        let mut search = Self { plain, graph: None, stage: Stage::Path, limits, fallback: None };
        search.set_limits(limits);
        search.restart(state, goal);
        search
    }

    /// A search for the cheapest plan, as [`Planner::cheapest`](crate::Planner::cheapest) finds it.
    pub fn cheapest(state: &State<T>, goal: T) -> Self {
        let mut search = Self::new(state, goal);
        search.seek_cheapest();
        search
    }

    /// The same search under other limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Takes about this many more steps. Gives the result once there is one, and from then on.
    ///
    /// It runs over by at most one list of subtasks or, once it keeps a table, one batch of up to
    /// 4,096 bindings.
    #[inline]
    pub fn advance(&mut self, steps: u64) -> Option<Result<&Plan<T>, PlanError>> {
        self.run(steps);
        self.result()
    }

    /// Takes all the steps that remain.
    ///
    /// # Errors
    ///
    /// See [`PlanError`].
    #[inline]
    pub fn finish(&mut self) -> Result<&Plan<T>, PlanError> {
        self.advance(u64::MAX).unwrap_or(Err(PlanError::LimitReached))
    }

    /// How many steps it has taken.
    pub fn steps_taken(&self) -> u64 {
        self.plain.spent
    }

    pub(crate) fn start(&self) -> &State<T> {
        &self.plain.path.plan.start
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
        self.plain.path.set_limits(limits);
    }

    /// Sets the steps that no plan may use, from the next restart on.
    #[inline]
    pub(crate) fn exclude(&mut self, steps: &[T::Operator]) {
        steps.clone_into(&mut self.plain.path.guards.excluded);
    }

    /// Turns to another problem, and keeps the buffers.
    pub(crate) fn restart(&mut self, state: &State<T>, goal: T) {
        self.plain.path.aim(state, goal);
        self.plain.watch_from(0);
        (self.stage, self.fallback) = (Stage::Path, None);
    }

    /// Solves another problem, if that takes only a few steps. If not, it must be restarted.
    #[inline(always)]
    pub(crate) fn sprint(&mut self, state: &State<T>, goal: &T) -> bool {
        let fuel = self.limits.steps.min(repeats::FIRST_SAMPLE) as i64;
        self.plain.path.sprint(state, goal, fuel).map(|spent| self.plain.spent = spent).is_some()
    }

    /// The plan, once [`sprint`](Self::sprint) has found it.
    #[inline(always)]
    pub(crate) fn plan(&self) -> &Plan<T> {
        &self.plain.path.plan
    }

    pub(crate) fn seek_cheapest(&mut self) {
        self.start_graph(Order::Cheapest);
    }

    /// Runs the search on the graph, which can log each attempt.
    pub(crate) fn explain(&mut self) -> Explanation<T> {
        self.start_graph(Order::First).keep_log();
        let result = self.finish().cloned();
        let problem = &self.plain.path.plan;
        let log = self.graph.as_mut().map(|graph| graph.take_log(problem));
        Explanation::new(result, log.unwrap_or_default())
    }

    #[inline]
    pub(crate) fn result(&self) -> Option<Result<&Plan<T>, PlanError>> {
        match &self.stage {
            Stage::Path | Stage::Graph(_) => None,
            Stage::Found => Some(Ok(&self.plain.path.plan)),
            Stage::Failed(error) => Some(Err(error.clone())),
        }
    }

    /// The count of steps at which it gives up.
    #[inline]
    fn step_limit(&self) -> u64 {
        let since = self.fallback.as_ref().map_or(0, |fallback| fallback.since);
        self.limits.steps.saturating_add(since)
    }

    fn run(&mut self, steps: u64) {
        let pause = self.plain.spent.saturating_add(steps);
        loop {
            let (limit, max_bytes) = (self.step_limit(), self.limits.bytes());
            let paused = match (&self.stage, &mut self.graph) {
                (Stage::Path, _) => {
                    let report = self.plain.run(pause.min(limit), max_bytes);
                    self.after_path(report)
                }
                (&Stage::Graph(order), Some(graph)) => {
                    let halt = graph.run(&mut self.plain.spent, pause, limit, max_bytes);
                    self.after_graph(order, halt)
                }
                _ => return,
            };
            if paused {
                return;
            }
        }
    }

    /// Moves to the next stage. Returns whether the search merely paused.
    #[inline(never)]
    fn after_path(&mut self, report: Report) -> bool {
        use Report::{Exhausted, Found, OutOfMemory, Outgrown, Paused, Repeating};
        match report {
            Paused if self.plain.spent < self.step_limit() => return true,
            Paused | OutOfMemory => self.end(Err(PlanError::LimitReached)),
            Found => self.end(Ok(())),
            Exhausted => self.end(Err(PlanError::NoPlan)),
            Outgrown => self.plain.path.rewind(),
            Repeating => drop(self.start_graph(Order::First)),
        }
        false
    }

    #[inline(never)]
    fn after_graph(&mut self, order: Order, halt: Option<Result<(), PlanError>>) -> bool {
        let Some(result) = halt else { return true };
        let best = self.graph.as_mut().and_then(|graph| graph.best_plan());
        match (result, best) {
            (Ok(()), Some((_, decisions))) => {
                let result = self.plain.path.follow(decisions);
                self.plain.path.plan.proven_cheapest = order == Order::Cheapest;
                self.end(result);
            }
            (Ok(()) | Err(PlanError::LimitReached), best) if order == Order::Cheapest => {
                // Best-first search often has no whole plan until it ends.
                let best = best.map(|(cost, decisions)| (cost, decisions.into()));
                self.fallback = Some(Box::new(Fallback { since: self.plain.spent, best }));
                (self.stage, self.graph) = (Stage::Path, None);
                self.plain.watch_from(self.plain.spent);
            }
            (Ok(()), None) => self.end(Err(PlanError::LimitReached)),
            (Err(error), _) => self.end(Err(error)),
        }
        false
    }

    fn start_graph(&mut self, order: Order) -> &mut Graph<T> {
        self.plain.path.release();
        self.stage = Stage::Graph(order);
        let path = &self.plain.path;
        let graph = self.graph.get_or_insert_with(|| Box::new(Graph::new(&path.plan)));
        graph.restart(order, &path.plan, &path.guards.excluded);
        graph
    }

    fn end(&mut self, mut result: Result<(), PlanError>) {
        if let Some(fallback) = self.fallback.take() {
            result = self.cheaper_of(result, fallback.best);
        }
        if result == Err(PlanError::LimitReached) {
            // A runaway's buffers are too large to keep for the next search.
            self.plain.path.release();
            self.plain.watch_from(self.plain.spent);
            self.graph.take_if(|graph| !graph.keeps_log());
        }
        self.stage = result.map_or_else(Stage::Failed, |()| Stage::Found);
    }

    /// Leaves on the path the cheaper of the plan that is there, if any, and `other`.
    fn cheaper_of(
        &mut self,
        result: Result<(), PlanError>,
        other: Option<(f64, Vec<Decision>)>,
    ) -> Result<(), PlanError> {
        let costs = self.plain.path.plan.costs();
        let cost = result.and_then(|()| {
            costs.map(|(step, cost)| PlanError::check_cost(step, cost)).sum::<Result<f64, _>>()
        });
        match (cost, other) {
            (Ok(cost), Some((less, decisions))) if less < cost => {
                self.plain.path.follow(&decisions)
            }
            (Err(PlanError::LimitReached), Some((_, decisions))) => {
                self.plain.path.follow(&decisions)
            }
            (cost, _) => cost.map(drop),
        }
    }
}

impl<T: Task> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("goal", &self.plain.path.plan.goal)
            .field("steps_taken", &self.steps_taken())
            .field("result", &self.result())
            .finish_non_exhaustive()
    }
}
