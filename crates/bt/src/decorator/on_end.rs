//! A hook for a node's end.

use gumption_core::{Behavior, Context, Outline, Status};

use super::child::Child;
use crate::debug::debug_fields;

/// Calls `hook` once for each start of the child, just after it succeeds, fails or is halted.
pub const fn on_end<H, B>(hook: H, child: B) -> OnEnd<H, B> {
    OnEnd { child: Child::new(child), hook }
}

/// See [`on_end`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OnEnd<H, B> {
    child: Child<B>,
    hook: H,
}

debug_fields!(OnEnd<H, B: Debug> { child });

impl<C: Context, H: EndHook<C>, B: Behavior<C>> Behavior<C> for OnEnd<H, B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let status = self.child.tick(cx);
        match status {
            Status::Running => {}
            Status::Success => self.hook.ended(cx, End::Success),
            Status::Failure => self.hook.ended(cx, End::Failure),
        }
        status
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        if self.child.halt(cx) {
            self.hook.ended(cx, End::Halted);
        }
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()])
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum End {
    /// It succeeded.
    Success,
    /// It failed.
    Failure,
    /// It was halted.
    Halted,
}

/// The hook of [`on_end`]: a closure, or a type that can be named and saved.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a hook for the context `{C}`",
    note = "write a closure `|cx: &mut {C}, end: End| ..`, or implement `EndHook<{C}>`"
)]
pub trait EndHook<C> {
    /// Takes note of an end.
    fn ended(&mut self, cx: &mut C, end: End);
}

impl<C, F: FnMut(&mut C, End)> EndHook<C> for F {
    #[inline]
    fn ended(&mut self, cx: &mut C, end: End) {
        self(cx, end);
    }
}
