//! What Gumption's three systems share: the [`WorldState`] they read, the [`Behavior`] they run
//! as, the [`Context`] they run in, and the [`TraceEvent`]s they report.
//!
//! Depend on the `gumption` crate, which re-exports all of this along with the derives.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action;
mod behavior;
mod context;
mod outline;
#[cfg(feature = "serde")]
mod save;
mod state;
mod status;
pub mod trace;

pub use action::{
    AsyncAction, Awaited, Callback, Desk, HandOff, Handle, HasDesk, Launch, Notice, Then, Ticket,
    awaited, callback, hand_off,
};
pub use behavior::{Behavior, Condition, Start};
pub use context::{
    Context, Deadline, HasClock, HasRng, HasState, HasStateMut, Lends, Rng, SimpleContext,
};
pub use outline::Outline;
#[cfg(feature = "serde")]
pub use save::{Save, SaveError};
pub use state::{Change, Field, Number, WorldState, changes};
pub use status::{Outcome, Status};
pub use trace::event::TraceEvent;
pub use trace::label::Label;
pub use trace::tracer::{ChildCall, MaybeTracer, Tracer};

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::behavior::{call_condition, call_halt, call_tick};
    pub use crate::state::tiers;
    pub use crate::{Behavior, Condition, Label, MaybeTracer, Outline, Status, Tracer};
    pub use crate::{Context, Desk, HasClock, HasDesk, HasRng, HasState, HasStateMut, Lends};
    pub use crate::{Field, Number, WorldState};
}
