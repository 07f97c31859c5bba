//! Doing: the one trait that trees, plan runners and deciders all implement.

use alloc::boxed::Box;

/// What a tick came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Not finished: tick it again, or halt it.
    Running,
    /// Finished, and did its job.
    Success,
    /// Finished, and could not do its job.
    Failure,
}

/// How something finished: a [`Status`] that is not `Running`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// It did its job.
    Success,
    /// It could not do its job.
    Failure,
}

impl Status {
    /// How it finished, or `None` while it runs.
    #[inline]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Running => None,
            Self::Success => Some(Outcome::Success),
            Self::Failure => Some(Outcome::Failure),
        }
    }
}

impl From<Outcome> for Status {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => Self::Success,
            Outcome::Failure => Self::Failure,
        }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// Something an agent does, a tick at a time, in the game's context `C`.
///
/// Every start gets exactly one end: `tick` returns `Success` or `Failure`, or `halt` is called.
/// After either, the next tick starts afresh.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a behaviour for the context `{C}`",
    label = "cannot be ticked with `{C}`",
    note = "implement `Behavior<{C}>` for it, or derive `Behavior`"
)]
pub trait Behavior<C> {
    /// Does a bounded amount of work.
    fn tick(&mut self, cx: &mut C) -> Status;

    /// Stops a behaviour whose last tick returned [`Status::Running`].
    #[inline]
    fn halt(&mut self, cx: &mut C) {
        let _ = cx;
    }
}

impl<C, B: Behavior<C> + ?Sized> Behavior<C> for Box<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        (**self).tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        (**self).halt(cx);
    }
}

/// Turns a decision (a plan's step, a reasoner's option) into the behaviour that carries it out.
///
/// `From<Choice>` is enough where the context is not needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be started from a `{Choice}`",
    note = "implement `From<{Choice}>` or `Start<{Choice}, {C}>` for `{Self}`"
)]
pub trait Start<Choice, C> {
    /// Makes the behaviour. Its first tick follows at once.
    fn start(choice: Choice, cx: &mut C) -> Self;
}

impl<Choice, C, B: From<Choice>> Start<Choice, C> for B {
    #[inline]
    fn start(choice: Choice, _: &mut C) -> Self {
        choice.into()
    }
}
