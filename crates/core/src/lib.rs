//! What Gumption's three systems share: the [`WorldState`] they read, the [`Behavior`] they run
//! as, the [`Context`] they run in, and the [`TraceEvent`]s they report.
//!
//! Depend on the `gumption` crate, which re-exports all of this along with the derives.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod behavior;
mod context;
mod state;
mod trace;

pub use behavior::{Behavior, Outcome, Start, Status};
pub use context::{Context, HasClock, HasRng, HasState, Lends};
pub use state::{Change, Field, Number, WorldState, changes};
pub use trace::{Label, TraceEvent, Tracer};

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::state::tiers;
    pub use crate::{Field, Number, WorldState};
}
