//! Depth-first search that remembers only the path that it is on.
//!
//! The path keeps its choices on the heap, so it can pause, and be as deep as memory allows. While
//! the state is cheap to copy, it hands each task to a [dive], and keeps a single call for
//! all that the dive decided. To backtrack into one, it follows those decisions again, call by
//! call. What is done twice takes no fuel, so where dives start and end changes no count.

mod choice;
mod dive;
mod history;
mod sprint;

use alloc::vec::Vec;
use core::{iter, mem};

pub use dive::Level;
use gumption_core::WorldState;
use history::History;
pub use sprint::{At, Sprint};

use super::guards::{Guard, Guards, Scope};
use super::menu::{Item, Menu};
use super::store::{Spares, weight};
use crate::domain::Reason;
use crate::plan::Decision;
use crate::{Flow, Limits, Operator, Plan, PlanError, State, Stop, Subtask, Task};

/// The heaviest state, in bytes, that is copied for every method.
const MAX_DIVE_WEIGHT: usize = 512;
/// Buffers larger than this are freed when a search gives the path up.
const KEPT_BYTES: u64 = 16 << 20;
/// The fuel while a script is followed.
const ENDLESS: i64 = i64::MAX / 2;

/// Why [`Path::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfFuel,
    Found,
    Exhausted,
    OutOfMemory,
}

/// What is left to do: a run of the menu's items, and then what follows the task of `caller`.
#[derive(Clone, Copy)]
struct Agenda {
    at: u32,
    end: u32,
    caller: u32,
}

const NO_CALLER: u32 = u32::MAX;

/// A task on the path, with what it takes to go back to it.
#[derive(Clone, Copy)]
struct Call {
    /// Starts at the task.
    agenda: Agenda,
    /// How many items wait after it.
    waiting: u32,
    steps: u32,
    decisions: u32,
    guards: u32,
    items: u32,
    ways: u32,
    dived: bool,
}

/// A search that is under way.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "only derived code sees it")]
pub struct Path<T: Task> {
    pub(crate) plan: Plan<T>,
    pub(crate) state: State<T>,
    pub(crate) guards: Guards<T>,
    /// How many steps and decisions the plan may have before pausing. It drops by whatever is
    /// taken back, so going forward needs no counting.
    range: i64,
    /// Decisions before this one are not this path's to change.
    pub(crate) floor: usize,
    /// Nor may the decision at the floor reach this one.
    pub(crate) ceiling: Decision,
    /// Decisions to follow, the next one last. The final one says only where to start looking.
    script: Vec<Decision>,
    /// Whether the script leads straight to a plan, so that no call on it will be retried.
    settled: bool,
    /// The real fuel, while a script is followed.
    banked: i64,
    agenda: Agenda,
    calls: Vec<Call>,
    menu: Menu<T>,
    history: History<T>,
    spares: Spares<State<T>>,
    /// The most that the state has been seen to weigh.
    weight: usize,
}

impl<T: Task> Path<T> {
    pub(crate) fn new(start: &State<T>, goal: T) -> Self {
        Self {
            plan: Plan::empty(start, goal),
            state: start.clone(),
            guards: Guards::new(),
            range: 0,
            floor: 0,
            ceiling: Decision::LAST,
            script: Vec::new(),
            settled: false,
            banked: 0,
            agenda: Agenda { at: 0, end: 0, caller: NO_CALLER },
            calls: Vec::new(),
            menu: Menu::new(),
            history: History::new(),
            spares: Spares::new(),
            weight: 0,
        }
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        let items = limits.bytes() / size_of::<Item<T>>().max(8) as u64;
        self.menu.max_items = usize::try_from(items).unwrap_or(usize::MAX);
    }

    /// Turns to another problem.
    #[inline]
    pub(crate) fn aim(&mut self, start: &State<T>, goal: T) {
        self.plan.start.assign(start);
        self.state.assign(start);
        (self.plan.goal, self.plan.proven_cheapest, self.weight) = (goal, false, weight(start));
        self.clear();
    }

    /// Goes back to the goal, with nothing tried.
    pub(crate) fn rewind(&mut self) {
        self.state.assign(&self.plan.start);
        self.weigh_at_least(weight(&self.state));
        self.clear();
    }

    #[inline]
    fn clear(&mut self) {
        self.plan.steps.clear();
        self.plan.decisions.clear();
        self.guards.clear();
        self.script.clear();
        self.calls.clear();
        self.history.clear();
        self.menu.ways.clear();
        self.menu.items.clear();
        let goal = Subtask::Task(self.plan.goal.clone());
        self.menu.items.push(Item { subtask: goal, scope: self.guards.root() });
        self.agenda = Agenda { at: 0, end: 1, caller: NO_CALLER };
        (self.floor, self.ceiling, self.settled) = (0, Decision::LAST, false);
    }

    /// Starts again, to follow `decisions` and search on from there when next run.
    pub(crate) fn seek(&mut self, decisions: impl DoubleEndedIterator<Item = Decision>) {
        self.rewind();
        self.script.extend(decisions.rev());
    }

    /// Makes the plan that `decisions` describe.
    pub(crate) fn follow(&mut self, decisions: &[Decision]) -> Result<(), PlanError> {
        self.seek(decisions.iter().copied());
        (self.settled, self.floor) = (true, usize::MAX);
        // The last decision takes one step, and no task should come after it.
        match self.run(2) {
            Halt::Found => Ok(()),
            Halt::Exhausted | Halt::OutOfFuel => Err(PlanError::Unrepeatable),
            Halt::OutOfMemory => Err(PlanError::LimitReached),
        }
    }

    /// Rewinds, and frees the buffers if a search that ran away has made them huge.
    pub(crate) fn release(&mut self) {
        if self.bytes() > KEPT_BYTES || self.menu.items.len() as u64 > KEPT_BYTES / 16 {
            let excluded = mem::take(&mut self.guards.excluded);
            let max_items = self.menu.max_items;
            *self = Self::new(&self.plan.start, self.plan.goal.clone());
            (self.guards.excluded, self.menu.max_items) = (excluded, max_items);
        }
        self.rewind();
    }

    /// Searches until it knows, or has taken `fuel` steps. It pauses only before a task or after
    /// choosing a binding.
    pub(crate) fn run(&mut self, fuel: i64) -> Halt {
        self.banked = fuel;
        self.set_fuel(if self.script.is_empty() { fuel } else { ENDLESS });
        if self.fuel() <= 0 {
            return Halt::OutOfFuel;
        }
        self.go_on()
    }

    /// Tries to solve another problem in one [sprint], in fewer than `fuel` steps. Gives the steps
    /// that it took, or else must be [aimed](Self::aim).
    #[inline(always)]
    pub(crate) fn sprint(&mut self, start: &State<T>, goal: &T, fuel: i64) -> Option<u64> {
        if const { mem::needs_drop::<State<T>>() || size_of::<State<T>>() > MAX_DIVE_WEIGHT } {
            return None;
        }
        let left = sprint::run(goal, start, &mut self.plan.steps, &mut self.plan.decisions, fuel);
        (left > 0).then(|| {
            self.plan.start.assign(start);
            (self.plan.goal, self.plan.proven_cheapest) = (goal.clone(), false);
            (fuel - left) as u64
        })
    }

    /// How many more steps may be taken before pausing.
    #[inline(always)]
    pub(crate) fn fuel(&self) -> i64 {
        self.range - (self.plan.steps.len() + self.plan.decisions.len()) as i64
    }

    #[inline(always)]
    fn set_fuel(&mut self, fuel: i64) {
        self.range += fuel - self.fuel();
    }

    fn go_on(&mut self) -> Halt {
        let mut flow = Flow::Continue(());
        loop {
            while let Flow::Break(Stop(reason)) = flow {
                flow = match reason {
                    Reason::Overflow => return Halt::OutOfMemory,
                    Reason::Paused => return Halt::OutOfFuel,
                    Reason::Suspended => break,
                    _ => match self.backtrack() {
                        Some(retried) => retried,
                        None => return Halt::Exhausted,
                    },
                };
            }
            if self.agenda.at == self.agenda.end {
                let Some(call) = self.calls.get(self.agenda.caller as usize) else {
                    return Halt::Found;
                };
                self.agenda = Agenda { at: call.agenda.at + 1, ..call.agenda };
            }
            let Item { subtask, scope } = self.menu.items[self.agenda.at as usize].clone();
            flow = match subtask {
                Subtask::Step(step) => {
                    let Self { agenda, state, guards, plan, range, .. } = self;
                    agenda.at += 1;
                    take(step, scope, state, guards, &mut plan.steps, range)
                }
                Subtask::Task(_) if self.fuel() <= 0 => return Halt::OutOfFuel,
                Subtask::Task(task) if self.dives(scope) => self.dive(&task, scope),
                Subtask::Task(task) => {
                    self.calls.push(self.mark(false));
                    let from = self.next_scripted().unwrap_or(Decision::FIRST);
                    self.choose(&task, scope, from)
                }
            };
        }
    }

    /// A dive into a domain with no `during` checks no scope, and so no exclusions either.
    #[inline]
    fn dives(&self, scope: Scope) -> bool {
        self.weight <= MAX_DIVE_WEIGHT
            && (T::HAS_DURING || scope == Scope::FREE)
            && (self.script.is_empty() || self.settled)
    }

    /// Decomposes the next task in place, and puts what that leaves undone on the agenda.
    #[inline]
    fn dive(&mut self, task: &T, scope: Scope) -> Flow {
        let fuel = if self.script.is_empty() { self.fuel() } else { self.banked };
        self.plan.decisions.reserve(self.script.len() + fuel as usize + 1);
        let (call, mut state) = (self.mark(true), self.spares.copy_of(&self.state));
        let flow = task.dive(self, &mut state, Level::top(scope));
        self.spares.give_back(mem::replace(&mut self.state, state));
        self.calls.push(call);
        self.descend(call.items, self.menu.items.len() as u32);
        flow
    }

    /// The call for the task that is next on the agenda.
    #[inline]
    fn mark(&self, dived: bool) -> Call {
        Call {
            agenda: self.agenda,
            waiting: self.waiting() as u32 - 1,
            steps: self.plan.steps.len() as u32,
            decisions: self.plan.decisions.len() as u32,
            guards: self.guards.entered.len() as u32,
            items: self.menu.items.len() as u32,
            ways: self.menu.ways.len() as u32,
            dived,
        }
    }

    /// Replaces the last call's task, at the head of the agenda, with these items.
    #[inline]
    fn descend(&mut self, at: u32, end: u32) {
        let is_tail = self.agenda.at + 1 == self.agenda.end;
        let caller = if is_tail { self.agenda.caller } else { self.calls.len() as u32 - 1 };
        self.agenda = Agenda { at, end, caller };
    }

    /// How many items are on the agenda.
    #[inline]
    pub(crate) fn waiting(&self) -> usize {
        let below = self.calls.get(self.agenda.caller as usize).map_or(0, |call| call.waiting);
        (self.agenda.end - self.agenda.at + below) as usize
    }

    /// What is on the agenda, in order.
    pub(crate) fn agenda(&self) -> impl Iterator<Item = &Subtask<T>> {
        let runs = iter::successors(Some(self.agenda), |agenda| {
            let call = self.calls.get(agenda.caller as usize)?;
            Some(Agenda { at: call.agenda.at + 1, ..call.agenda })
        });
        let items = runs.flat_map(|run| &self.menu.items[run.at as usize..run.end as usize]);
        items.map(|item| &item.subtask)
    }

    /// Takes note of a state that has grown. Returns whether it has become too heavy for dives.
    pub(crate) fn reweigh(&mut self) -> bool {
        let was_light = self.weight <= MAX_DIVE_WEIGHT;
        self.weigh_at_least(weight(&self.state));
        was_light && self.weight > MAX_DIVE_WEIGHT
    }

    pub(crate) fn weigh_at_least(&mut self, weight: usize) {
        self.weight = self.weight.max(weight);
    }

    pub(crate) fn weight(&self) -> usize {
        self.weight
    }

    /// The bytes that the path would take with no dives. Unlike the bytes that it does take, this
    /// does not depend on where it paused.
    pub(crate) fn bytes(&self) -> u64 {
        let item = size_of::<Item<T>>();
        let guard = if self.guards.used { size_of::<Guard<T>>() } else { 0 };
        let per_step = item + size_of::<T::Operator>() + history::BYTES_PER_STEP;
        let per_task = item + guard + size_of::<Decision>() + size_of::<Call>();
        let counts = [self.plan.steps.len(), self.plan.decisions.len(), self.waiting(), 3];
        let sizes = [per_step, per_task, item, self.weight];
        iter::zip(counts, sizes).map(|(count, size)| count as u64 * size as u64).sum()
    }
}

/// Adds a step to the plan, if it can start.
#[inline(always)]
fn take<T: Task>(
    step: T::Operator,
    scope: Scope,
    state: &mut State<T>,
    guards: &Guards<T>,
    steps: &mut Vec<T::Operator>,
    range: &mut i64,
) -> Flow {
    if !guards.admit(scope, &step, state, range) {
        *range -= 1;
        return Reason::Failed.stop();
    }
    step.apply(state);
    steps.push(step);
    Flow::Continue(())
}
