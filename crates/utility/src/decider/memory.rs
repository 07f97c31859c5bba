//! What a decider holds against options: cooldowns and failures.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::time::Duration;

use gumption_core::Deadline;

use super::Mind;
use crate::Action;
use crate::action::Chosen;

/// The wait before a retry doubles so many times at most.
const MAX_DOUBLINGS: u8 = 6;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory<A: Clone + 'static> {
    cooldowns: Vec<Cooldown<A>>,
    failures: Vec<Failure<A>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Cooldown<A> {
    action: A,
    length: Duration,
    ends: Option<Deadline>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Failure<A: Clone + 'static> {
    action: Action<A>,
    /// How often it has failed again.
    repeats: u8,
    retry: Deadline,
    /// When it is old enough to forget.
    stale: Deadline,
}

impl<A: Clone + Debug> Memory<A> {
    pub(super) const fn new() -> Self {
        Self { cooldowns: Vec::new(), failures: Vec::new() }
    }

    pub(super) fn set_cooldown<M: Mind<Action = A>>(&mut self, action: A, length: Duration) {
        self.cooldowns.retain(|cooldown| !M::is_same_kind(&cooldown.action, &action));
        self.cooldowns.push(Cooldown { action, length, ends: None });
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.cooldowns.is_empty() && self.failures.is_empty()
    }

    pub(super) fn is_cooling<M: Mind<Action = A>>(
        &self,
        choice: &impl Chosen<A>,
        now: Duration,
    ) -> bool {
        self.cooldowns.iter().any(|cooldown| {
            cooldown.ends.is_some_and(|ends| !ends.has_passed(now))
                && choice.includes(|action| M::is_same_kind(action, &cooldown.action))
        })
    }

    /// Whether `choice` has failed, and is not due a retry by `now`. With no time, none is due.
    pub(super) fn has_failed<M: Mind<Action = A>>(
        &self,
        choice: &impl Chosen<A>,
        now: Option<Duration>,
    ) -> bool {
        self.failures.iter().any(|failure| {
            choice.matches(&failure.action, M::is_same_choice)
                && now.is_none_or(|now| !failure.retry.has_passed(now))
        })
    }

    /// Starts the cooldowns of an action that has ended.
    #[inline]
    pub(super) fn cool<M: Mind<Action = A>>(&mut self, ended: &Action<A>, now: Duration) {
        for cooldown in &mut self.cooldowns {
            if Chosen::<A>::includes(&ended, |action| M::is_same_kind(action, &cooldown.action)) {
                cooldown.ends = Some(Deadline::after(now, cooldown.length));
            }
        }
    }

    /// The wait doubles with each failure, so that retries cannot keep a long fallback from ending.
    pub(super) fn fail<M: Mind<Action = A>>(
        &mut self,
        action: Action<A>,
        now: Duration,
        wait: Duration,
    ) {
        let is_repeat =
            |old: &mut Failure<A>| Chosen::<A>::matches(&&action, &old.action, M::is_same_choice);
        let earlier = self.failures.extract_if(.., is_repeat).last();
        let repeats = earlier.map_or(0, |earlier| earlier.repeats.min(MAX_DOUBLINGS - 1) + 1);
        let after = |doublings: u8| Deadline::after(now, wait.saturating_mul(1 << doublings));
        let (retry, stale) = (after(repeats), after(MAX_DOUBLINGS + 1));
        self.failures.push(Failure { action, repeats, retry, stale });
    }

    /// Keeps the list short under an action that never ends.
    #[inline]
    pub(super) fn forget_stale_failures(&mut self, now: Duration) {
        self.failures.retain(|failure| !failure.stale.has_passed(now));
    }

    #[inline]
    pub(super) fn forget_failures(&mut self) {
        self.failures.clear();
    }
}
