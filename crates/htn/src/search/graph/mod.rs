//! Search that stores every situation, and so visits none twice.
//!
//! The first plan and the cheapest are found alike. They differ in which situation is next: the one
//! reached last, or the one with the lowest cost and heuristic.

mod advance;
mod frames;
mod log;
mod table;

use alloc::borrow::ToOwned;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::iter;

use frames::{Frames, ROOT, Waiter};
use gumption_core::WorldState;
use log::Log;
use table::{Id, Origin, Situation, Table};

use super::limits::BYTES_PER_STEP;
use super::menu::Item;
use super::store::{Index, Spares, weight};
use crate::plan::Decision;
use crate::{Plan, PlanError, State, Subtask, Task};

/// What each task of a plan is reckoned to take, once the plan is written out.
const BYTES_PER_DECISION: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    First,
    Cheapest,
}

#[derive(Clone, Copy)]
enum Work {
    /// A situation, and how it counts as reached if this is the first visit.
    Visit(Id, f64, Origin),
    /// The ways of a situation's task, from this one on.
    Expand(Id, Decision),
    Resume(Waiter),
    /// Everything in this frame has been tried.
    Close(Id),
}

#[derive(Clone)]
pub(super) struct Graph<T: Task> {
    order: Order,
    goal: T,
    table: Table<T>,
    frames: Frames,
    stack: Vec<Work>,
    /// An estimate's bits, inverted, above a situation's number: the lowest estimate is on top,
    /// and of equals the newest situation.
    heap: BinaryHeap<u128>,
    /// The cheapest situation yet with nothing left to do.
    best: Option<Id>,
    result: Option<Result<(), PlanError>>,
    log: Option<Log<T>>,

    spent: u64,
    max_steps: u64,
    max_bytes: u64,
    /// The steps that a copy of the state counts as.
    copy_toll: u64,

    // Where the way from one situation to the next has got to.
    state: State<T>,
    origin: Origin,
    frame: Id,
    depth: u32,
    deferred: Vec<Item<T>>,
    more: Option<Decision>,
    spares: Spares<State<T>>,

    // Buffers for reading a plan back.
    decisions: Vec<Decision>,
    callers: Vec<Id>,
}

impl<T: Task> Graph<T> {
    /// `problem` has the goal and the start.
    pub(super) fn new(problem: &Plan<T>) -> Self {
        Self {
            order: Order::First,
            goal: problem.goal.clone(),
            table: Table::new(),
            frames: Frames::default(),
            stack: Vec::new(),
            heap: BinaryHeap::new(),
            best: None,
            result: None,
            log: None,
            spent: 0,
            max_steps: 0,
            max_bytes: 0,
            copy_toll: 0,
            state: problem.start.clone(),
            origin: Origin::Start { frame: ROOT },
            frame: ROOT,
            depth: 0,
            deferred: Vec::new(),
            more: None,
            spares: Spares::new(),
            decisions: Vec::new(),
            callers: Vec::new(),
        }
    }

    pub(super) fn restart(&mut self, order: Order, problem: &Plan<T>, excluded: &[T::Operator]) {
        (self.order, self.goal) = (order, problem.goal.clone());
        (self.best, self.result, self.log, self.copy_toll) = (None, None, None, 0);
        self.table.clear();
        excluded.clone_into(&mut self.table.guards.excluded);
        self.frames.clear();
        self.stack.clear();
        self.heap.clear();
        self.deferred.clear();
        self.state.assign(&problem.start);
        let goal = Subtask::Task(self.goal.clone());
        let (scope, end) = (self.table.guards.root(), self.table.end_of(ROOT));
        let agenda = self.table.prepend(Item { subtask: goal, scope }, end, 0);
        self.reach(agenda, 0.0, Origin::Start { frame: ROOT });
    }

    /// Searches until it knows, or `spent` reaches `pause`.
    pub(super) fn run(
        &mut self,
        spent: &mut u64,
        pause: u64,
        max_steps: u64,
        max_bytes: u64,
    ) -> Option<Result<(), PlanError>> {
        (self.spent, self.max_steps, self.max_bytes) = (*spent, max_steps, max_bytes);
        while self.result.is_none() {
            let queued = self.stack.len() * size_of::<Work>() + self.heap.len() * size_of::<u128>();
            if self.spent >= max_steps || self.table.bytes + queued as u64 > max_bytes {
                self.result = Some(Err(PlanError::LimitReached));
            } else if self.spent >= pause {
                break;
            } else {
                self.work();
            }
        }
        *spent = self.spent;
        self.result.take()
    }

    #[inline]
    fn is_over_limit(&self) -> bool {
        self.spent >= self.max_steps || self.table.bytes > self.max_bytes
    }

    #[inline]
    fn work(&mut self) {
        match self.stack.pop() {
            Some(Work::Visit(id, cost, origin)) => {
                let situation = self.table.situation(id);
                if !situation.visited {
                    (situation.cost, situation.origin) = (cost, origin);
                }
                self.visit(id);
            }
            Some(Work::Expand(id, from)) => self.expand(id, from),
            Some(Work::Resume(waiter)) => self.resume(waiter),
            Some(Work::Close(frame)) => self.frames.all[frame as usize].closed = true,
            None => match self.heap.pop() {
                Some(entry) => self.visit(entry as Id),
                None => self.result = Some(Err(PlanError::NoPlan)),
            },
        }
    }

    #[inline]
    fn visit(&mut self, id: Id) {
        let situation = self.table.situation(id);
        let (agenda, visited) =
            (situation.agenda, core::mem::replace(&mut situation.visited, true));
        let cell = self.table.cell(agenda);
        let is_last = || self.table.cell(cell.next).head.is_none();
        match &cell.head {
            _ if visited => self.pass_over(agenda),
            None if cell.frame == ROOT => (self.best, self.result) = (Some(id), Some(Ok(()))),
            None => self.end_frame(cell.frame, id),
            Some(Subtask::Task(task)) if task.info().nests && !is_last() => {
                self.call(id, task.clone());
            }
            Some(_) => self.expand(id, Decision::FIRST),
        }
    }

    #[inline]
    fn pass_over(&mut self, agenda: Id) {
        if self.log.is_some()
            && let cell = self.table.cell(agenda).clone()
            && let Some(Subtask::Task(task)) = &cell.head
        {
            self.note_repeat(task, cell.depth);
        }
    }

    /// Queues the situation that is `self.state` with this agenda, unless that is no use.
    #[inline(always)]
    fn reach(&mut self, agenda: Id, cost: f64, origin: Origin) {
        let (id, is_new) = self.table.find(&self.state, agenda);
        self.spent += self.table.toll();
        if is_new {
            self.add_situation(Situation { agenda, visited: false, cost, origin });
        }
        let known = self.table.situation(id);
        match self.order {
            Order::First if known.visited => self.pass_over(agenda),
            Order::First => self.stack.push(Work::Visit(id, cost, origin)),
            Order::Cheapest if is_new => self.enqueue(id, agenda, cost),
            Order::Cheapest if cost < known.cost => {
                *known = Situation { agenda, visited: false, cost, origin };
                self.enqueue(id, agenda, cost);
            }
            Order::Cheapest => {}
        }
    }

    #[inline(always)]
    fn add_situation(&mut self, situation: Situation) {
        let weight = weight(&self.state);
        self.table.situations.push(&self.state, situation);
        self.table.bytes += (weight + size_of::<Situation>() + Index::BYTES_PER_ENTRY) as u64;
        self.copy_toll = (weight / BYTES_PER_STEP) as u64;
    }

    #[inline]
    fn enqueue(&mut self, id: Id, agenda: Id, cost: f64) {
        let cell = self.table.cell(agenda);
        let mut estimate = self.frames.all[cell.frame as usize].offset + cost;
        if cell.head.is_some() || cell.frame != ROOT {
            estimate += self.goal.heuristic(&self.state).max(0.0);
        } else if self.best.is_none_or(|best| cost < self.table.situation(best).cost) {
            self.best = Some(id);
        }
        // The bits of floats that are not negative order as the floats do.
        self.heap.push(u128::from(!estimate.to_bits()) << 64 | u128::from(id));
    }

    /// The best plan so far and its cost, unless it is too long for memory.
    pub(super) fn best_plan(&mut self) -> Option<(f64, &[Decision])> {
        let Situation { cost, origin, .. } = *self.table.situation(self.best?);
        Some((cost, self.decisions_to(origin)?))
    }

    /// The decisions that lead from the goal to `origin`. Frames are shared, so there can be
    /// exponentially more of them than situations.
    fn decisions_to(&mut self, mut origin: Origin) -> Option<&[Decision]> {
        let Self { decisions, callers, .. } = self;
        decisions.clear();
        callers.clear();
        while decisions.len() as u64 <= self.max_bytes / BYTES_PER_DECISION {
            let before = match origin {
                Origin::Way { parent, decision, fixed } => {
                    decisions.extend(iter::repeat_n(Decision::FIRST, fixed as usize));
                    decisions.push(decision);
                    parent
                }
                Origin::Resume { caller, end } => {
                    callers.push(caller);
                    end
                }
                Origin::Start { frame: ROOT } => {
                    decisions.reverse();
                    return Some(decisions);
                }
                Origin::Start { frame } => {
                    callers.pop().unwrap_or(self.frames.all[frame as usize].opener)
                }
            };
            origin = self.table.situations[before as usize].1.origin;
        }
        None
    }
}
