//! One agent's run of a loaded tree.

mod at;
mod memory;
mod walk;

use alloc::sync::Arc;
use core::fmt::{self, Debug};
use core::mem::take;

pub(super) use at::{Only, Test};
use gumption_core::{Behavior, Context, HasClock, HasRng, HasState, Outline, Status};
use gumption_script::Expression;
pub(super) use memory::{Kept, Leaf, Memory};
use walk::{Halt, Walk};

use super::layout::{Layout, Node};
use super::{HasTree, Tree};
use crate::children::call::interrupting;

/// One agent's place in the tree of its [context](HasTree), with its own copy of each leaf.
///
/// It follows every reload: it halts what it was running, and starts the new tree afresh. Restored
/// from a save, it goes on if the tree is the one that it ran, and otherwise does as for a reload.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(serialize = "L: serde::Serialize", deserialize = "L: serde::Deserialize<'de>"))
)]
pub struct Loaded<S, L> {
    /// What it last ran. That outlives a reload, so that the halt goes by the old tree's rules.
    #[cfg_attr(feature = "serde", serde(skip))]
    layout: Option<Arc<Layout<Expression<S>, L>>>,
    fingerprint: u64,
    running: bool,
    memory: Memory<L>,
}

impl<S, L: Clone> Loaded<S, L> {
    /// Ready to start `tree`. The [default](Self::default) needs no tree until its first tick.
    pub fn new(tree: &Tree<S, L>) -> Self {
        let Layout { fingerprint, ref blank, .. } = *tree.layout;
        let layout = Some(Arc::clone(&tree.layout));
        Self { layout, fingerprint, running: false, memory: blank.clone() }
    }
}

impl<S, L> Default for Loaded<S, L> {
    fn default() -> Self {
        Self { layout: None, fingerprint: 0, running: false, memory: Memory::default() }
    }
}

impl<C, L> Behavior<C> for Loaded<C::State, L>
where
    C: Context + HasClock + HasRng + HasTree<L>,
    L: Behavior<C> + Clone,
{
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if !self.is_on(cx.tree()) {
            self.change_tree(cx);
        }
        let status = self.walk(cx).map_or(Status::Failure, |(mut walk, root)| walk.tick(root));
        self.running = status == Status::Running;
        status
    }

    fn halt(&mut self, cx: &mut C) {
        self.restore(cx.tree());
        if take(&mut self.running)
            && let Some((mut walk, root)) = self.walk(cx)
        {
            walk.call::<Halt>(root);
        }
        // Without the tree that a save ran, this is the only way to reach its leaves.
        self.memory
            .leaves
            .iter_mut()
            .filter(|_| self.layout.is_none())
            .for_each(|leaf| leaf.halt(cx));
    }

    fn outline(&self) -> Outline {
        match &self.layout {
            Some(layout) => layout.outline(&L::outline),
            None => Outline::of::<Self>([]),
        }
    }
}

impl<S, L: Clone> Loaded<S, L> {
    #[inline]
    fn is_on(&self, tree: &Tree<S, L>) -> bool {
        self.layout.as_ref().is_some_and(|layout| Arc::ptr_eq(layout, &tree.layout))
    }

    /// If it comes from a save of a run of `tree`, takes that run up.
    fn restore(&mut self, Tree { layout, .. }: &Tree<S, L>) {
        if self.layout.is_none()
            && self.fingerprint == layout.fingerprint
            && self.memory.has_shape_of(&layout.blank)
        {
            self.layout = Some(Arc::clone(layout));
        }
    }

    #[cold]
    fn change_tree<C>(&mut self, cx: &mut C)
    where
        C: Context + HasClock + HasRng + HasTree<L, State = S>,
        L: Behavior<C>,
    {
        self.restore(cx.tree());
        if !self.is_on(cx.tree()) {
            if self.running {
                interrupting(cx, "the tree was reloaded");
            }
            self.halt(cx);
            *self = Self::new(cx.tree());
        }
    }

    #[inline]
    fn walk<'a, C: HasState<State = S>>(
        &'a mut self,
        cx: &'a mut C,
    ) -> Option<(Walk<'a, C, L>, &'a Node)> {
        let layout = self.layout.as_deref()?;
        Some((Walk { cx, layout, memory: &mut self.memory }, &layout.nodes[0]))
    }
}

// Derives would ask these of `S` too.

impl<S, L: Clone> Clone for Loaded<S, L> {
    fn clone(&self) -> Self {
        Self { layout: self.layout.clone(), memory: self.memory.clone(), ..*self }
    }
}

impl<S, L: Debug> Debug for Loaded<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { running, memory, .. } = self;
        f.debug_struct("Loaded").field("running", running).field("memory", memory).finish()
    }
}
