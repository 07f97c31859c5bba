//! Where events go, and how a parent brackets a call to a child.

use alloc::boxed::Box;

use crate::{Behavior, Context, Status, TraceEvent};

/// Receives trace events.
pub trait Tracer {
    /// Takes note of one event.
    fn record(&mut self, event: TraceEvent<'_>);

    /// Whether it has a use for the [`Rejected`](crate::trace::Event::Rejected) events of the plan,
    /// or the lack of one, that it has just been told of. A runner searches again to find those.
    fn wants_rejections(&self) -> bool {
        true
    }
}

impl<T: Tracer + ?Sized> Tracer for &mut T {
    fn record(&mut self, event: TraceEvent<'_>) {
        (**self).record(event);
    }

    fn wants_rejections(&self) -> bool {
        (**self).wants_rejections()
    }
}

impl<T: Tracer + ?Sized> Tracer for Box<T> {
    fn record(&mut self, event: TraceEvent<'_>) {
        (**self).record(event);
    }

    fn wants_rejections(&self) -> bool {
        (**self).wants_rejections()
    }
}

/// What a context may keep as its tracer: a [`Tracer`], an `Option` of one, or `()` for none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tracer",
    note = "implement `Tracer` for it"
)]
pub trait MaybeTracer {
    /// The tracer, if there is one.
    fn as_tracer(&mut self) -> Option<&mut dyn Tracer>;
}

impl<T: Tracer> MaybeTracer for T {
    #[inline]
    fn as_tracer(&mut self) -> Option<&mut dyn Tracer> {
        Some(self)
    }
}

impl<T: Tracer> MaybeTracer for Option<T> {
    #[inline]
    fn as_tracer(&mut self) -> Option<&mut dyn Tracer> {
        self.as_mut()?.as_tracer()
    }
}

impl MaybeTracer for () {
    #[inline]
    fn as_tracer(&mut self) -> Option<&mut dyn Tracer> {
        None
    }
}

/// A parent's call to a child, opened by [`Context::enter_child`] or [`Context::enter_frame`].
/// Ticking or halting closes it.
#[derive(Debug)]
#[must_use = "tick or halt the child, or its `Enter` event is never closed"]
pub struct ChildCall<'a, C>(pub(crate) &'a mut C);

impl<C: Context> ChildCall<'_, C> {
    /// Ticks the child, then traces [`TraceEvent::Exit`].
    #[inline(always)]
    pub fn tick(self, child: &mut (impl Behavior<C> + ?Sized)) -> Status {
        let status = child.tick(self.0);
        self.exit(status)
    }

    /// Like [`tick`](Self::tick), for a child that is not running.
    #[inline(always)]
    pub fn first_tick(self, child: &mut (impl Behavior<C> + ?Sized)) -> Status {
        let status = child.first_tick(self.0);
        self.exit(status)
    }

    #[inline(always)]
    fn exit(self, status: Status) -> Status {
        self.0.trace(TraceEvent::Exit(status));
        status
    }

    /// Halts the child, then traces [`TraceEvent::Halted`].
    #[inline(always)]
    pub fn halt(self, child: &mut (impl Behavior<C> + ?Sized)) {
        child.halt(self.0);
        self.0.trace(TraceEvent::Halted);
    }
}
