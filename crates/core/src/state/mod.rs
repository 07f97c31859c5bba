//! What an agent knows: the typed value that planners and reasoners read.

mod field;
mod impls;
pub mod tiers;

use core::hash::Hasher;

pub use field::{Change, Field, Number, changes};

/// An owned value that describes the world to an agent. Usually derived.
///
/// Only [`same`](Self::same) and [`fingerprint`](Self::fingerprint) must be written by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world state",
    note = "add `#[derive(WorldState, Clone)]` to it"
)]
pub trait WorldState: Clone + 'static {
    /// The named fields, computed ones too, for diffs and scripts.
    const FIELDS: &'static [Field<Self>] = &[];

    /// Whether the two describe one world. Unlike `==`, NaN is the same as NaN.
    fn same(&self, other: &Self) -> bool;

    /// Feeds a hasher. States that are the [`same`](Self::same) must feed it alike.
    fn fingerprint<H: Hasher>(&self, hasher: &mut H);

    /// Becomes a copy of `source`, keeping its own allocations where it can.
    #[inline]
    fn assign(&mut self, source: &Self) {
        self.clone_from(source);
    }

    /// Wherever `from` and `to` differ, takes the value in `to`. All else stays as it is.
    ///
    /// This is how a runner tells a step's own changes from the world's.
    #[inline]
    fn apply_changes(&mut self, from: &Self, to: &Self) {
        if !from.same(to) {
            self.assign(to);
        }
    }

    /// Roughly how many bytes a clone allocates. A search copies a heavy state less often.
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}
