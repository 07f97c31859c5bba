//! Spreads a long search over rayon's threads.
//!
//! The plan usually lies under the first branch, so splitting at the root gains nothing. Instead,
//! each worker takes the *first* job that is open, works on it for a slice, and splits what is left.
//! All workers thus stay just ahead of where the sequential search would be.

mod job;
mod queue;

use alloc::vec::Vec;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use job::Job;
use queue::{Finding, Queue};

use super::graph::Order;
use super::plain::{Plain, Report};
use super::{Search, Stage};
use crate::plan::Decision;
use crate::{Limits, Plan, PlanError, State, Task};

/// A search shorter than this is over before other threads could help.
const WARM_UP: u64 = 16_384;
/// A slice is this share of the steps so far, which bounds the wait for a worker to stop.
const SLICES: u64 = 64;
const SLICE_RANGE: (u64, u64) = (4_096, 32_768);
/// A worker rebuilds the path to each job. That must be a small part of the work.
const STEPS_PER_REBUILT: u64 = 16;

impl<T> Search<T>
where
    T: Task<Operator: Send + Sync> + Send + Sync,
    State<T>: Send + Sync,
{
    /// As [`finish`](Self::finish), on the current rayon pool.
    pub(crate) fn par_finish(&mut self) -> Result<&Plan<T>, PlanError> {
        self.run(WARM_UP);
        if matches!(self.stage, Stage::Path) {
            self.run_long();
        }
        self.finish()
    }

    #[inline(never)]
    fn run_long(&mut self) {
        let workers = rayon::current_num_threads();
        let mut pace = Pace::default();
        while workers > 1 && matches!(self.stage, Stage::Path) {
            let slice = slice_after(self.plain.spent);
            self.run(slice / 2);
            pace.look_at(&self.plain);
            self.run(slice / 2);
            if matches!(self.stage, Stage::Path) && pace.is_worth_splitting(&self.plain, slice) {
                self.share_out(Job::split(&self.plain.path, &pace.earlier, workers), workers);
            }
        }
    }

    fn share_out(&mut self, jobs: Vec<Job>, workers: usize) {
        let queue = Queue::new(jobs, self.plain.spent, self.step_limit(), workers);
        let crew = Crew {
            problem: &self.plain.path.plan,
            weight: self.plain.path.weight(),
            limits: self.limits.memory(self.limits.bytes() / workers as u64),
            queue: Mutex::new(queue),
            benches: (0..workers).map(|_| Mutex::new(None)).collect(),
        };
        rayon::scope(|scope| crew.work(0, scope));
        let queue = crew.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        drop(crew.benches);
        self.plain.watch_from(queue.spent());
        match queue.into_finding() {
            Ok(Finding::Plan(decisions)) => {
                let result = self.plain.path.follow(&decisions);
                self.end(result);
            }
            Ok(Finding::Repeating) => drop(self.start_graph(Order::First)),
            Ok(Finding::TooBig(job)) => {
                self.plain.path.seek(job.position());
                // Going on for a good while keeps the same job from coming straight back.
                self.run(self.plain.spent);
            }
            Ok(Finding::Panic(payload)) => resume_unwind(payload),
            Err(error) => self.end(Err(error)),
        }
    }
}

fn slice_after(spent: u64) -> u64 {
    (spent / SLICES).clamp(SLICE_RANGE.0, SLICE_RANGE.1)
}

/// How fast a path is moving through the search order.
#[derive(Default)]
struct Pace {
    /// Where it stood half a slice ago.
    earlier: Vec<Decision>,
    /// The steps since it was last split.
    steps: u64,
}

impl Pace {
    fn rebuilt<T: Task>(plain: &Plain<T>) -> u64 {
        let plan = &plain.path.plan;
        (plan.steps.len() + plan.decisions.len()) as u64
    }

    fn look_at<T: Task>(&mut self, plain: &Plain<T>) {
        if Self::rebuilt(plain) * STEPS_PER_REBUILT <= self.steps + SLICE_RANGE.1 {
            self.earlier.clone_from(&plain.path.plan.decisions);
        }
    }

    fn is_worth_splitting<T: Task>(&mut self, plain: &Plain<T>, slice: u64) -> bool {
        self.steps += slice;
        let is_worth_it = Self::rebuilt(plain) * STEPS_PER_REBUILT <= self.steps;
        if is_worth_it {
            self.steps = 0;
        }
        is_worth_it && !plain.path.plan.decisions.is_empty()
    }
}

/// What the workers share.
struct Crew<'a, T: Task> {
    problem: &'a Plan<T>,
    weight: usize,
    /// Each worker's.
    limits: Limits,
    queue: Mutex<Queue>,
    /// Each worker's buffers, which outlast its spells of idleness.
    benches: Vec<Mutex<Option<Plain<T>>>>,
}

/// A worker catches users' panics, so none poisons a lock with its work half done.
fn lock<X>(mutex: &Mutex<X>) -> MutexGuard<'_, X> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Crew<'_, T>
where
    T: Task<Operator: Send + Sync> + Send + Sync,
    State<T>: Send + Sync,
{
    /// Takes jobs until none is waiting. Nobody waits for more: whoever adds some starts a worker.
    fn work<'s>(&'s self, worker: usize, scope: &rayon::Scope<'s>) {
        loop {
            let mut queue = lock(&self.queue);
            let Some(job) = queue.take(worker) else { return queue.idle.push(worker) };
            let helper = if queue.has_work() { queue.idle.pop() } else { None };
            let spent = queue.spent();
            drop(queue);
            if let Some(helper) = helper {
                scope.spawn(move |scope| self.work(helper, scope));
            }
            // The sequential search might never get to this job, so its panic too must wait.
            let mut bench = lock(&self.benches[worker]).take();
            match catch_unwind(AssertUnwindSafe(|| self.run(worker, &mut bench, job, spent))) {
                Ok(()) => *lock(&self.benches[worker]) = bench,
                Err(payload) => lock(&self.queue).end(worker, 0, Finding::Panic(payload)),
            }
        }
    }

    /// Works on a job until it ends, is split, or is no longer wanted.
    fn run(&self, worker: usize, bench: &mut Option<Plain<T>>, job: Job, spent: u64) {
        let plain = bench.get_or_insert_with(|| {
            let mut plain = Plain::new(&self.problem.start, self.problem.goal.clone());
            plain.path.set_limits(self.limits);
            plain.path.weigh_at_least(self.weight);
            plain.watch_from(spent);
            plain
        });
        job.give_to(&mut plain.path);
        let (slice, mut pace) = (slice_after(spent), Pace::default());
        let finding = loop {
            let before = plain.spent;
            let mut report = plain.run(before + slice / 2, self.limits.bytes());
            if report == Report::Paused {
                pace.look_at(plain);
                report = plain.run(before + slice, self.limits.bytes());
            }
            let steps = plain.spent - before;
            let rest = match report {
                Report::Paused if pace.is_worth_splitting(plain, slice) => {
                    Job::split(&plain.path, &pace.earlier, self.benches.len())
                }
                Report::Paused if lock(&self.queue).charge(worker, steps).is_some() => continue,
                Report::Paused => return,
                Report::Exhausted => Vec::new(),
                Report::Found => break (steps, Finding::Plan(plain.path.plan.decisions.clone())),
                Report::Repeating => break (steps, Finding::Repeating),
                Report::OutOfMemory | Report::Outgrown => break (steps, Finding::TooBig(job)),
            };
            return lock(&self.queue).replace(worker, steps, rest);
        };
        *bench = None;
        lock(&self.queue).end(worker, finding.0, finding.1);
    }
}
