//! Game time.

use core::num::NonZeroU64;
use core::time::Duration;

/// A context that tells game time. The library never reads a wall clock.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no clock",
    note = "mark a `Duration` field `#[context(clock)]`, or implement `HasClock`"
)]
pub trait HasClock {
    /// Game time since any fixed moment in the last 584 years.
    fn now(&self) -> Duration;
}

impl HasClock for Duration {
    #[inline]
    fn now(&self) -> Duration {
        *self
    }
}

/// A moment of game time, exact to the nanosecond. An `Option<Deadline>` takes 8 bytes.
///
/// ```
/// use std::time::Duration;
/// use gumption::Deadline;
///
/// let fuse = Deadline::after(Duration::from_secs(10), Duration::from_secs(3));
/// assert!(!fuse.has_passed(Duration::from_secs(12)));
/// assert!(fuse.has_passed(Duration::from_secs(13)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Deadline(
    /// Nanoseconds plus one, which leaves zero free for `None`.
    NonZeroU64,
);

impl Deadline {
    /// The moment `delay` after `now`. A delay of `Duration::MAX` never ends.
    #[inline]
    pub fn after(now: Duration, delay: Duration) -> Self {
        Self(NonZeroU64::MIN.saturating_add(nanos(now)).saturating_add(nanos(delay)))
    }

    /// Whether `now` is this moment or later.
    #[inline]
    pub fn has_passed(self, now: Duration) -> bool {
        nanos(now) >= self.0.get() - 1
    }

    /// How long is left at `now`: zero once it has passed.
    #[inline]
    pub fn remaining(self, now: Duration) -> Duration {
        Duration::from_nanos(self.0.get() - 1).saturating_sub(now)
    }
}

#[inline]
fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
