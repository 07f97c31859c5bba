//! A decorator's child, for one that may run while its child does not.

use gumption_core::{Behavior, Context, Outline, Status};

use crate::children::call::{Runs, interrupting};

/// Knows whether it is running, so that a halt reaches it only then.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Child<B> {
    behavior: B,
    running: bool,
}

impl<B> Child<B> {
    pub(super) const fn new(behavior: B) -> Self {
        Self { behavior, running: false }
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.running
    }

    /// For a parent that keeps track of it instead.
    #[inline]
    pub(super) fn untracked(&mut self) -> &mut B {
        &mut self.behavior
    }

    #[inline]
    pub(super) fn tick<C: Context>(&mut self, cx: &mut C) -> Status
    where
        B: Behavior<C>,
    {
        let status = Runs::tick(0, None, &mut self.behavior, cx);
        self.running = status == Status::Running;
        status
    }

    pub(super) fn outline<C>(&self) -> Outline
    where
        B: Behavior<C>,
    {
        self.behavior.outline()
    }

    /// Halts it if it is running, and tells the tracer why.
    #[inline]
    pub(super) fn interrupt<C: Context>(&mut self, reason: &str, cx: &mut C)
    where
        B: Behavior<C>,
    {
        if self.running {
            interrupting(cx, reason);
        }
        self.halt(cx);
    }

    /// Returns whether it was running.
    #[inline]
    pub(super) fn halt<C: Context>(&mut self, cx: &mut C) -> bool
    where
        B: Behavior<C>,
    {
        let was_running = core::mem::take(&mut self.running);
        if was_running {
            Runs::halt(0, None, &mut self.behavior, cx);
        }
        was_running
    }
}
