//! One vocabulary in which trees, runners and deciders say what they do.

use alloc::boxed::Box;
use core::fmt;

use crate::{Behavior, Context, Status};

/// Receives trace events.
pub trait Tracer {
    /// Takes note of one event.
    fn record(&mut self, event: TraceEvent<'_>);
}

impl<T: Tracer + ?Sized> Tracer for &mut T {
    fn record(&mut self, event: TraceEvent<'_>) {
        (**self).record(event);
    }
}

impl<T: Tracer + ?Sized> Tracer for Box<T> {
    fn record(&mut self, event: TraceEvent<'_>) {
        (**self).record(event);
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

/// A parent's call to a child, opened by [`Context::enter_child`]. Ticking or halting closes it.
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

/// Something that happened during a tick or a halt.
///
/// A parent brackets each call to a child with `Enter` and then `Exit` or `Halted`, so a tracer
/// that keeps a stack knows where every other event comes from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TraceEvent<'a> {
    /// A child is about to be ticked or halted.
    Enter {
        /// Its place among its parent's children, steps or options.
        index: usize,
        /// What it is called.
        label: Label<'a>,
    },
    /// The child last entered was ticked.
    Exit(Status),
    /// The child last entered was halted.
    Halted,
    /// A decider scored an option.
    Scored {
        /// The option, with its target.
        option: Label<'a>,
        /// Its score.
        score: f32,
    },
}

/// What a node, step or option is called. It is formatted only if a tracer asks.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    /// A name from the source or from a file.
    Name(&'a str),
    /// A value, such as `GoTo { to: Depot }`.
    Value(&'a dyn fmt::Debug),
    /// A type's full name. It is shown without its path and parameters.
    Type(&'a str),
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Value(value) => write!(f, "{value:?}"),
            Self::Type(name) => {
                let path = name.split_once('<').map_or(*name, |(path, _)| path);
                f.write_str(path.rsplit_once("::").map_or(path, |(_, last)| last))
            }
        }
    }
}
