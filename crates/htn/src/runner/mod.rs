//! Carries out plans in a world that changes.

mod course;
mod ending;
mod mind;
mod report;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

pub use ending::Ending;
use gumption_core::{
    Behavior, Context, Deadline, HasClock, HasStateMut, Label, Lends, Start, Status, WorldState,
};
use mind::{Brief, Effort, Mind, Order};

use crate::plan::Unfolder;
use crate::{Node, Operator, Plan, PlanError, Planner, State, Task};

/// About a millisecond's worth of search steps.
const DEFAULT_BUDGET: u32 = 50_000;
/// Steps that succeed at once follow one another in a tick, up to about this much work.
const MAX_WORK: usize = 10_000;

/// A [`Behavior`] that plans for a goal, carries the plan out, and replans as the world changes.
///
/// Each step starts a `D`, which by default is the operator itself. The context must have a state
/// and a clock, and lend a [`Planner<T>`].
///
/// ```
/// # use gumption::prelude::*;
/// # use gumption::SimpleContext;
/// #[derive(Operator, Clone, Debug, PartialEq)]
/// #[operator(state = u8)]
/// enum Act {
///     #[operator(effect = |logs| *logs += 1)]
///     Chop,
/// }
///
/// impl<C> Behavior<C> for Act {
///     fn tick(&mut self, _: &mut C) -> Status {
///         Status::Success
///     }
/// }
///
/// #[derive(Task, Clone, Debug)]
/// #[task(operators = Act)]
/// enum Goal {
///     #[method(enough, when = |logs| *logs >= 3, then = [])]
///     #[method(more, then = [Chop, Gather])]
///     Gather,
/// }
///
/// let mut cx = SimpleContext::new(0).lending(Planner::new());
/// let mut woodcutter = Runner::new(Goal::Gather);
/// assert_eq!(woodcutter.tick(&mut cx), Status::Success);
/// assert_eq!(cx.state, 3);
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "T: crate::SaveTask, D: serde::Serialize",
        deserialize = "T: crate::SaveTask, D: serde::Deserialize<'de>"
    ))
)]
pub struct Runner<T: Task, D = <T as Task>::Operator> {
    goal: T,
    budget: u32,
    cheapest: bool,
    running: Option<Running<D>>,
    /// The state as it last was, and whether that leaves nothing to think about. A tick in which
    /// nothing has changed reads only these, and not the box.
    #[cfg_attr(feature = "serde", serde(skip))]
    seen: Option<State<T>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_calm: bool,
    mind: Option<Box<Mind<T>>>,
}

/// A step that has started and not ended.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Running<D> {
    doing: D,
    deadline: Option<Deadline>,
}

/// Buffers that runners need only while they think. A planner keeps them, for all to share.
pub(crate) struct Scratch<T: Task> {
    state: State<T>,
    unfolder: Unfolder<T>,
    nodes: Vec<Node<T>>,
    guards: Vec<usize>,
    pairs: Vec<(usize, usize)>,
}

impl<T: Task> Scratch<T> {
    pub(crate) fn new(state: &State<T>) -> Self {
        let (nodes, guards, pairs) = Default::default();
        Self { state: state.clone(), unfolder: Unfolder::new(), nodes, guards, pairs }
    }
}

impl<T: Task> Runner<T> {
    /// A runner whose steps are behaviours themselves.
    pub const fn new(goal: T) -> Self {
        Self {
            goal,
            budget: DEFAULT_BUDGET,
            cheapest: false,
            running: None,
            seen: None,
            is_calm: false,
            mind: None,
        }
    }

    /// A new runner like this one, for which each step starts a `D`.
    pub fn doing<D>(self) -> Runner<T, D> {
        let Self { goal, budget, cheapest, .. } = self;
        Runner { goal, budget, cheapest, running: None, seen: None, is_calm: false, mind: None }
    }
}

impl<T: Task, D> Runner<T, D> {
    /// Sets how many search steps it may take in one tick: by default 50,000, and at least 1.
    #[must_use]
    pub fn budget(self, steps: u32) -> Self {
        Self { budget: steps, ..self }
    }

    /// Makes it search for the cheapest plan. It then keeps a plan for as long as that is valid.
    #[must_use]
    pub fn cheapest(self) -> Self {
        Self { cheapest: true, ..self }
    }

    /// What it is working towards.
    pub fn goal(&self) -> &T {
        &self.goal
    }

    /// Gives it a goal. If that is a different one, the next tick halts the step and replans.
    pub fn set_goal(&mut self, goal: T) {
        if let Some(mind) = self.mind.as_mut().filter(|_| !goal.same(&self.goal)) {
            mind.end(Ending::GoalChanged);
            self.is_calm = false;
        }
        self.goal = goal;
    }

    /// The whole of the plan that it is carrying out.
    pub fn plan(&self) -> Option<&Plan<T>> {
        self.mind.as_ref()?.plan()
    }

    /// The steps that have not yet succeeded, starting with the one that is running.
    pub fn remaining(&self) -> &[T::Operator] {
        self.mind.as_ref().map_or(&[], |mind| mind.remaining())
    }

    /// The step that is running.
    pub fn current_step(&self) -> Option<&T::Operator> {
        self.running.as_ref().and(self.remaining().first())
    }

    /// The behaviour that is carrying out the current step.
    pub fn current(&self) -> Option<&D> {
        self.running.as_ref().map(|running| &running.doing)
    }

    /// Whether a search is waiting for the next tick's budget.
    pub fn is_searching(&self) -> bool {
        self.mind.as_ref().is_some_and(|mind| mind.is_searching())
    }

    /// Why the last plan ended.
    pub fn last_ending(&self) -> Option<&Ending<T>> {
        self.mind.as_ref()?.ending.as_ref()
    }

    /// Why it found no plan, until it finds one.
    pub fn error(&self) -> Option<&PlanError> {
        self.mind.as_ref()?.error.as_ref()
    }
}

/// How a running step came to an end.
#[derive(Clone, Copy)]
enum StepEnd {
    Succeeded,
    Failed,
    TimedOut,
}

impl<D> Running<D> {
    #[inline(always)]
    fn tick<T: Task, C: Context + HasClock>(
        &mut self,
        mind: &Mind<T>,
        cx: &mut C,
    ) -> Option<StepEnd>
    where
        D: Behavior<C>,
    {
        match cx.enter_child(mind.done(), label(mind)).tick(&mut self.doing) {
            Status::Success => Some(StepEnd::Succeeded),
            Status::Failure => Some(StepEnd::Failed),
            Status::Running => self
                .deadline
                .filter(|deadline| deadline.has_passed(cx.now()))
                .map(|_| StepEnd::TimedOut),
        }
    }
}

#[inline(always)]
fn label<T: Task>(mind: &Mind<T>) -> Label<'_> {
    mind.last_started().map_or(Label::Name("step"), |step| Label::Value(step))
}

impl<T, D, C> Behavior<C> for Runner<T, D>
where
    T: Task,
    D: Behavior<C> + Start<T::Operator, C>,
    C: Context + HasStateMut<State = State<T>> + HasClock + Lends<Planner<T>>,
{
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let mut ended = None;
        if let (Some(running), Some(mind)) = (&mut self.running, &mut self.mind)
            && self.is_calm
            && self.seen.as_ref().is_some_and(|seen| seen.same(cx.state()))
        {
            mind.tell(Order::Act, &self.goal, self.cheapest, cx);
            ended = running.tick(mind, cx);
            if ended.is_none() {
                return Status::Running;
            }
        }
        self.think(ended, cx)
    }

    fn halt(&mut self, cx: &mut C) {
        if let Some(mind) = &mut self.mind {
            mind.end(Ending::Halted);
            mind.tell(Order::Halt, &self.goal, self.cheapest, cx);
            halt_step(&mut self.running, mind, cx);
            mind.excluded.clear();
        }
    }
}

fn halt_step<T: Task, C: Context>(
    running: &mut Option<Running<impl Behavior<C>>>,
    mind: &Mind<T>,
    cx: &mut C,
) {
    if let Some(mut running) = running.take() {
        cx.enter_child(mind.done(), label(mind)).halt(&mut running.doing);
    }
}

impl<T: Task, D> Runner<T, D> {
    /// A whole tick, or the rest of one in which the running step has `ended`.
    #[inline(never)]
    fn think<C>(&mut self, mut ended: Option<StepEnd>, cx: &mut C) -> Status
    where
        D: Behavior<C> + Start<T::Operator, C>,
        C: Context + HasStateMut<State = State<T>> + HasClock + Lends<Planner<T>>,
    {
        let Self { goal, budget, cheapest, running, seen, is_calm, mind } = self;
        let seen = seen.get_or_insert_with(|| cx.state().clone());
        let mind = mind.get_or_insert_with(|| Box::new(Mind::new(cx.state(), goal)));
        // With no steps at all, it would wait for ever.
        let mut tick = Effort { budget: u64::from(*budget).max(1), work: 0, has_new_plan: false };
        let mut has_acted = false;
        let status = loop {
            if let Some(end) = ended.take() {
                match end {
                    StepEnd::Succeeded => mind.finish_step(cx.state_mut(), seen),
                    StepEnd::Failed => mind.fail_step(Ending::Failed),
                    StepEnd::TimedOut => {
                        mind.fail_step(Ending::TimedOut);
                        mind.tell(Order::Halt, goal, *cheapest, cx);
                        halt_step(running, mind, cx);
                    }
                }
                (*running, has_acted, tick.has_new_plan) = (None, true, false);
            }
            seen.assign(cx.state());
            let step_is_running = running.is_some();
            let mut brief =
                Brief { seen, goal, cheapest: *cheapest, step_is_running, tick: &mut tick };
            let order = mind.review(&mut brief, cx.lend());
            *is_calm = mind.is_calm();
            mind.tell(order, goal, *cheapest, cx);
            match order {
                Order::Act => {}
                Order::Halt => {
                    halt_step(running, mind, cx);
                    continue;
                }
                Order::Wait => return Status::Running,
                Order::Succeed => break Status::Success,
                Order::Fail => break Status::Failure,
            }
            // A new plan may start with the step that was just ticked, so it waits for the next tick.
            if has_acted && (tick.has_new_plan || tick.work > MAX_WORK) {
                return Status::Running;
            }
            let running = match running {
                Some(running) => running,
                None => {
                    let Some(step) = mind.start_step() else {
                        mind.tell(Order::Halt, goal, *cheapest, cx);
                        return Status::Running;
                    };
                    let deadline = step.timeout(seen).map(|time| Deadline::after(cx.now(), time));
                    running.insert(Running { doing: D::start(step, cx), deadline })
                }
            };
            tick.work += 1;
            ended = running.tick(mind, cx);
            if ended.is_none() {
                return Status::Running;
            }
        };
        mind.excluded.clear();
        status
    }
}

impl<T: Task + Default, D> Default for Runner<T, D> {
    fn default() -> Self {
        Runner::new(T::default()).doing()
    }
}

impl<T: Task, D: fmt::Debug> fmt::Debug for Runner<T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("goal", &self.goal)
            .field("remaining", &self.remaining())
            .field("current", &self.current())
            .field("last_ending", &self.last_ending())
            .finish_non_exhaustive()
    }
}
