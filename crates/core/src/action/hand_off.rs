//! An action handed to the engine as data.

use super::HasDesk;
use crate::{Behavior, Status};

/// Leaves `action` at the context's [`Desk`](crate::Desk), and runs until its ticket is finished.
///
/// ```
/// use gumption::{Behavior, Desk, Notice, Outcome, Status, hand_off};
///
/// let (mut wave, mut desk) = (hand_off("wave"), Desk::new());
/// assert_eq!(wave.tick(&mut desk), Status::Running);
///
/// let Some(Notice::Started(ticket, "wave")) = desk.next_notice() else { panic!() };
/// desk.finish(ticket, Outcome::Success);
/// assert_eq!(wave.tick(&mut desk), Status::Success);
/// ```
pub const fn hand_off<A>(action: A) -> HandOff<A> {
    HandOff { action, job: None }
}

/// See [`hand_off`]. It starts `From` its action, so a plan's steps can be handed off as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HandOff<A> {
    action: A,
    job: Option<u64>,
}

impl<A> From<A> for HandOff<A> {
    fn from(action: A) -> Self {
        hand_off(action)
    }
}

impl<A: Clone, C: HasDesk<Action = A>> Behavior<C> for HandOff<A> {
    fn tick(&mut self, cx: &mut C) -> Status {
        let Some(job) = self.job else {
            self.job = Some(cx.desk().start(self.action.clone()));
            return Status::Running;
        };
        let status = cx.desk().collect(job);
        if status != Status::Running {
            self.job = None;
        }
        status
    }

    fn halt(&mut self, cx: &mut C) {
        if let Some(job) = self.job.take() {
            cx.desk().halt(job);
        }
    }
}
