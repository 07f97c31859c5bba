//! Decorators that time one run.

use core::time::Duration;

use gumption_core::{Behavior, Context, Deadline, HasClock, Outline, Status};

use super::child::Child;
use crate::{Wait, wait};

/// Halts the child and fails, on the first tick at least `limit` after its start.
pub const fn timeout<B>(limit: Duration, child: B) -> Timeout<B> {
    Timeout { child: Child::new(child), timer: wait(limit) }
}

/// See [`timeout`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timeout<B> {
    child: Child<B>,
    timer: Wait,
}

impl<C: Context + HasClock, B: Behavior<C>> Behavior<C> for Timeout<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let status = match self.timer.tick(cx) {
            Status::Running => self.child.tick(cx),
            _ => {
                self.child.interrupt("it timed out", cx);
                Status::Failure
            }
        };
        if status != Status::Running {
            self.halt(cx);
        }
        status
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
        self.timer.halt(cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()])
            .detailed(format_args!("{:?}", self.timer.duration))
    }
}

/// Waits for `pause`, then runs the child.
pub const fn delay<B>(pause: Duration, child: B) -> Delay<B> {
    Delay { child: Child::new(child), timer: wait(pause) }
}

/// See [`delay`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Delay<B> {
    child: Child<B>,
    timer: Wait,
}

impl<C: Context + HasClock, B: Behavior<C>> Behavior<C> for Delay<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if !self.child.is_running() && self.timer.tick(cx) == Status::Running {
            return Status::Running;
        }
        self.child.tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
        self.timer.halt(cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()])
            .detailed(format_args!("{:?}", self.timer.duration))
    }
}

/// Runs the child again `pause` after each of its ends, and never ends itself. Put it at the root of
/// a tree, with [`on_end`](crate::on_end) inside it to learn each result.
pub const fn restart_after<B>(pause: Duration, child: B) -> RestartAfter<B> {
    RestartAfter { child: Child::new(child), pause, restart: None }
}

/// See [`restart_after`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RestartAfter<B> {
    child: Child<B>,
    pause: Duration,
    restart: Option<Deadline>,
}

impl<C: Context + HasClock, B: Behavior<C>> Behavior<C> for RestartAfter<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if self.restart.is_none_or(|restart| restart.has_passed(cx.now())) {
            let ended = self.child.tick(cx) != Status::Running;
            self.restart = ended.then(|| Deadline::after(cx.now(), self.pause));
        }
        Status::Running
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
        self.restart = None;
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()]).detailed(format_args!("{:?}", self.pause))
    }
}
