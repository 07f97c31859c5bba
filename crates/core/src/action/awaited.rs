//! An action ended by a future.

use alloc::boxed::Box;
use core::fmt;
use core::pin::Pin;
use core::task::{self, Poll, Waker};

use super::Tie;
use crate::{Behavior, Outcome, Status};

/// Makes a future at each start, and polls it once a tick until it is ready. A halt drops it.
///
/// It needs no executor. A clone or a save of a waiting step makes a new future.
///
/// ```
/// use gumption::{Behavior, Status, awaited};
///
/// async fn find_path(from: u32) -> Vec<u32> { vec![from, 9] }
///
/// let mut path = vec![4];
/// let mut step = awaited(|path: &mut Vec<u32>| find_path(path[0]))
///     .then(|path: &mut Vec<u32>, found| *path = found);
/// assert_eq!(step.tick(&mut path), Status::Success);
/// assert_eq!(path, [4, 9]);
/// ```
pub const fn awaited<A, F>(action: A) -> Awaited<A, F> {
    Awaited { action, future: Tie(None) }
}

/// See [`awaited`]. `F` is the action's future.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Awaited<A, F> {
    action: A,
    #[cfg_attr(feature = "serde", serde(skip, default = "Tie::default"))]
    future: Tie<Pin<Box<F>>>,
}

impl<A, F> Awaited<A, F> {
    /// Gives the future's output to `end`, with the context. What `end` returns is the outcome.
    pub fn then<E>(self, end: E) -> Awaited<Then<A, E>, F> {
        Awaited { action: Then(self.action, end), future: self.future }
    }
}

/// The work of an [`Awaited`]: a closure that returns a future, or a type that can be named and
/// saved.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not make a future in the context `{C}`",
    note = "write a closure `|cx: &mut {C}| async {{ .. }}`, or implement `AsyncAction<{C}>`"
)]
pub trait AsyncAction<C> {
    /// It outlives the tick, so it cannot borrow the context.
    type Future: Future;

    /// Begins the work.
    fn begin(&mut self, cx: &mut C) -> Self::Future;

    /// Takes in what the work came to.
    fn end(&mut self, cx: &mut C, output: <Self::Future as Future>::Output) -> Outcome;
}

impl<C, A: FnMut(&mut C) -> F, F: Future<Output: Into<Outcome>>> AsyncAction<C> for A {
    type Future = F;

    fn begin(&mut self, cx: &mut C) -> F {
        self(cx)
    }

    fn end(&mut self, _: &mut C, output: F::Output) -> Outcome {
        output.into()
    }
}

/// See [`Awaited::then`].
#[derive(Clone, Debug)]
pub struct Then<A, E>(A, E);

impl<C, A, E, F, R> AsyncAction<C> for Then<A, E>
where
    A: FnMut(&mut C) -> F,
    E: FnMut(&mut C, F::Output) -> R,
    F: Future,
    R: Into<Outcome>,
{
    type Future = F;

    fn begin(&mut self, cx: &mut C) -> F {
        self.0(cx)
    }

    fn end(&mut self, cx: &mut C, output: F::Output) -> Outcome {
        self.1(cx, output).into()
    }
}

impl<C, A: AsyncAction<C, Future = F>, F: Future> Behavior<C> for Awaited<A, F> {
    fn tick(&mut self, cx: &mut C) -> Status {
        let future = self.future.0.get_or_insert_with(|| Box::pin(self.action.begin(cx)));
        // The next tick polls again, so nothing needs waking.
        let poll = future.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
        let Poll::Ready(output) = poll else { return Status::Running };
        self.future.0 = None;
        self.action.end(cx, output).into()
    }

    fn halt(&mut self, _: &mut C) {
        self.future.0 = None;
    }
}

// Derives would ask these of the future too.

impl<A: Clone, F> Clone for Awaited<A, F> {
    fn clone(&self) -> Self {
        awaited(self.action.clone())
    }
}

impl<A: Default, F> Default for Awaited<A, F> {
    fn default() -> Self {
        awaited(A::default())
    }
}

impl<A, F> fmt::Debug for Awaited<A, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Awaited").field(&self.future).finish()
    }
}
