//! Decorators that run a child again. Each ticks it at most once a tick, so none can hang a frame.

use gumption_core::{Behavior, Context, Outline, Status};

use super::child::Child;

macro_rules! counted {
    ($(#[$doc:meta])* $make:ident, $node:ident, again after $again:ident) => {
        $(#[$doc])*
        pub const fn $make<B>(times: u32, child: B) -> $node<B> {
            $node { child: Child::new(child), times, done: 0 }
        }

        #[doc = concat!("See [`", stringify!($make), "`].")]
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $node<B> {
            child: Child<B>,
            times: u32,
            done: u32,
        }

        impl<C: Context, B: Behavior<C>> Behavior<C> for $node<B> {
            #[inline]
            fn tick(&mut self, cx: &mut C) -> Status {
                let status = if self.times == 0 { Status::$again } else { self.child.tick(cx) };
                if status == Status::$again && self.done < self.times.saturating_sub(1) {
                    self.done += 1;
                    return Status::Running;
                }
                if status != Status::Running {
                    self.done = 0;
                }
                status
            }

            #[inline]
            fn halt(&mut self, cx: &mut C) {
                self.child.halt(cx);
                self.done = 0;
            }

            fn outline(&self) -> Outline {
                Outline::of::<Self>([self.child.outline()]).detailed(self.times)
            }
        }
    };
}

counted! {
    /// Succeeds once the child has succeeded `times` times. Fails as soon as the child does.
    repeat, Repeat, again after Success
}

counted! {
    /// Fails once the child has failed `times` times. Succeeds as soon as the child does.
    retry, Retry, again after Failure
}

macro_rules! until {
    ($(#[$doc:meta])* $make:ident, $node:ident, $awaited:expr) => {
        $(#[$doc])*
        pub const fn $make<B>(child: B) -> $node<B> {
            $node(Child::new(child))
        }

        #[doc = concat!("See [`", stringify!($make), "`].")]
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $node<B>(Child<B>);

        impl<C: Context, B: Behavior<C>> Behavior<C> for $node<B> {
            #[inline]
            fn tick(&mut self, cx: &mut C) -> Status {
                if Some(self.0.tick(cx)) == $awaited { Status::Success } else { Status::Running }
            }

            #[inline]
            fn halt(&mut self, cx: &mut C) {
                self.0.halt(cx);
            }

            fn outline(&self) -> Outline {
                Outline::of::<Self>([self.0.outline()])
            }
        }
    };
}

until! {
    /// Runs the child again and again until it succeeds, and then succeeds.
    until_success, UntilSuccess, Some(Status::Success)
}

until! {
    /// Runs the child again and again until it fails, and then succeeds.
    until_failure, UntilFailure, Some(Status::Failure)
}

until! {
    /// Runs the child again and again, however it ends.
    repeat_forever, RepeatForever, None
}
