//! A context for games that need none of their own.

use core::time::Duration;

use super::{Context, HasClock, HasRng, HasState, HasStateMut, Lends, Rng};
use crate::{Desk, HasDesk, MaybeTracer, Tracer, WorldState};

/// A ready-made context: a state `S`, a clock, random numbers, and optionally an `L` to lend, a
/// desk for actions `A` and a tracer `T`.
///
/// ```
/// use std::time::Duration;
/// use gumption::{HasClock, SimpleContext, WorldState};
///
/// #[derive(WorldState, Clone)]
/// struct Guard { ammo: u8 }
///
/// let mut cx = SimpleContext::new(Guard { ammo: 3 }).seeded(7);
/// cx.advance(Duration::from_millis(16));
/// assert_eq!((cx.state.ammo, cx.now()), (3, Duration::from_millis(16)));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SimpleContext<S, L = (), A = (), T = ()> {
    /// What the agent knows.
    pub state: S,
    /// Game time.
    pub now: Duration,
    /// Where random numbers come from.
    pub rng: Rng,
    /// What it lends, such as a planner.
    pub lent: L,
    /// Where actions are handed to the engine.
    pub desk: Desk<A>,
    /// Where trace events go. A save leaves it out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub tracer: T,
}

impl<S> SimpleContext<S> {
    /// A context at time zero, with the seed zero.
    pub fn new(state: S) -> Self {
        let (now, rng, desk) = Default::default();
        Self { state, now, rng, lent: (), desk, tracer: () }
    }
}

impl<S, L, A, T> SimpleContext<S, L, A, T> {
    /// Seeds its random numbers.
    pub fn seeded(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// Gives it something to lend, such as a planner.
    pub fn lending<New>(self, lent: New) -> SimpleContext<S, New, A, T> {
        let Self { state, now, rng, desk, tracer, .. } = self;
        SimpleContext { state, now, rng, lent, desk, tracer }
    }

    /// Gives it a desk for actions of the type `New`.
    pub fn with_desk<New>(self) -> SimpleContext<S, L, New, T> {
        let Self { state, now, rng, lent, tracer, .. } = self;
        SimpleContext { state, now, rng, lent, desk: Desk::new(), tracer }
    }

    /// Gives it a tracer, or an `Option` of one.
    pub fn traced<New: MaybeTracer>(self, tracer: New) -> SimpleContext<S, L, A, New> {
        let Self { state, now, rng, lent, desk, .. } = self;
        SimpleContext { state, now, rng, lent, desk, tracer }
    }

    /// Moves game time on.
    pub fn advance(&mut self, elapsed: Duration) {
        self.now = self.now.saturating_add(elapsed);
    }
}

impl<S, L, A, T: MaybeTracer> Context for SimpleContext<S, L, A, T> {
    #[inline]
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        self.tracer.as_tracer()
    }
}

impl<S: WorldState, L, A, T> HasState for SimpleContext<S, L, A, T> {
    type State = S;

    #[inline]
    fn state(&self) -> &S {
        &self.state
    }
}

impl<S: WorldState, L, A, T> HasStateMut for SimpleContext<S, L, A, T> {
    #[inline]
    fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }
}

impl<S, L, A, T> HasClock for SimpleContext<S, L, A, T> {
    #[inline]
    fn now(&self) -> Duration {
        self.now
    }
}

impl<S, L, A, T> HasRng for SimpleContext<S, L, A, T> {
    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.rng.next_u64()
    }
}

impl<S, L, A, T> Lends<L> for SimpleContext<S, L, A, T> {
    #[inline]
    fn lend(&mut self) -> &mut L {
        &mut self.lent
    }
}

impl<S, L, A, T> HasDesk for SimpleContext<S, L, A, T> {
    type Action = A;

    #[inline]
    fn desk(&mut self) -> &mut Desk<A> {
        &mut self.desk
    }
}
