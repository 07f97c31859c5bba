//! What a behaviour may ask of the game's context. Each node asks only for what it uses.

use core::time::Duration;

use crate::{TraceEvent, Tracer, WorldState};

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

    /// The same, for effects to write to.
    fn state_mut(&mut self) -> &mut Self::State;
}

/// A context that tells game time. The library never reads a wall clock.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no clock",
    note = "mark a `Duration` field `#[context(clock)]`, or implement `HasClock`"
)]
pub trait HasClock {
    /// Game time since any fixed moment.
    fn now(&self) -> Duration;
}

/// A context that draws random numbers. The library has no global generator.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no random numbers",
    note = "mark an `Rng` field `#[context(rng)]`, or implement `HasRng`"
)]
pub trait HasRng {
    /// The next 64 uniformly random bits.
    fn next_u64(&mut self) -> u64;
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
