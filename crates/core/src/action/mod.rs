//! Actions whose work ends outside the tick.

mod awaited;
mod callback;
mod desk;
mod hand_off;
mod jobs;

pub use awaited::{AsyncAction, Awaited, Then, awaited};
pub use callback::{Callback, Handle, Launch, callback};
pub use desk::{Desk, HasDesk, Notice, Ticket};
pub use hand_off::{HandOff, hand_off};

/// A tie to outside work, which only one value can hold. A clone or a save has none, so it begins
/// the work again.
struct Tie<T>(Option<T>);

impl<T> Default for Tie<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Tie<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<T> core::fmt::Debug for Tie<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(if self.0.is_some() { "Waiting" } else { "Idle" })
    }
}
