//! What a behaviour may ask of the game's context. Each node asks only for what it uses.

mod clock;
mod random;
mod simple;

use core::fmt::Display;

pub use clock::{Deadline, HasClock};
pub use random::{HasRng, Rng};
pub use simple::SimpleContext;

use crate::{ChildCall, Label, TraceEvent, Tracer, WorldState};

/// The game's own type that behaviours are ticked with. It may borrow from the engine for a frame.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a context",
    note = "add `#[derive(Context)]` to it, or write `impl Context for {Self} {{}}`"
)]
pub trait Context {
    /// Where trace events go. With the default, tracing compiles to nothing.
    #[inline]
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        None
    }

    /// Hands an event to the [`tracer`](Self::tracer), if there is one.
    #[inline]
    fn trace(&mut self, event: TraceEvent<'_>) {
        if let Some(tracer) = self.tracer() {
            tracer.record(event);
        }
    }

    /// How a parent calls a child, so that the call shows in a trace:
    /// `cx.enter_child(0, label).tick(&mut child)`, or `.halt(&mut child)`.
    #[inline(always)]
    fn enter_child(&mut self, index: usize, label: Label<'_>) -> ChildCall<'_, Self>
    where
        Self: Sized,
    {
        self.trace(TraceEvent::Enter { index, label });
        ChildCall(self)
    }

    /// How a game calls an agent's root behaviour, so that a trace knows whose turn it is:
    /// `cx.enter_frame(frame, "guard 3").tick(&mut brain)`, or `.halt(&mut brain)`.
    #[inline(always)]
    fn enter_frame(&mut self, number: u64, agent: impl Display) -> ChildCall<'_, Self>
    where
        Self: Sized,
    {
        let agent = Label::Value(&format_args!("{agent}"));
        self.trace(TraceEvent::Frame { number, agent });
        self.enter_child(0, agent)
    }
}

impl Context for () {}

/// A context that holds the agent's world state.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no world state",
    note = "mark a field `#[context(state)]`, or implement `HasState`"
)]
pub trait HasState {
    /// The state's type.
    type State: WorldState;

    /// What the agent knows now.
    fn state(&self) -> &Self::State;
}

/// A context whose world state can be written, as a plan's effects need.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no world state that can be written",
    note = "mark an owned or `&mut` field `#[context(state)]`, or implement `HasStateMut`"
)]
pub trait HasStateMut: HasState {
    /// The state, for effects to write to.
    fn state_mut(&mut self) -> &mut Self::State;
}

/// A context that lends out a `T`, such as the planner that a runner searches with.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no `{T}` to lend",
    note = "mark a field of that type `#[context(lend)]`, or implement `Lends<{T}>`"
)]
pub trait Lends<T> {
    /// The thing lent.
    fn lend(&mut self) -> &mut T;
}
