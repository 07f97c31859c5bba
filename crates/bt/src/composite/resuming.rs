//! A sequence that keeps its place.

use gumption_core::{Behavior, Outline, Status};

use super::in_order::{halt_running, note, resume_or_begin, tick_while};
use crate::children::memory::Index;
use crate::{ChildList, Children};

/// A [`sequence`](crate::sequence) that, after a failure or a halt, starts again at the child where
/// it stopped. Only success takes it back to its first child.
pub fn resuming_sequence<K: ChildList>(children: K) -> ResumingSequence<K> {
    ResumingSequence { children, place: Default::default(), running: Default::default() }
}

/// See [`resuming_sequence`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ResumingSequence<K: ChildList> {
    pub(crate) children: K,
    pub(crate) place: K::Index,
    pub(crate) running: K::Index,
}

impl<C, K: Children<C>> Behavior<C> for ResumingSequence<K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let first = resume_or_begin(&mut self.children, &mut self.place).unwrap_or(0);
        self.running = Default::default();
        let Some((index, status)) = tick_while(&mut self.children, first, Status::Success, cx)
        else {
            return Status::Success;
        };
        self.place = Index::running(index);
        note(&mut self.running, index, status)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_running(&mut self.children, &mut self.running, cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(self.children.outlines())
    }
}
