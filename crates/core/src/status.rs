//! What a tick comes to.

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

impl<T: Into<Outcome>> From<T> for Status {
    #[inline]
    fn from(outcome: T) -> Self {
        match outcome.into() {
            Outcome::Success => Self::Success,
            Outcome::Failure => Self::Failure,
        }
    }
}

impl From<bool> for Outcome {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// Work that returns nothing cannot fail.
impl From<()> for Outcome {
    #[inline]
    fn from((): ()) -> Self {
        Self::Success
    }
}

impl<T, E> From<Result<T, E>> for Outcome {
    #[inline]
    fn from(result: Result<T, E>) -> Self {
        result.is_ok().into()
    }
}
