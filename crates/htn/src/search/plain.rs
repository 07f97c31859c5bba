//! A path, watched for repeats and for its size.

use super::path::{Halt, Path};
use super::repeats::{FIRST_SAMPLE, Repeats};
use crate::{State, Task};

/// A large state is sampled rarely, but the path's size is checked at least this often.
const MAX_STEPS_UNWEIGHED: u64 = 1 << 17;

/// Why [`Plain::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Report {
    Paused,
    Found,
    Exhausted,
    OutOfMemory,
    /// Situations repeat, so the search needs a table.
    Repeating,
    /// The state has outgrown dives. The path must start again, to count its steps one way.
    Outgrown,
}

#[derive(Clone)]
pub(super) struct Plain<T: Task> {
    pub(super) path: Path<T>,
    /// Steps taken, by this and by whatever else has worked on the problem.
    pub(super) spent: u64,
    repeats: Repeats<T>,
    next_look: u64,
    next_sample: u64,
}

impl<T: Task> Plain<T> {
    pub(super) fn new(start: &State<T>, goal: T) -> Self {
        Self {
            path: Path::new(start, goal),
            spent: 0,
            repeats: Repeats::new(),
            next_look: 0,
            next_sample: 0,
        }
    }

    /// Forgets the samples, and counts on from `spent`.
    #[inline]
    pub(super) fn watch_from(&mut self, spent: u64) {
        self.repeats.clear();
        (self.spent, self.next_look, self.next_sample) = (spent, spent + FIRST_SAMPLE, 0);
    }

    /// Searches until it knows, or has spent `until` steps.
    pub(super) fn run(&mut self, until: u64, max_bytes: u64) -> Report {
        loop {
            let fuel = until.min(self.next_look).saturating_sub(self.spent) as i64;
            let halt = self.path.run(fuel);
            self.spent += (fuel - self.path.fuel()).max(0) as u64;
            match halt {
                Halt::Found => return Report::Found,
                Halt::Exhausted => return Report::Exhausted,
                Halt::OutOfMemory => return Report::OutOfMemory,
                Halt::OutOfFuel => {}
            }
            if self.spent >= self.next_look
                && let Some(report) = self.inspect(max_bytes)
            {
                return report;
            }
            if self.spent >= until {
                return Report::Paused;
            }
        }
    }

    #[inline(never)]
    fn inspect(&mut self, max_bytes: u64) -> Option<Report> {
        let (outgrown, is_due) = (self.path.reweigh(), self.spent >= self.next_sample);
        if is_due {
            self.next_sample = self.spent + self.repeats.gap(self.spent, self.path.weight());
        }
        self.next_look = self.next_sample.min(self.spent + MAX_STEPS_UNWEIGHED);
        if outgrown {
            self.repeats.clear();
            Some(Report::Outgrown)
        } else if is_due && self.repeats.sample(&self.path) {
            Some(Report::Repeating)
        } else {
            (self.path.bytes() + self.repeats.bytes() > max_bytes).then_some(Report::OutOfMemory)
        }
    }
}
