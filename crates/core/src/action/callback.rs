//! An action ended through a handle, from a callback or another thread.

use alloc::sync::Arc;
use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

use super::Tie;
use crate::{Behavior, Outcome, Status};

const WAITING: u8 = 0;
const SUCCEEDED: u8 = 1;
const FAILED: u8 = 2;
const HALTED: u8 = 3;

/// Calls `launch` with a new [`Handle`] at each start, and runs until the handle is finished.
///
/// A clone or a save of a waiting step is not tied to the handle: it launches again.
///
/// ```
/// use gumption::{Behavior, Handle, Outcome, Status, callback};
///
/// let mut requests = Vec::new();
/// let mut find_path = callback(|requests: &mut Vec<Handle>, done| requests.push(done));
/// assert_eq!(find_path.tick(&mut requests), Status::Running);
///
/// let done = requests.remove(0);
/// std::thread::spawn(move || done.finish(Outcome::Success)).join().unwrap();
/// assert_eq!(find_path.tick(&mut requests), Status::Success);
/// ```
pub const fn callback<L>(launch: L) -> Callback<L> {
    Callback { launch, waiting: Tie(None) }
}

/// See [`callback`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Callback<L> {
    launch: L,
    #[cfg_attr(feature = "serde", serde(skip))]
    waiting: Tie<Waiter>,
}

// A closure has no `Debug`.
impl<L> fmt::Debug for Callback<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Callback").field(&self.waiting).finish()
    }
}

/// Begins the work of a [`Callback`]: a closure, or a type that can be named and saved.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot launch work in the context `{C}`",
    note = "write a closure `|cx: &mut {C}, handle: Handle| ..`, or implement `Launch<{C}>`"
)]
pub trait Launch<C> {
    /// Begins the work, which reports through `handle`.
    fn launch(&mut self, cx: &mut C, handle: Handle);
}

impl<C, F: FnMut(&mut C, Handle)> Launch<C> for F {
    fn launch(&mut self, cx: &mut C, handle: Handle) {
        self(cx, handle);
    }
}

impl<C, L: Launch<C>> Behavior<C> for Callback<L> {
    fn tick(&mut self, cx: &mut C) -> Status {
        let waiter = self.waiting.0.get_or_insert_with(|| {
            let stage = Arc::new(AtomicU8::new(WAITING));
            self.launch.launch(cx, Handle(Arc::clone(&stage)));
            Waiter(stage)
        });
        let stage = waiter.0.load(Ordering::Acquire);
        if stage == WAITING {
            return Status::Running;
        }
        self.waiting.0 = None;
        (stage == SUCCEEDED).into()
    }

    fn halt(&mut self, _: &mut C) {
        self.waiting.0 = None;
    }
}

/// Ends one run of a [`Callback`], from any thread. Dropping it unfinished fails the step.
#[derive(Debug)]
pub struct Handle(Arc<AtomicU8>);

impl Handle {
    /// Reports how the work ended. Returns `false` if the step no longer waits for it.
    pub fn finish(self, outcome: impl Into<Outcome>) -> bool {
        settle(&self.0, if outcome.into() == Outcome::Success { SUCCEEDED } else { FAILED })
    }

    /// Whether the step was halted or dropped, so that the work can stop early.
    pub fn is_halted(&self) -> bool {
        self.0.load(Ordering::Acquire) == HALTED
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        settle(&self.0, FAILED);
    }
}

/// The step's end of a handle.
struct Waiter(Arc<AtomicU8>);

impl Drop for Waiter {
    fn drop(&mut self) {
        settle(&self.0, HALTED);
    }
}

/// The first end to be reported is the one that counts.
fn settle(stage: &AtomicU8, end: u8) -> bool {
    stage.compare_exchange(WAITING, end, Ordering::AcqRel, Ordering::Acquire).is_ok()
}
