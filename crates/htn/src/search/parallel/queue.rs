//! The jobs of a parallel search, in search order.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::job::Job;
use crate::PlanError;
use crate::plan::Decision;

/// What a job came to, other than nothing. It counts once every job before it has come to nothing.
pub(super) enum Finding {
    Plan(Vec<Decision>),
    Repeating,
    /// The job needs more than a worker has, so the caller takes over there.
    TooBig(Job),
    Panic(Box<dyn Any + Send>),
}

enum Slot {
    Waiting(Job),
    Running { worker: usize },
    Ended(Finding),
}

struct Entry {
    slot: Slot,
    /// The steps spent between the entry before it and itself.
    spent: u64,
}

pub(super) struct Queue {
    /// The first in search order is last.
    entries: Vec<Entry>,
    /// The steps spent past the last entry.
    spent_beyond: u64,
    /// How many steps may be spent before the first entry. Work past it is only a guess, so it
    /// never counts, and cannot make a search give up that would succeed alone.
    limit: u64,
    /// The workers that are not running.
    pub(super) idle: Vec<usize>,
}

impl Queue {
    pub(super) fn new(jobs: Vec<Job>, spent: u64, limit: u64, workers: usize) -> Self {
        let entries = Vec::from([Entry { slot: Slot::Running { worker: 0 }, spent }]);
        let mut queue = Self { entries, spent_beyond: 0, limit, idle: (1..workers).collect() };
        queue.replace(0, 0, jobs);
        queue
    }

    /// The steps that the sequential search would have taken by the first entry.
    pub(super) fn spent(&self) -> u64 {
        self.entries.last().map_or(self.spent_beyond, |first| first.spent)
    }

    fn is_decided(&self) -> bool {
        self.spent() >= self.limit
            || self.entries.last().is_none_or(|first| matches!(first.slot, Slot::Ended(_)))
    }

    pub(super) fn has_work(&self) -> bool {
        !self.is_decided()
            && self.entries.iter().any(|entry| matches!(entry.slot, Slot::Waiting(_)))
    }

    /// Gives the worker the first job that is waiting.
    pub(super) fn take(&mut self, worker: usize) -> Option<Job> {
        if self.is_decided() {
            return None;
        }
        self.entries.iter_mut().rev().find_map(|entry| {
            let Slot::Waiting(job) = &entry.slot else { return None };
            let job = job.clone();
            entry.slot = Slot::Running { worker };
            Some(job)
        })
    }

    /// Counts steps against the worker's job, and gives its place if it is still wanted.
    pub(super) fn charge(&mut self, worker: usize, steps: u64) -> Option<usize> {
        let is_theirs =
            |entry: &Entry| matches!(entry.slot, Slot::Running { worker: w } if w == worker);
        let place = self.entries.iter().rposition(is_theirs)?;
        self.entries[place].spent += steps;
        (!self.is_decided()).then_some(place)
    }

    /// Puts what is left of the worker's job in its place.
    pub(super) fn replace(&mut self, worker: usize, steps: u64, rest: Vec<Job>) {
        let Some(place) = self.charge(worker, steps) else { return };
        let (spent, count) = (self.entries[place].spent, rest.len());
        let rest = rest.into_iter().rev().map(|job| Entry { slot: Slot::Waiting(job), spent: 0 });
        self.entries.splice(place..=place, rest);
        match (place + count).checked_sub(1) {
            Some(next) => self.entries[next].spent += spent,
            None => self.spent_beyond += spent,
        }
    }

    /// Ends the worker's job, and drops every job after it.
    pub(super) fn end(&mut self, worker: usize, steps: u64, finding: Finding) {
        if let Some(place) = self.charge(worker, steps) {
            self.entries[place].slot = Slot::Ended(finding);
            self.entries.drain(..place);
        }
    }

    /// What the search as a whole came to.
    pub(super) fn into_finding(mut self) -> Result<Finding, PlanError> {
        match self.entries.pop().map(|first| first.slot) {
            Some(Slot::Ended(finding)) => Ok(finding),
            Some(_) => Err(PlanError::LimitReached),
            None => Err(PlanError::NoPlan),
        }
    }
}
