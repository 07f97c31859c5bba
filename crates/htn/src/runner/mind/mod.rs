//! Keeps a runner's plan in step with the world. It decides; it never ticks or halts anything.

mod restore;
mod tell;

use alloc::boxed::Box;
use alloc::vec::Vec;

use gumption_core::WorldState;
use tell::Told;

use super::course::{Course, Win};
use super::{Ending, Scratch};
use crate::{Operator, Plan, PlanError, Planner, Search, State, Task};

/// What the runner is to do next.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// Go on with the plan.
    Act,
    /// Halt the running step, and ask again.
    Halt,
    /// Wait for the search.
    Wait,
    Succeed,
    Fail,
}

/// What a runner brings to one tick's thinking.
pub(super) struct Brief<'a, T: Task> {
    /// The state as it is now.
    pub(super) seen: &'a State<T>,
    pub(super) goal: &'a T,
    pub(super) cheapest: bool,
    pub(super) step_is_running: bool,
    pub(super) tick: &'a mut Effort,
}

/// What has been done in this tick.
pub(super) struct Effort {
    /// The search steps that it may still take.
    pub(super) budget: u64,
    /// Nodes checked and steps run.
    pub(super) work: usize,
    pub(super) has_new_plan: bool,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
pub(super) struct Mind<T: Task> {
    /// The state that the plan is known to work from. It differs from the real one only in the
    /// running step's own fields, which keep their values from its start.
    basis: State<T>,
    /// `basis` with the running step's `expect`. Where the two differ is the step's own.
    expected: State<T>,
    /// What `basis` would be without the outside changes that no search has looked at yet.
    baseline: State<T>,
    has_news: bool,
    course: Course<T>,
    has_plan: bool,
    pending: Option<Box<Pending<T>>>,
    /// A better plan, while the old one's step is halted within the tick.
    #[cfg_attr(feature = "serde", serde(skip))]
    successor: Option<Box<Plan<T>>>,
    pub(super) excluded: Vec<T::Operator>,
    pub(super) ending: Option<Ending<T>>,
    pub(super) error: Option<PlanError>,
    /// Whether a search from `basis` is known to fail.
    is_stuck: bool,
    /// False after a load, until the first tick has rebuilt what a save leaves out.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_whole: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    told: Told,
    /// How a plan that a tracer knows of ended, until it is told that too.
    #[cfg_attr(feature = "serde", serde(skip))]
    untold_ending: Option<Box<Ending<T>>>,
}

/// A search that spans ticks. A save keeps its start and its steps, and loading runs it again.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
struct Pending<T: Task> {
    purpose: Purpose<T>,
    start: State<T>,
    steps: u64,
    #[cfg_attr(feature = "serde", serde(skip))]
    search: Option<Box<Search<T>>>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
enum Purpose<T: Task> {
    /// There is no plan.
    Fresh,
    /// Is there a better plan now? Once the search spans ticks, it keeps the baseline of its time.
    Rival { baseline: Option<State<T>> },
    /// Would `rival` have won without the outside change too?
    Control { rival: Plan<T>, win: Win },
}

impl<T: Task> Mind<T> {
    pub(super) fn new(state: &State<T>, goal: &T) -> Self {
        Self {
            basis: state.clone(),
            expected: state.clone(),
            baseline: state.clone(),
            has_news: false,
            course: Course::new(Plan::empty(state, goal.clone())),
            has_plan: false,
            pending: None,
            successor: None,
            excluded: Vec::new(),
            ending: None,
            error: None,
            is_stuck: false,
            is_whole: true,
            told: Told::Nothing,
            untold_ending: None,
        }
    }

    pub(super) fn plan(&self) -> Option<&Plan<T>> {
        self.has_plan.then_some(&self.course.plan)
    }

    #[inline]
    pub(super) fn remaining(&self) -> &[T::Operator] {
        if self.has_plan { self.course.remaining() } else { &[] }
    }

    #[inline]
    pub(super) fn done(&self) -> usize {
        self.course.done
    }

    /// The step that is running, even if its plan has ended.
    #[inline]
    pub(super) fn last_started(&self) -> Option<&T::Operator> {
        self.course.remaining().first()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether an unchanged state leaves nothing to think about.
    pub(super) fn is_calm(&self) -> bool {
        self.has_plan && !self.has_news && self.pending.is_none()
    }

    /// Drops the plan, if there is one, and any search.
    pub(super) fn end(&mut self, ending: Ending<T>) {
        if self.has_plan {
            if core::mem::take(&mut self.told) == Told::Plan {
                self.untold_ending = Some(Box::new(ending.clone()));
            }
            self.ending = Some(ending);
        }
        (self.has_plan, self.has_news, self.is_stuck) = (false, false, false);
        self.pending = None;
    }

    /// Brings the plan up to date with the state, searching as far as the budget allows.
    pub(super) fn review(&mut self, brief: &mut Brief<'_, T>, planner: &mut Planner<T>) -> Order {
        let mut scratch = planner.take_scratch(brief.seen);
        if !self.is_whole {
            self.make_whole(brief, planner, &mut scratch);
        }
        if let Some(plan) = self.successor.take() {
            // If the domain does not bear it out, a fresh search follows and says so.
            let _ = self.adopt(&plan, brief, &mut scratch);
        }
        let order = loop {
            if self.has_plan {
                self.notice_changes(brief, &mut scratch);
            }
            if !self.has_plan && brief.step_is_running {
                break Order::Halt;
            }
            if self.has_plan && self.course.remaining().is_empty() {
                self.end(Ending::Completed);
                break Order::Succeed;
            }
            if let Some(order) = self.search(brief, planner, &mut scratch) {
                break order;
            }
        };
        planner.return_scratch(scratch);
        planner.is_in_demand |= !self.is_calm() && matches!(order, Order::Act | Order::Wait);
        order
    }

    /// Makes `view` the same as `state`, but with the running step's own fields as at its start.
    fn view(&self, state: &State<T>, view: &mut State<T>) {
        view.assign(state);
        view.apply_changes(&self.expected, &self.basis);
    }

    fn notice_changes(&mut self, brief: &mut Brief<'_, T>, scratch: &mut Scratch<T>) {
        let view = if brief.step_is_running {
            self.view(brief.seen, &mut scratch.state);
            &scratch.state
        } else {
            brief.seen
        };
        if view.same(&self.basis) {
            return;
        }
        if !self.has_news && !brief.cheapest && self.course.is_beatable() {
            self.baseline.assign(&self.basis);
            self.has_news = true;
        }
        if brief.step_is_running {
            self.expected.apply_changes(&self.basis, view);
        }
        self.basis.assign(view);
        brief.tick.work += self.course.nodes_left();
        if let Err(broken) = self.course.validate(&self.basis, scratch) {
            self.end(Ending::Broken(broken));
        }
    }

    /// Starts or resumes whichever search is due. Gives no order if it ends and things have changed.
    fn search(
        &mut self,
        brief: &mut Brief<'_, T>,
        planner: &mut Planner<T>,
        scratch: &mut Scratch<T>,
    ) -> Option<Order> {
        let meanwhile = if self.has_plan { Order::Act } else { Order::Wait };
        let (purpose, mut search) = match self.pending.take().map(|pending| *pending) {
            Some(Pending { purpose, search: Some(search), .. }) => (purpose, search),
            _ if self.has_plan && !self.has_news => return Some(Order::Act),
            _ if self.is_stuck && brief.seen.same(&self.basis) => return Some(Order::Fail),
            _ if planner.grant(brief.tick.budget) == 0 => return Some(meanwhile),
            _ if self.has_plan => {
                self.has_news = false;
                (Purpose::Rival { baseline: None }, self.begin(&self.basis, brief, planner))
            }
            _ => (Purpose::Fresh, self.begin(brief.seen, brief, planner)),
        };
        planner.advance(&mut search, &mut brief.tick.budget);
        let Some(result) = search.result() else {
            self.suspend(purpose, search);
            return Some(meanwhile);
        };
        let order = match purpose {
            Purpose::Fresh => match result.and_then(|plan| self.adopt(plan, brief, scratch)) {
                Ok(()) => None,
                Err(error) => Some(self.give_up(error, search.start())),
            },
            Purpose::Rival { baseline } => {
                if let Ok(rival) = result
                    && let Some(win) = self.course.beaten_by(rival, scratch)
                {
                    let purpose = Purpose::Control { rival: rival.clone(), win };
                    planner.return_search(search);
                    let start = baseline.as_ref().unwrap_or(&self.baseline);
                    let search = self.begin(start, brief, planner);
                    self.suspend(purpose, search);
                    return None;
                }
                None
            }
            Purpose::Control { rival, win } => {
                let won_anyway = result.ok().and_then(|plan| self.course.beaten_by(plan, scratch));
                let is_due_to_change = won_anyway.is_none_or(|anyway| win < anyway);
                if is_due_to_change && self.course.beaten_by(&rival, scratch).is_some() {
                    self.replace(rival, brief, scratch);
                }
                None
            }
        };
        planner.return_search(search);
        order
    }

    fn begin(
        &self,
        start: &State<T>,
        brief: &Brief<'_, T>,
        planner: &mut Planner<T>,
    ) -> Box<Search<T>> {
        planner.take_search(start, brief.goal.clone(), &self.excluded, brief.cheapest)
    }

    fn suspend(&mut self, mut purpose: Purpose<T>, search: Box<Search<T>>) {
        if let Purpose::Rival { baseline } = &mut purpose {
            baseline.get_or_insert_with(|| self.baseline.clone());
        }
        let (start, steps) = (search.start().clone(), search.steps_taken());
        self.pending = Some(Box::new(Pending { purpose, start, steps, search: Some(search) }));
    }

    /// Takes on a plan. Whatever has changed since its start then shows as an outside change.
    fn adopt(
        &mut self,
        plan: &Plan<T>,
        brief: &mut Brief<'_, T>,
        scratch: &mut Scratch<T>,
    ) -> Result<(), PlanError> {
        if !self.course.restart(plan, scratch) {
            return Err(PlanError::Unrepeatable);
        }
        self.basis.assign(&plan.start);
        (self.has_plan, self.is_stuck, self.error) = (true, false, None);
        brief.tick.has_new_plan = true;
        Ok(())
    }

    /// A step that the better plan also starts with goes on running.
    fn replace(&mut self, rival: Plan<T>, brief: &mut Brief<'_, T>, scratch: &mut Scratch<T>) {
        let starts_alike =
            self.remaining().first().zip(rival.steps.first()).is_some_and(|(a, b)| a.same(b));
        let goes_on = starts_alike && rival.start.same(&self.basis);
        self.end(Ending::Outranked);
        if brief.step_is_running && !goes_on {
            self.successor = Some(Box::new(rival));
        } else if self.adopt(&rival, brief, scratch).is_ok() && brief.step_is_running {
            self.enter_step();
        }
    }

    fn give_up(&mut self, error: PlanError, start: &State<T>) -> Order {
        self.basis.assign(start);
        (self.is_stuck, self.error) = (self.excluded.is_empty(), Some(error));
        self.told = Told::Nothing;
        Order::Fail
    }

    fn enter_step(&mut self) -> Option<T::Operator> {
        let entered = self.course.enter_step(&self.basis).map(|step| step.cloned());
        entered.map_err(|broken| self.end(Ending::Broken(broken))).ok()?
    }

    /// Gives the next step, unless the plan turns out to be broken.
    pub(super) fn start_step(&mut self) -> Option<T::Operator> {
        let step = self.enter_step()?;
        self.expected.assign(&self.basis);
        step.expect(&mut self.expected);
        Some(step)
    }

    /// Moves past the running step, which has succeeded, and writes its effect to `state`.
    pub(super) fn finish_step(&mut self, state: &mut State<T>, scratch: &mut State<T>) {
        let Some(step) = self.course.remaining().first() else { return };
        // The step's last tick may itself have changed the state.
        self.view(state, scratch);
        if step.when(scratch) {
            step.effect(state);
        }
        self.expected.assign(&self.basis);
        step.apply(&mut self.expected);
        if self.has_news {
            self.baseline.apply_changes(&self.basis, &self.expected);
        }
        self.basis.assign(&self.expected);
        self.course.finish_step();
    }

    /// Drops the plan, whose running step went wrong, and plans without that step from now on.
    pub(super) fn fail_step(&mut self, ending: fn(T::Operator) -> Ending<T>) {
        if let Some(step) = self.remaining().first().cloned() {
            self.excluded.push(step.clone());
            self.end(ending(step));
        }
    }
}
