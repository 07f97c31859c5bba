//! Where behaviours leave actions for the engine, and the engine leaves their outcomes.

use alloc::collections::VecDeque;

use super::jobs::Jobs;
use crate::{Outcome, Status};

/// A context through which actions are handed to the engine.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no desk to hand actions to",
    note = "mark a `Desk` field `#[context(desk)]`, or implement `HasDesk`"
)]
pub trait HasDesk {
    /// What the engine is asked to do.
    type Action;

    /// The desk.
    fn desk(&mut self) -> &mut Desk<Self::Action>;
}

/// Names one run of one action at the [`Desk`] that issued it. It is a plain number, so that it can
/// cross a C boundary, and a desk never issues the same one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Ticket(pub u64);

/// What the engine must act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice<A> {
    /// Begin this, and [`finish`](Desk::finish) the ticket when it is over.
    Started(Ticket, A),
    /// Stop this. It needs no report.
    Halted(Ticket, A),
}

/// The actions that [`HandOff`](crate::HandOff) steps are waiting on: one agent's, or many agents'.
///
/// It is plain data. Clone or save it together with the behaviours that use it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Desk<A> {
    jobs: Jobs<Job<A>>,
    /// The number of the newest job.
    newest: u64,
    /// The engine has had notice of the jobs up to this number. Only those leave a notice when they
    /// are halted, so nothing piles up for an engine that takes no notices.
    announced: u64,
    halted: VecDeque<(Ticket, A)>,
    /// A ticket is its job's number plus this, so that `resume` can change every ticket without
    /// reaching the steps, which hold the numbers.
    offset: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Job<A> {
    action: A,
    outcome: Option<Outcome>,
}

impl<A> Default for Desk<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A> Desk<A> {
    /// An empty desk.
    pub const fn new() -> Self {
        Self::after(Ticket(0))
    }

    /// An empty desk whose tickets come after `last`, so that they differ from another desk's.
    pub const fn after(last: Ticket) -> Self {
        let offset = last.0;
        Self { jobs: Jobs::new(), newest: 0, announced: 0, halted: VecDeque::new(), offset }
    }

    /// Takes the next thing that the engine has not been told. Halts come before starts.
    ///
    /// Each `Started` is followed by one `Halted`, unless the engine finishes the ticket first. An
    /// action that ended before its start was taken gives no notice at all.
    #[inline]
    pub fn next_notice(&mut self) -> Option<Notice<A>>
    where
        A: Clone,
    {
        if let Some((ticket, action)) = self.halted.pop_front() {
            return Some(Notice::Halted(ticket, action));
        }
        if self.announced == self.newest {
            return None;
        }
        let mut unannounced = self.jobs.after(self.announced);
        let (number, job) = unannounced.find(|(_, job)| job.outcome.is_none())?;
        self.announced = number;
        Some(Notice::Started(self.ticket(number), job.action.clone()))
    }

    /// The actions under way, oldest first, for an engine that looks each frame.
    pub fn running(&self) -> impl Iterator<Item = (Ticket, &A)> {
        let unfinished = self.jobs.after(0).filter(|(_, job)| job.outcome.is_none());
        unfinished.map(|(number, job)| (self.ticket(number), &job.action))
    }

    /// Reports how an action ended. Its step finishes on its next tick.
    ///
    /// Returns `false`, and does nothing, if the ticket was already finished or halted.
    pub fn finish(&mut self, ticket: Ticket, outcome: impl Into<Outcome>) -> bool {
        let job = self.jobs.get_mut(ticket.0.wrapping_sub(self.offset));
        let unfinished = job.filter(|job| job.outcome.is_none());
        unfinished.map(|job| job.outcome = Some(outcome.into())).is_some()
    }

    /// Halts every action, as when their agent is gone. A step that still waits on one fails.
    pub fn halt_all(&mut self) {
        let oldest = |jobs: &Jobs<_>| Some(jobs.after(0).next()?.0);
        while let Some(number) = oldest(&self.jobs) {
            self.halt(number);
        }
    }

    /// Takes over from a saved desk, in an engine whose own work was not saved with it.
    ///
    /// What runs here is halted. What ran in `saved` is started again under new tickets, so no
    /// report from before can end it. Where the engine is rolled back too, assign the desk instead.
    pub fn resume(&mut self, saved: Self) {
        self.halt_all();
        self.offset = self.ticket(self.newest).0;
        (self.jobs, self.newest, self.announced) = (saved.jobs, saved.newest, 0);
    }

    pub(super) fn start(&mut self, action: A) -> u64 {
        // Only after a damaged save is a number taken, or behind those announced.
        self.newest = self.newest.wrapping_add(1).max(1);
        while self.jobs.get_mut(self.newest).is_some() {
            self.newest = self.newest.wrapping_add(1).max(1);
        }
        self.announced = self.announced.min(self.newest - 1);
        self.jobs.insert(self.newest, Job { action, outcome: None });
        self.newest
    }

    /// How a job stands. One that has finished is forgotten, and one that is unknown has failed.
    #[inline]
    pub(super) fn collect(&mut self, number: u64) -> Status {
        if self.jobs.get_mut(number).is_some_and(|job| job.outcome.is_none()) {
            return Status::Running;
        }
        self.jobs.remove(number).and_then(|job| job.outcome).unwrap_or(Outcome::Failure).into()
    }

    pub(super) fn halt(&mut self, number: u64) {
        if let Some(Job { action, outcome: None }) = self.jobs.remove(number)
            && number <= self.announced
        {
            self.halted.push_back((self.ticket(number), action));
        }
    }

    fn ticket(&self, number: u64) -> Ticket {
        Ticket(number.wrapping_add(self.offset))
    }
}

impl<A> HasDesk for Desk<A> {
    type Action = A;

    #[inline]
    fn desk(&mut self) -> &mut Self {
        self
    }
}
