//! A loaded tree.

use alloc::format;
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::fmt::{self, Debug};

use gumption_core::{HasState, Outline, SimpleContext, WorldState};
use gumption_script::{Diagnostics, Expression};
use serde::de::DeserializeOwned;

use super::Host;
use super::layout::Layout;
use super::outline::leaf_outline;

/// A tree over the state `S` and the leaves `L`, loaded by a [`Host`].
///
/// It holds nothing of any agent, so one serves any number of agents and threads. Each agent runs
/// it with a [`Loaded`](super::Loaded). A clone is the same tree.
pub struct Tree<S, L> {
    pub(super) host: Host<S, L>,
    pub(super) layout: Arc<Layout<Expression<S>, L>>,
}

impl<S, L: DeserializeOwned + Clone + Debug> Tree<S, L> {
    /// Becomes the tree in `source`, under the same host. If that has a mistake, nothing changes.
    ///
    /// At its next tick, each agent halts what it was running and starts the new tree afresh.
    pub fn reload(&mut self, source: &str) -> Result<(), Diagnostics> {
        *self = self.host.load(source)?;
        Ok(())
    }
}

impl<S, L: Debug> Tree<S, L> {
    /// What it is made of, with its subtrees expanded and its leaves as `Debug` shows them.
    pub fn outline(&self) -> Outline {
        self.layout.outline(&|leaf| leaf_outline(&format!("{leaf:?}")))
    }
}

impl<S, L> Clone for Tree<S, L> {
    fn clone(&self) -> Self {
        Self { host: self.host.clone(), layout: Arc::clone(&self.layout) }
    }
}

impl<S, L> Debug for Tree<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &self.layout.nodes.len()).finish_non_exhaustive()
    }
}

/// A context that can reach a loaded tree whose leaves are `L`.
///
/// A [`SimpleContext`] has it when it lends the tree, a reference to it or an `Arc` of it.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no tree whose leaves are `{L}`",
    note = "keep a `&Tree` in it, and implement `HasTree<{L}>`"
)]
pub trait HasTree<L>: HasState {
    /// The tree as it is now.
    fn tree(&self) -> &Tree<Self::State, L>;
}

impl<S, L, Lent, Handed, T> HasTree<L> for SimpleContext<S, Lent, Handed, T>
where
    S: WorldState,
    Lent: Borrow<Tree<S, L>>,
{
    #[inline]
    fn tree(&self) -> &Tree<S, L> {
        self.lent.borrow()
    }
}
