//! Decorators that limit how often a child runs. Their memory outlasts a run and a halt.

use core::time::Duration;

use gumption_core::{Behavior, Context, Deadline, HasClock, Outline, Status};

use super::child::Child;

/// After the child ends, by success, failure or a halt, fails without ticking it for `rest`.
pub const fn cooldown<B>(rest: Duration, child: B) -> Cooldown<B> {
    Cooldown { child: Child::new(child), rest, ready: None }
}

/// See [`cooldown`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cooldown<B> {
    child: Child<B>,
    rest: Duration,
    ready: Option<Deadline>,
}

impl<C: Context + HasClock, B: Behavior<C>> Behavior<C> for Cooldown<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if self.ready.is_some_and(|ready| !ready.has_passed(cx.now())) {
            return Status::Failure;
        }
        let status = self.child.tick(cx);
        self.ready = status.outcome().map(|_| Deadline::after(cx.now(), self.rest));
        status
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        if self.child.halt(cx) {
            self.ready = Some(Deadline::after(cx.now(), self.rest));
        }
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()]).detailed(format_args!("{:?}", self.rest))
    }
}

/// Lets the child start `runs` times in all. After that it fails without ticking it.
pub const fn run_limit<B>(runs: u32, child: B) -> RunLimit<B> {
    RunLimit { child: Child::new(child), runs_left: runs }
}

/// See [`run_limit`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RunLimit<B> {
    child: Child<B>,
    runs_left: u32,
}

impl<C: Context, B: Behavior<C>> Behavior<C> for RunLimit<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if !self.child.is_running() {
            let Some(left) = self.runs_left.checked_sub(1) else { return Status::Failure };
            self.runs_left = left;
        }
        self.child.tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()]).detailed(self.runs_left)
    }
}

/// Ticks the child at most once each `interval`, across runs too, and is running in between.
pub const fn every<B>(interval: Duration, child: B) -> Every<B> {
    Every { child: Child::new(child), interval, due: None }
}

/// See [`every`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Every<B> {
    child: Child<B>,
    interval: Duration,
    due: Option<Deadline>,
}

impl<C: Context + HasClock, B: Behavior<C>> Behavior<C> for Every<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if self.due.is_some_and(|due| !due.has_passed(cx.now())) {
            return Status::Running;
        }
        self.due = Some(Deadline::after(cx.now(), self.interval));
        self.child.tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()]).detailed(format_args!("{:?}", self.interval))
    }
}
