//! Doing: the one trait that trees, plan runners and deciders all implement.

use alloc::boxed::Box;

use crate::{Label, Outline, Status};

/// Something an agent does, a tick at a time, in the game's context `C`.
///
/// Every start gets exactly one end: `tick` returns `Success` or `Failure`, or `halt` is called.
/// After either, the next tick starts afresh.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a behaviour for the context `{C}`",
    label = "cannot be ticked with `{C}`",
    note = "implement `Behavior<{C}>` for it, or derive `Behavior`"
)]
pub trait Behavior<C> {
    /// Does a bounded amount of work.
    fn tick(&mut self, cx: &mut C) -> Status;

    /// Stops a behaviour whose last tick returned [`Status::Running`].
    #[inline]
    fn halt(&mut self, cx: &mut C) {
        let _ = cx;
    }

    /// A [`tick`](Self::tick), by a parent that knows it is not running. Optional: a composite
    /// saves time here by not looking for its place.
    #[inline]
    fn first_tick(&mut self, cx: &mut C) -> Status {
        self.tick(cx)
    }

    /// Whether every value of the type finishes in one tick, as a condition does. Optional: a parent
    /// saves time by never looking to resume it.
    #[inline]
    fn is_instant(&self) -> bool {
        false
    }

    /// What a trace calls it when its parent has no name for it. By default, its type.
    #[inline]
    fn trace_label(&self) -> Label<'_> {
        Label::Type(core::any::type_name::<Self>())
    }

    /// What it is made of, for coverage and diagrams. A parent lists its children's outlines.
    fn outline(&self) -> Outline {
        Outline::of::<Self>([]).labelled(self.trace_label())
    }
}

impl<C, B: Behavior<C> + ?Sized> Behavior<C> for Box<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        (**self).tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        (**self).halt(cx);
    }

    #[inline]
    fn first_tick(&mut self, cx: &mut C) -> Status {
        (**self).first_tick(cx)
    }

    #[inline]
    fn trace_label(&self) -> Label<'_> {
        (**self).trace_label()
    }

    fn outline(&self) -> Outline {
        (**self).outline()
    }
}

/// A test that only reads the context: a closure, or a type with `#[behavior(condition = ..)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition on the context `{C}`",
    note = "write a closure `|cx: &{C}| ..`, or derive `Behavior` with `#[behavior(condition = ..)]`"
)]
pub trait Condition<C> {
    /// Whether it is true now.
    fn holds(&self, cx: &C) -> bool;
}

impl<C, F: Fn(&C) -> bool> Condition<C> for F {
    #[inline]
    fn holds(&self, cx: &C) -> bool {
        self(cx)
    }
}

/// Turns a decision (a plan's step, a reasoner's option) into the behaviour that carries it out.
///
/// `From<Choice>` is enough where the context is not needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be started from a `{Choice}`",
    note = "implement `From<{Choice}>` or `Start<{Choice}, {C}>` for `{Self}`"
)]
pub trait Start<Choice, C> {
    /// Makes the behaviour. Its first tick follows at once.
    fn start(choice: Choice, cx: &mut C) -> Self;
}

impl<Choice, C, B: From<Choice>> Start<Choice, C> for B {
    #[inline]
    fn start(choice: Choice, _: &mut C) -> Self {
        choice.into()
    }
}

// A closure in an attribute learns its parameter's type by passing through one of these.

#[doc(hidden)]
#[inline(always)]
pub fn call_condition<C>(cx: &C, condition: impl FnOnce(&C) -> bool) -> bool {
    condition(cx)
}

#[doc(hidden)]
#[inline(always)]
pub fn call_tick<C, R: Into<Status>>(cx: &mut C, tick: impl FnOnce(&mut C) -> R) -> Status {
    tick(cx).into()
}

#[doc(hidden)]
#[inline(always)]
pub fn call_halt<C>(cx: &mut C, halt: impl FnOnce(&mut C)) {
    halt(cx);
}
