//! Children in a random order, for any composite.

use alloc::vec::Vec;

use gumption_core::{HasRng, Outline, Status};

use super::memory::{Index, Slots};
use super::{ChildList, Children};
use crate::NodeError;

/// The same children in a new random order on each run: `selector(shuffled((a, b, c)))`.
pub fn shuffled<K: ChildList>(children: K) -> Shuffled<K> {
    Shuffled::new(Even, children)
}

/// Like [`shuffled`], but each child's chance to come next is its share of the weights that are
/// left. A child of weight zero never runs.
///
/// # Errors
///
/// Unless there is one finite, non-negative weight for each child, and one is above zero.
pub fn weighted<K: ChildList, W: AsRef<[f32]>>(
    weights: W,
    children: K,
) -> Result<Shuffled<K, W>, NodeError> {
    let (given, count) = (weights.as_ref(), children.count());
    if given.len() != count {
        Err(NodeError::WeightCount { weights: given.len(), children: count })
    } else if let Some(index) = given.iter().position(|w| !w.is_finite() || *w < 0.0) {
        Err(NodeError::Weight { index, weight: given[index] })
    } else if weights.possible(count) == 0 {
        Err(NodeError::NoWeight)
    } else {
        Ok(Shuffled::new(weights, children))
    }
}

/// See [`shuffled`] and [`weighted`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shuffled<K: ChildList, W = Even> {
    pub(crate) children: K,
    pub(crate) weights: W,
    /// The children's indices. A place is drawn only when the composite reaches it.
    pub(crate) order: K::Slots,
    pub(crate) drawn: K::Index,
}

/// The weights of [`shuffled`]: all alike.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Even;

pub trait Weights {
    /// How many of `count` children can be drawn.
    fn possible(&self, count: usize) -> usize;

    /// A place in `left`, which holds children's indices.
    fn draw(&self, left: &[impl Index], rng: &mut impl HasRng) -> usize;
}

impl Weights for Even {
    fn possible(&self, count: usize) -> usize {
        count
    }

    fn draw(&self, left: &[impl Index], rng: &mut impl HasRng) -> usize {
        rng.next_in(0..left.len())
    }
}

impl<W: AsRef<[f32]>> Weights for W {
    fn possible(&self, count: usize) -> usize {
        self.as_ref().iter().take(count).filter(|&&weight| weight > 0.0).count()
    }

    fn draw(&self, left: &[impl Index], rng: &mut impl HasRng) -> usize {
        let weights = left.iter().map(|child| *self.as_ref().get(child.get()).unwrap_or(&0.0));
        rng.next_weighted(weights).unwrap_or(0)
    }
}

impl<K: ChildList, W> Shuffled<K, W> {
    fn new(weights: W, children: K) -> Self {
        Self { children, weights, order: Default::default(), drawn: Default::default() }
    }
}

impl<K: ChildList + Default> Default for Shuffled<K> {
    fn default() -> Self {
        shuffled(K::default())
    }
}

impl<K: ChildList, W: Weights> ChildList for Shuffled<K, W> {
    type Index = K::Index;
    type Slots = K::Slots;

    fn count(&self) -> usize {
        self.weights.possible(self.children.count())
    }
}

impl<C: HasRng, K: Children<C>, W: Weights> Children<C> for Shuffled<K, W> {
    fn tick_child(&mut self, place: usize, cx: &mut C) -> Status {
        let order = self.order.for_children(self.children.count());
        if place >= order.len() {
            return Status::Failure;
        }
        if self.drawn.get() == 0 {
            order.iter_mut().enumerate().for_each(|(index, slot)| *slot = Index::new(index));
        }
        for next in self.drawn.get()..=place {
            order.swap(next, next + self.weights.draw(&order[next..], cx));
            self.drawn = Index::new(next + 1);
        }
        self.children.tick_child(order[place].get(), cx)
    }

    fn halt_child(&mut self, place: usize, cx: &mut C) {
        if let Some(child) = self.order.for_children(self.children.count()).get(place) {
            self.children.halt_child(child.get(), cx);
        }
    }

    fn outlines(&self) -> Vec<Outline> {
        self.children.outlines()
    }

    fn begin_run(&mut self) {
        self.drawn = Index::new(0);
        self.children.begin_run();
    }
}
