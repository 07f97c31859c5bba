//! Children that run side by side.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;

use gumption_core::{Behavior, Context, Outline, Status};

use crate::children::call::interrupting;
use crate::children::memory::{Index, Slots};
use crate::{ChildList, Children, NodeError};

// How a child stands in this run.
const IDLE: usize = 0;
const RUNNING: usize = 1;
const SUCCEEDED: usize = 2;
const FAILED: usize = 3;

/// Ticks each unfinished child in order. It succeeds when all have, and fails when one does, unless
/// given other [`thresholds`](Parallel::thresholds). Then it halts the rest in order.
pub fn parallel<K: ChildList>(children: K) -> Parallel<K> {
    let [successes, failures] = [children.count(), 1].map(Index::new);
    Parallel { children, successes, failures, stages: Default::default() }
}

/// See [`parallel`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Parallel<K: ChildList> {
    pub(crate) children: K,
    pub(crate) successes: K::Index,
    pub(crate) failures: K::Index,
    pub(crate) stages: K::Slots,
}

impl<K: ChildList> Parallel<K> {
    /// Makes it succeed the moment that `successes` children have, and fail the moment that
    /// `failures` have or success is out of reach.
    ///
    /// # Errors
    ///
    /// If either is zero, or more than the number of children.
    pub fn thresholds(self, successes: usize, failures: usize) -> Result<Self, NodeError> {
        let children = self.children.count();
        match [successes, failures].into_iter().find(|n| !(1..=children).contains(n)) {
            Some(threshold) => Err(NodeError::Threshold { threshold, children }),
            None => Ok(Self {
                successes: Index::new(successes),
                failures: Index::new(failures),
                ..self
            }),
        }
    }
}

impl<K: ChildList + Default> Default for Parallel<K> {
    fn default() -> Self {
        parallel(K::default())
    }
}

impl<C: Context, K: Children<C>> Behavior<C> for Parallel<K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let thresholds = (self.successes.get(), self.failures.get());
        tick_all(&mut self.children, &mut self.stages, thresholds, cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_all(&mut self.children, &mut self.stages, cx);
    }

    fn outline(&self) -> Outline {
        let thresholds = thresholds_text(self.successes.get(), self.failures.get());
        let is_usual = (self.successes.get(), self.failures.get()) == (self.children.count(), 1);
        let outline = Outline::of::<Self>(self.children.outlines());
        if is_usual { outline } else { outline.detailed(thresholds) }
    }
}

pub(crate) fn thresholds_text(successes: impl Display, failures: impl Display) -> String {
    format!("{successes} to succeed, {failures} to fail")
}

/// A [`parallel`] that ends as soon as any child does, with that child's status. Empty, it fails.
pub fn race<K: ChildList>(children: K) -> Race<K> {
    Race { children, stages: Default::default() }
}

/// See [`race`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Race<K: ChildList> {
    pub(crate) children: K,
    pub(crate) stages: K::Slots,
}

impl<C: Context, K: Children<C>> Behavior<C> for Race<K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        tick_all(&mut self.children, &mut self.stages, (1, 1), cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_all(&mut self.children, &mut self.stages, cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(self.children.outlines())
    }
}

#[inline]
fn tick_all<C: Context, K: Children<C>>(
    children: &mut K,
    slots: &mut K::Slots,
    (successes, failures): (usize, usize),
    cx: &mut C,
) -> Status {
    let count = children.count();
    let stages = slots.for_children(count);
    let at = |stage| stages.iter().filter(|slot| slot.get() == stage).count();
    let (mut succeeded, mut failed) = (at(SUCCEEDED), at(FAILED));
    if at(RUNNING) == 0 {
        children.begin_run();
    }
    let verdict = |succeeded, failed| {
        if succeeded >= successes {
            Status::Success
        } else if failed >= failures || count - failed < successes {
            Status::Failure
        } else {
            Status::Running
        }
    };
    for (index, stage) in stages.iter_mut().enumerate() {
        if verdict(succeeded, failed) != Status::Running {
            break;
        }
        if !matches!(stage.get(), SUCCEEDED | FAILED) {
            let status = children.tick_child(index, cx);
            succeeded += usize::from(status == Status::Success);
            failed += usize::from(status == Status::Failure);
            *stage = Index::new(match status {
                Status::Running => RUNNING,
                Status::Success => SUCCEEDED,
                Status::Failure => FAILED,
            });
        }
    }
    let status = verdict(succeeded, failed);
    if status != Status::Running {
        if stages.iter().any(|stage| stage.get() == RUNNING) {
            interrupting(cx, "the other children decided the result");
        }
        halt_all(children, slots, cx);
    }
    status
}

#[inline]
fn halt_all<C, K: Children<C>>(children: &mut K, slots: &mut K::Slots, cx: &mut C) {
    for (index, stage) in slots.for_children(children.count()).iter_mut().enumerate() {
        if core::mem::replace(stage, Index::new(IDLE)).get() == RUNNING {
            children.halt_child(index, cx);
        }
    }
}
