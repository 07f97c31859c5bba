//! Runs a reasoner's choices as a behaviour.

mod memory;
pub(crate) mod mind;
mod progress;
mod report;

use alloc::vec::Vec;
use core::time::Duration;

use gumption_core::{
    Behavior, Context, Deadline, HasClock, Label, Outline, Start, Status, TraceEvent,
};

use crate::action::Chosen;
use crate::scoring::election::Standing;
use crate::{Action, OptionInfo};
use memory::Memory;
pub use mind::Mind;
use mind::{Bias, Thinks, Verdict};
use progress::{Progress, Underway, label};
use report::{Scores, trace_interruption, trace_scores, traced_name};

/// When a [`Decider`] scores its options again while an action runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rethink {
    /// On every tick.
    #[default]
    EveryTick,
    /// When so much game time has passed since it last did.
    Every(Duration),
    /// Never: each action runs to its end.
    WhenDone,
}

/// A behaviour that does whatever the reasoner `M` scores best, by starting a `D` from it.
///
/// It succeeds when an action does. When one fails it goes on to the next best, and it fails when
/// no option is left. It halts the old action before it starts a new one.
///
/// ```
/// use std::time::Duration;
/// use gumption::prelude::*;
/// use gumption::utility::{Decider, Rethink};
/// use gumption::{HandOff, Notice, SimpleContext};
///
/// #[derive(Reasoner, Clone, Debug, PartialEq)]
/// #[reasoner(state = f32, default = Work)]
/// enum Want {
///     #[consider(SumOfChildren, |hunger| *hunger)]
///     Eat,
///     #[consider(FixedScore { score: 0.5 })]
///     Work,
/// }
///
/// let mut mind = Decider::<Want>::new()
///     .rethink(Rethink::Every(Duration::from_millis(250)))
///     .bonus(0.1)
///     .doing::<HandOff<Want>>();
/// let mut cx = SimpleContext::new(0.8).with_desk();
/// mind.tick(&mut cx);
/// assert!(matches!(cx.desk.next_notice(), Some(Notice::Started(_, Want::Eat))));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "M::Action: serde::Serialize, D: serde::Serialize",
        deserialize = "M::Action: serde::Deserialize<'de>, D: serde::Deserialize<'de>"
    ))
)]
pub struct Decider<M: Mind, D = <M as Mind>::Action> {
    commitment: Commitment,
    memory: Memory<M::Action>,
    running: Option<Running<M::Action, D>>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Commitment {
    rethink: Rethink,
    bonus: f32,
    min_run: Duration,
    retry_after: Duration,
}

impl Commitment {
    /// When to think next, if not on the next tick.
    #[inline]
    fn next_thought(&self, now: Duration, at_least: Duration) -> Option<Deadline> {
        let wait = match self.rethink {
            Rethink::EveryTick => at_least,
            Rethink::Every(interval) => interval.max(at_least),
            Rethink::WhenDone => Duration::MAX,
        };
        (!wait.is_zero()).then(|| Deadline::after(now, wait))
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Running<A: Clone + 'static, D> {
    option: usize,
    /// Its own copy, as a reload may replace the script's.
    action: Action<A>,
    progress: Progress<D>,
    next_thought: Option<Deadline>,
}

impl<M: Mind> Decider<M> {
    /// A decider that rethinks on every tick, and whose choices are themselves behaviours.
    pub const fn new() -> Self {
        Self::idle()
    }

    /// Makes each choice start a `D`. Call it before the first tick.
    pub fn doing<D>(self) -> Decider<M, D> {
        Decider { commitment: self.commitment, memory: self.memory, running: None }
    }
}

impl<M: Mind, D> Default for Decider<M, D> {
    fn default() -> Self {
        Self::idle()
    }
}

impl<M: Mind, D> Decider<M, D> {
    const fn idle() -> Self {
        let commitment = Commitment {
            rethink: Rethink::EveryTick,
            bonus: 0.0,
            min_run: Duration::ZERO,
            retry_after: Duration::from_secs(1),
        };
        Self { commitment, memory: Memory::new(), running: None }
    }

    /// Sets when it scores the options again while an action runs.
    #[must_use]
    pub fn rethink(mut self, rethink: Rethink) -> Self {
        self.commitment.rethink = rethink;
        self
    }

    /// Makes the running choice's score better by `bonus`. Where higher is better, 0 stays 0.
    #[must_use]
    pub fn bonus(mut self, bonus: f32) -> Self {
        self.commitment.bonus = bonus;
        self
    }

    /// Lets no other option interrupt an action until it has run for `time`.
    #[must_use]
    pub fn min_run(mut self, time: Duration) -> Self {
        self.commitment.min_run = time;
        self
    }

    /// Once an option with this action ends, bars all such options for `time`, whatever their
    /// targets. A loaded script's actions are compared with `==`.
    #[must_use]
    pub fn cooldown(mut self, action: M::Action, time: Duration) -> Self {
        self.memory.set_cooldown::<M>(action, time);
        self
    }

    /// Sets how soon a choice that failed may interrupt its fallback: by default after a second.
    /// The wait doubles each time it fails again, up to 64 times `time`.
    #[must_use]
    pub fn retry_after(mut self, time: Duration) -> Self {
        self.commitment.retry_after = time;
        self
    }

    /// What it is running, as it was when it was chosen.
    pub fn running(&self) -> Option<&Action<M::Action>> {
        self.running.as_ref().map(|running| &running.action)
    }
}

impl<C, M, D> Behavior<C> for Decider<M, D>
where
    C: Context + HasClock,
    M: Thinks<C>,
    D: Behavior<C> + Start<M::Action, C>,
{
    fn tick(&mut self, cx: &mut C) -> Status {
        let now = cx.now();
        if self.running.as_mut().is_some_and(|running| !running.is_still_in::<M>(M::script(cx))) {
            cx.trace(TraceEvent::Interrupting(Label::Name(
                "the reloaded script has no such action",
            )));
            self.stop(cx);
        }
        let next_thought = self.running.as_ref().and_then(|running| running.next_thought);
        if next_thought.is_none_or(|next| next.has_passed(now)) {
            self.think(cx, now);
        }
        let Some(running) = &mut self.running else {
            self.memory.forget_failures();
            return Status::Failure;
        };
        let name = traced_name::<C, M>(cx, running.option);
        let label = name.as_deref().map_or_else(|| label(&running.action), Label::Name);
        let mut underway = Underway(&running.action, &mut running.progress);
        let status = cx.enter_child(running.option, label).tick(&mut underway);
        let Some(ended) = self.running.take_if(|_| status != Status::Running) else {
            return Status::Running;
        };
        self.memory.cool::<M>(&ended.action, now);
        if status == Status::Success {
            self.memory.forget_failures();
            return Status::Success;
        }
        self.memory.fail::<M>(ended.action, now, self.commitment.retry_after);
        Status::Running
    }

    fn halt(&mut self, cx: &mut C) {
        self.stop(cx);
        self.memory.forget_failures();
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(M::KNOWN_OPTIONS.iter().map(OptionInfo::outline))
    }
}

impl<M: Mind, D> Decider<M, D> {
    #[inline]
    fn think<C: Context + HasClock>(&mut self, cx: &mut C, now: Duration)
    where
        M: Thinks<C>,
        D: Behavior<C> + Start<M::Action, C>,
    {
        if self.running.is_some() {
            self.memory.forget_stale_failures(now);
        }
        let scores = cx.tracer().map(|_| Vec::new());
        let mut view = View { decider: self, now, scores };
        let verdict = M::choose(cx, &mut view);
        if let Some(scores) = view.scores {
            trace_scores::<C, M>(cx, scores);
            if self.running.is_some() {
                trace_interruption::<C, M>(cx, verdict.as_ref());
            }
        }
        let commitment = self.commitment;
        if let (Some(Verdict::Keep), Some(running)) = (&verdict, &mut self.running) {
            running.next_thought = commitment.next_thought(now, Duration::ZERO);
            return;
        }
        self.stop(cx);
        if let Some(Verdict::Switch(option, action)) = verdict {
            let next_thought = commitment.next_thought(now, commitment.min_run);
            self.running = Some(Running { option, action, progress: Progress::Due, next_thought });
        }
    }

    fn stop<C: Context + HasClock>(&mut self, cx: &mut C)
    where
        M: Thinks<C>,
        D: Behavior<C> + Start<M::Action, C>,
    {
        let Some(Running { option, action, mut progress, .. }) = self.running.take() else {
            return;
        };
        let name = traced_name::<C, M>(cx, option);
        let label = name.as_deref().map_or_else(|| label(&action), Label::Name);
        cx.enter_child(option, label).halt(&mut Underway(&action, &mut progress));
        self.memory.cool::<M>(&action, cx.now());
    }
}

impl<A: Clone + core::fmt::Debug, D> Running<A, D> {
    /// Follows its action to wherever a reload has moved it in the script.
    #[inline]
    fn is_still_in<M: Mind<Action = A>>(&mut self, script: &[Action<A>]) -> bool {
        let is_it =
            |action: &Action<A>| Chosen::<A>::matches(&action, &self.action, M::is_same_choice);
        if script.is_empty() || script.get(self.option).is_some_and(is_it) {
            return true;
        }
        let moved = script.iter().position(is_it);
        // Past the end there is no name, so a trace of the halt names the action instead.
        self.option = moved.unwrap_or(script.len());
        moved.is_some()
    }
}

/// A decider during one decision.
struct View<'a, M: Mind, D> {
    decider: &'a Decider<M, D>,
    now: Duration,
    /// Kept for a tracer, which cannot be reached while the context lends its state.
    scores: Option<Scores<M::Action>>,
}

impl<M: Mind, D> Bias<M::Action> for View<'_, M, D> {
    #[inline(always)]
    fn standing(&mut self, option: usize, choice: &impl Chosen<M::Action>, score: f32) -> Standing {
        let Decider { memory, running, .. } = self.decider;
        let is_running = running.as_ref().is_some_and(|running| running.option == option);
        // Only this much is worth a copy for each option of a large reasoner.
        if !is_running && memory.is_empty() && self.scores.is_none() {
            return Standing::Fresh;
        }
        self.judge_and_note(option, choice, score)
    }
}

impl<M: Mind, D> View<'_, M, D> {
    #[inline]
    fn judge_and_note(
        &mut self,
        option: usize,
        choice: &impl Chosen<M::Action>,
        score: f32,
    ) -> Standing {
        let standing = self.judge(option, choice);
        if let Some(scores) = &mut self.scores {
            scores.push((option, choice.to_action(), score, standing));
        }
        standing
    }

    #[inline(always)]
    fn judge(&self, option: usize, choice: &impl Chosen<M::Action>) -> Standing {
        let Decider { commitment, memory, running } = self.decider;
        let same_option = running.as_ref().filter(|running| running.option == option);
        if same_option.is_some_and(|running| choice.matches(&running.action, M::is_same_choice)) {
            return Standing::Running { bonus: commitment.bonus };
        }
        // Retries wait until a fallback is running, so that every option gets its turn first.
        let retry_time = running.as_ref().map(|_| self.now);
        let is_barred = !memory.is_empty()
            && (memory.has_failed::<M>(choice, retry_time)
                || (same_option.is_none() && memory.is_cooling::<M>(choice, self.now)));
        if is_barred { Standing::Barred } else { Standing::Fresh }
    }
}
