//! The plans that the planner finds.

use std::fmt::Debug;

use gumption_htn::{DeadEnd, Limits, Operator, Plan, PlanError, Planner, State, Subtask, Task};

use super::walk::{numbered, tell_plan, walk};
use super::watched::{Trail, Trailed, Watched};
use super::{Bounded, Bounds, DomainParts};
use crate::failure::{Fault, Finding};
use crate::panics::catch;
use crate::property::Acts;
use crate::search::{Case, Subject};
use crate::text::{counted, wrapped};
use crate::{Coverage, Property, States};

/// A hundredth of a planner's own limit, so that a runaway search can be shrunk in seconds.
const DEFAULT_SEARCH_STEPS: u64 = 1_000_000;
/// How much of an explanation a report shows.
const MAX_ATTEMPTS: usize = 30;

/// Checks that there is a plan for `goal` in each state.
pub fn check_plans<T: Task<Operator: Operator<State: Debug>>>(
    states: impl States<State<T>>,
    goal: T,
) -> Property<Plans<T>> {
    check_plans_for(states, move |_| goal.clone())
}

/// [`check_plans`] for a goal that depends on the state.
pub fn check_plans_for<T: Task<Operator: Operator<State: Debug>>>(
    states: impl States<State<T>>,
    goal: impl Fn(&State<T>) -> T + 'static,
) -> Property<Plans<T>> {
    let plans = Plans {
        goal: Box::new(goal),
        planner: Planner::with_limits(Limits::DEFAULT.steps(DEFAULT_SEARCH_STEPS)),
        cheapest: false,
        bounds: Bounds::default(),
        parts: DomainParts::default(),
    };
    Property::new(states, plans)
}

/// What [`check_plans`] is about.
#[expect(missing_debug_implementations, reason = "it is only ever a type parameter")]
pub struct Plans<T: Task> {
    goal: GoalFor<T>,
    planner: Planner<T>,
    cheapest: bool,
    bounds: Bounds,
    parts: DomainParts,
}

type GoalFor<T> = Box<dyn Fn(&State<T>) -> T>;

impl<T: Task> Property<Plans<T>>
where
    State<T>: Debug,
{
    /// Checks the cheapest plan, and not the first.
    pub fn cheapest(mut self) -> Self {
        self.subject.cheapest = true;
        self
    }

    /// Requires a search to end within this many of its [steps](Limits::steps): by default a million.
    pub fn max_search_steps(mut self, steps: u64) -> Self {
        self.subject.planner = Planner::with_limits(Limits::DEFAULT.steps(steps));
        self
    }
}

impl<T: Task> Subject for Plans<T>
where
    State<T>: Debug,
{
    type State = State<T>;
    type Luck = ();

    fn prepare(&mut self, coverage: &mut Coverage) {
        self.parts = DomainParts::of::<T>(coverage);
    }

    fn judge(&mut self, case: Case<'_, Self>) -> Result<(), Finding> {
        let Case { state, rules, coverage, is_reported, .. } = case;
        let goal = (self.goal)(state);
        let plan = match catch(|| find(&mut self.planner, self.cheapest, state, goal.clone())) {
            Ok(Ok(plan)) => plan,
            Ok(Err(error)) => return Err(self.why_not(error, state, goal, is_reported)),
            Err(panic) => {
                // The search was cut short, so its buffers are not to be trusted.
                self.planner = self.planner.clone();
                return Err(is_reported
                    .then(|| self.retrace(state, goal))
                    .flatten()
                    .unwrap_or(panic));
            }
        };
        if let Err(mut finding) = walk(plan.steps(), state, rules, &self.bounds) {
            if is_reported {
                let (tree, nodes) = (plan.to_string(), plan.decomposition());
                let lines = tree.lines().zip(&nodes).map(|(line, node)| match node.subtask() {
                    Subtask::Step(step) => (line.to_owned(), Some(step)),
                    Subtask::Task(_) => (line.to_owned(), None),
                });
                tell_plan(&mut finding, "plan", state, lines);
            }
            return Err(finding);
        }
        self.parts.mark_methods(&plan, coverage);
        plan.steps().iter().for_each(|step| self.parts.mark_step(step.info(), coverage));
        Ok(())
    }
}

/// The plan, if the search ends within its limit.
fn find<T: Task>(
    planner: &mut Planner<T>,
    cheapest: bool,
    state: &State<T>,
    goal: T,
) -> Result<Plan<T>, PlanError> {
    let plan = if cheapest { planner.cheapest(state, goal) } else { planner.plan(state, goal) };
    let plan = plan?.clone();
    // A search looks at its limit only now and then, so it can finish just past it.
    let is_late = planner.steps_taken() > planner.limits().steps;
    if is_late || cheapest && !plan.is_proven_cheapest() {
        return Err(PlanError::LimitReached);
    }
    Ok(plan)
}

impl<T: Task> Plans<T>
where
    State<T>: Debug,
{
    fn why_not(&self, error: PlanError, state: &State<T>, goal: T, is_reported: bool) -> Finding {
        let mut finding = match error {
            PlanError::NoPlan => {
                Finding::new(Fault::NoPlan, format_args!("nothing achieves {goal:?}"))
            }
            PlanError::LimitReached => {
                let limit = counted(self.planner.limits().steps, "step");
                let detail = format!("{goal:?} is not settled in {limit} (`max_search_steps`)");
                Finding::new(Fault::SearchTooLong, detail)
            }
            PlanError::BadCost(_) => return Finding::new(Fault::BadCost, error),
            _ => return Finding::new(Fault::Unrepeatable, error),
        };
        if !is_reported {
            return finding;
        }
        let mut explanation = self.planner.explain(state, goal);
        let furthest = explanation.furthest.take().filter(|_| explanation.result.is_err());
        match furthest.filter(|dead_end| !dead_end.steps.is_empty()) {
            Some(dead_end) if finding.fault == Fault::NoPlan => {
                tell_plan(&mut finding, "furthest attempt", state, numbered(&dead_end.steps));
                finding.tell("but then", &dead_end.rejection);
            }
            Some(DeadEnd { steps, state, .. }) => {
                finding.tell(&format!("after {}", counted(steps.len(), "step")), wrapped(&state));
            }
            None => {}
        }
        explanation.omitted += explanation.attempts.len().saturating_sub(MAX_ATTEMPTS) as u64;
        explanation.attempts.truncate(MAX_ATTEMPTS);
        // Its first line is the result, which the heading has given.
        let text = explanation.to_string();
        finding.story += text.find('\n').map_or("", |end| &text[end..]);
        finding
    }

    /// Searches again under watch, to learn what panicked and which steps led there.
    fn retrace(&self, state: &State<T>, goal: T) -> Option<Finding> {
        let start = Trail::new(state.clone());
        let (mut planner, goal) =
            (Planner::with_limits(self.planner.limits()), Watched::<T, Trailed>::new(goal));
        let mut finding = catch(|| find(&mut planner, self.cheapest, &start, goal)).err()?;
        let (steps, last_panicked) = start.last_visit();
        finding.at = last_panicked.then_some(steps.len());
        tell_plan(&mut finding, "steps so far", state, numbered(&steps));
        Some(finding)
    }
}

impl<T: Task> Acts for Plans<T> where State<T>: Debug {}

impl<T: Task> Bounded for Plans<T>
where
    State<T>: Debug,
{
    fn bounds(&mut self) -> &mut Bounds {
        &mut self.bounds
    }
}
