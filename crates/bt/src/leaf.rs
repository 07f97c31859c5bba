//! Nodes with no children.

use core::time::Duration;

use gumption_core::{Behavior, Condition, Deadline, HasClock, Outline, Status};

use crate::debug::debug_fields;

/// Succeeds if `test` holds, and fails if not.
pub const fn condition<P>(test: P) -> Check<P> {
    Check(test)
}

/// See [`condition`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Check<P>(P);

debug_fields!(Check<P> {});

impl<C, P: Condition<C>> Behavior<C> for Check<P> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        self.0.holds(cx).into()
    }

    #[inline]
    fn is_instant(&self) -> bool {
        true
    }
}

/// Calls `act` every tick. It returns a `Status`, a `bool`, a `Result`, or `()` for success.
///
/// To clean up after a halt, wrap it in [`on_end`](crate::on_end).
pub const fn action<F>(act: F) -> Action<F> {
    Action(act)
}

/// See [`action`].
#[derive(Clone)]
pub struct Action<F>(F);

debug_fields!(Action<F> {});

impl<C, R: Into<Status>, F: FnMut(&mut C) -> R> Behavior<C> for Action<F> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        self.0(cx).into()
    }
}

/// Makes a new behaviour from the context at each start, runs it, and drops it at its end:
/// `deferred(|npc: &mut Npc| hand_off(WalkTo(npc.target)))`.
pub const fn deferred<F, B>(make: F) -> Deferred<F, B> {
    Deferred { make, running: None }
}

/// See [`deferred`].
#[derive(Clone)]
pub struct Deferred<F, B> {
    make: F,
    running: Option<B>,
}

debug_fields!(Deferred<F, B: Debug> { running });

impl<C, F: FnMut(&mut C) -> B, B: Behavior<C>> Behavior<C> for Deferred<F, B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let status = self.running.get_or_insert_with(|| (self.make)(cx)).tick(cx);
        if status != Status::Running {
            self.running = None;
        }
        status
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        if let Some(mut running) = self.running.take() {
            running.halt(cx);
        }
    }
}

/// Succeeds on the first tick at least `duration` of game time after its start.
pub const fn wait(duration: Duration) -> Wait {
    Wait { duration, until: None }
}

/// See [`wait`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wait {
    pub(crate) duration: Duration,
    until: Option<Deadline>,
}

impl<C: HasClock> Behavior<C> for Wait {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let now = cx.now();
        if !self.until.get_or_insert_with(|| Deadline::after(now, self.duration)).has_passed(now) {
            return Status::Running;
        }
        self.until = None;
        Status::Success
    }

    #[inline]
    fn halt(&mut self, _: &mut C) {
        self.until = None;
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([]).detailed(format_args!("{:?}", self.duration))
    }
}

macro_rules! constant {
    ($(#[$doc:meta])* $make:ident, $node:ident, $status:ident) => {
        $(#[$doc])*
        pub const fn $make() -> $node {
            $node
        }

        #[doc = concat!("See [`", stringify!($make), "`].")]
        #[derive(Clone, Copy, Debug, Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $node;

        impl<C> Behavior<C> for $node {
            #[inline]
            fn tick(&mut self, _: &mut C) -> Status {
                Status::$status
            }
        }
    };
}

constant! {
    /// Succeeds at once.
    succeed, Succeed, Success
}

constant! {
    /// Fails at once.
    fail, Fail, Failure
}

constant! {
    /// Runs until it is halted.
    run_forever, RunForever, Running
}
