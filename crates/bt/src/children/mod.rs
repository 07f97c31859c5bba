//! What a composite runs. Its rule sees children only by index, so one rule serves every kind.

pub(crate) mod call;
mod impls;
pub(crate) mod memory;
pub(crate) mod shuffled;

use alloc::vec::Vec;

use gumption_core::{Behavior, Outline, Status};
use memory::{Index, Slots};
pub use shuffled::{Even, Shuffled, shuffled, weighted};

/// What is known of [`Children`] and [`Branches`] without a context.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of children",
    note = "use a tuple of up to 12 (a single child is `(child,)`), a `Vec`, or `#[derive(Children)]`"
)]
pub trait ChildList {
    /// The number with which a composite keeps its place: `u8` for up to 32 children, or `usize`.
    type Index: Index;

    /// One such number for each child: `[u8; N]` for `N` children, or `Vec<usize>`.
    type Slots: Slots<Self::Index>;

    /// How many children there are.
    fn count(&self) -> usize;
}

/// Behaviours in a row. Each call shows in a trace, with the child's index and label.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of behaviours for the context `{C}`",
    note = "use a tuple of up to 12 (a single child is `(child,)`), a `Vec`, or `#[derive(Children)]`"
)]
pub trait Children<C>: ChildList {
    /// Ticks one child. One that is not there fails.
    fn tick_child(&mut self, index: usize, cx: &mut C) -> Status;

    /// Halts one child, which must be running.
    fn halt_child(&mut self, index: usize, cx: &mut C);

    /// Each child's outline, as they are declared.
    fn outlines(&self) -> Vec<Outline>;

    /// A composite calls this as each of its runs begins, so that [`Shuffled`] draws a new order.
    #[inline]
    fn begin_run(&mut self) {}

    /// Ticks the running child, if there is one at `index`, and calls `then` with its status.
    #[doc(hidden)]
    #[inline]
    fn resume_child<R>(
        &mut self,
        index: usize,
        cx: &mut C,
        then: impl FnOnce(&mut Self, usize, Status, &mut C) -> R,
    ) -> Option<R> {
        let status = (index < self.count()).then(|| self.tick_child(index, cx))?;
        Some(then(self, index, status, cx))
    }

    /// Ticks the children from `first` on, until `stop` makes something of one's status. `IDLE`
    /// promises that none is running.
    ///
    /// This and `resume_child` are here so that a tuple or a struct can unroll them.
    #[doc(hidden)]
    #[inline]
    fn tick_from<const IDLE: bool, R>(
        &mut self,
        first: usize,
        cx: &mut C,
        mut stop: impl FnMut(usize, Status) -> Option<R>,
    ) -> Option<R> {
        (first..self.count()).find_map(|index| stop(index, self.tick_child(index, cx)))
    }
}

/// A behaviour behind a test of a `T`: the context for [`priority`](crate::priority), or a value
/// for [`switch`](crate::switch).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a branch",
    note = "wrap it in `guard(..)` for a `priority`, `case(..)` for a `switch`, or `otherwise(..)`"
)]
pub trait Branch<C, T = C> {
    /// Whether the test holds.
    fn admits(&self, subject: &T) -> bool;

    /// The behaviour, without its test.
    fn body(&mut self) -> &mut impl Behavior<C>;

    /// The outline of its body.
    fn body_outline(&self) -> Outline;
}

/// Children that are each a [`Branch`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of branches for the context `{C}`",
    note = "use a tuple, a `Vec` or a derived struct of `guard(..)`, `case(..)` and `otherwise(..)`"
)]
pub trait Branches<C, T = C>: ChildList {
    /// The first branch whose test holds.
    fn first_admitting(&self, subject: &T) -> Option<usize>;

    /// Ticks one branch's body. One that is not there fails.
    fn tick_branch(&mut self, index: usize, cx: &mut C) -> Status;

    /// Halts one branch's body, which must be running.
    fn halt_branch(&mut self, index: usize, cx: &mut C);

    /// The outline of each branch's body.
    fn branch_outlines(&self) -> Vec<Outline>;
}
