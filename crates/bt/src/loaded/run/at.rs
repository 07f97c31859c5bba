//! How the library's nodes see the array: a context that knows which node is running, and stand-ins
//! for that node's children and its expression.

use alloc::vec::Vec;
use core::time::Duration;

use gumption_core::{Behavior, Condition, Context, HasClock, HasRng, HasState, Label, Outline};
use gumption_core::{Status, TraceEvent, Tracer};
use gumption_script::Expression;
use gumption_script::ops::are_equal;

use super::walk::{Game, Halt, Walk};
use crate::children::call::Runs;
use crate::children::memory::Index;
use crate::children::shuffled::Weights;
use crate::loaded::layout::{Gate, Node, Op};
use crate::{Branches, ChildList, Children, Even, Reader};

/// The context of one node.
pub(super) struct At<'w, 'a, C: HasState, L> {
    pub(super) walk: &'w mut Walk<'a, C, L>,
    pub(super) node: &'a Node,
}

impl<'a, C: HasState, L> At<'_, 'a, C, L> {
    #[inline(always)]
    fn expression(&self, index: u32) -> &'a Expression<C::State> {
        &self.walk.layout.expressions[index as usize]
    }
}

impl<C: Game, L: Behavior<C>> Context for At<'_, '_, C, L> {
    #[inline(always)]
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        self.walk.cx.tracer()
    }

    /// A stand-in has no label, so the child that it stands for gets its own here.
    #[inline(always)]
    fn trace(&mut self, event: TraceEvent<'_>) {
        let Walk { cx, layout, memory } = self.walk;
        let Some(tracer) = cx.tracer() else { return };
        let TraceEvent::Enter { index, .. } = event else { return tracer.record(event) };
        let child = &layout.children(self.node)[index];
        let note = layout.note(child);
        let label = match (&note.name, child.op) {
            (Some(name), _) => Label::Name(name),
            (_, Op::Do) => memory.leaves[child.slot as usize].behavior.trace_label(),
            (_, Op::Condition) => Label::Name(layout.expressions[child.expression as usize].text()),
            _ => Label::Type(note.kind),
        };
        tracer.record(TraceEvent::Enter { index, label });
    }
}

impl<C: Game, L> HasClock for At<'_, '_, C, L> {
    #[inline]
    fn now(&self) -> Duration {
        self.walk.cx.now()
    }
}

impl<C: Game, L> HasRng for At<'_, '_, C, L> {
    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.walk.cx.next_u64()
    }
}

/// Stands for the node's expression.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::loaded) struct Test;

impl<C: Game, L> Condition<At<'_, '_, C, L>> for Test {
    #[inline(always)]
    fn holds(&self, at: &At<'_, '_, C, L>) -> bool {
        at.expression(at.node.expression).holds(at.walk.cx.state())
    }
}

impl<C: Game, L> Reader<At<'_, '_, C, L>> for Test {
    type Value = f32;

    #[inline]
    fn read(&self, at: &At<'_, '_, C, L>) -> f32 {
        at.expression(at.node.expression).value(at.walk.cx.state())
    }
}

/// Stands for the node's only child.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::loaded) struct Only;

impl<C: Game, L: Behavior<C>> Behavior<At<'_, '_, C, L>> for Only {
    #[inline]
    fn tick(&mut self, at: &mut At<'_, '_, C, L>) -> Status {
        Child(&at.walk.layout.children(at.node)[0]).tick(at)
    }

    #[inline]
    fn halt(&mut self, at: &mut At<'_, '_, C, L>) {
        Child(&at.walk.layout.children(at.node)[0]).halt(at);
    }
}

struct Child<'a>(&'a Node);

impl<'a, C: Game, L: Behavior<C>> Behavior<At<'_, 'a, C, L>> for Child<'a> {
    #[inline(never)]
    fn tick(&mut self, at: &mut At<'_, 'a, C, L>) -> Status {
        at.walk.tick(self.0)
    }

    #[inline(always)]
    fn halt(&mut self, at: &mut At<'_, 'a, C, L>) {
        at.walk.call::<Halt>(self.0);
    }
}

/// The node's children.
pub(super) struct Below<'a>(pub(super) &'a [Node]);

impl ChildList for Below<'_> {
    type Index = usize;
    type Slots = Vec<usize>;

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.len()
    }
}

impl<'a, C: Game, L: Behavior<C>> Children<At<'_, 'a, C, L>> for Below<'a> {
    #[inline(always)]
    fn tick_child(&mut self, index: usize, at: &mut At<'_, 'a, C, L>) -> Status {
        let Some(child) = self.0.get(index) else { return Status::Failure };
        Runs::tick(index, None, &mut Child(child), at)
    }

    #[inline]
    fn halt_child(&mut self, index: usize, at: &mut At<'_, 'a, C, L>) {
        if let Some(child) = self.0.get(index) {
            Runs::halt(index, None, &mut Child(child), at);
        }
    }

    /// A loaded tree's outline comes from its layout.
    fn outlines(&self) -> Vec<Outline> {
        Vec::new()
    }
}

/// What branches test: the context for a priority, or a value for a switch.
trait Subject {
    fn opens(&self, gate: Gate) -> bool;
}

impl<C: Game, L> Subject for At<'_, '_, C, L> {
    #[inline]
    fn opens(&self, gate: Gate) -> bool {
        let Gate::Holds(test) = gate else { return true };
        self.expression(test).holds(self.walk.cx.state())
    }
}

impl Subject for f32 {
    #[inline]
    fn opens(&self, gate: Gate) -> bool {
        !matches!(gate, Gate::Equals(value) if !are_equal(value, *self))
    }
}

impl<'a, C: Game, L: Behavior<C>, T: Subject> Branches<At<'_, 'a, C, L>, T> for Below<'a> {
    #[inline]
    fn first_admitting(&self, subject: &T) -> Option<usize> {
        self.0.iter().position(|branch| subject.opens(branch.gate))
    }

    #[inline]
    fn tick_branch(&mut self, index: usize, at: &mut At<'_, 'a, C, L>) -> Status {
        self.tick_child(index, at)
    }

    #[inline]
    fn halt_branch(&mut self, index: usize, at: &mut At<'_, 'a, C, L>) {
        self.halt_child(index, at);
    }

    fn branch_outlines(&self) -> Vec<Outline> {
        Vec::new()
    }
}

/// Children that their composite only borrows.
pub(super) struct Borrowed<'k, K>(pub(super) &'k mut K);

impl<K: ChildList> ChildList for Borrowed<'_, K> {
    type Index = K::Index;
    type Slots = K::Slots;

    fn count(&self) -> usize {
        self.0.count()
    }
}

impl<C, K: Children<C>> Children<C> for Borrowed<'_, K> {
    fn tick_child(&mut self, index: usize, cx: &mut C) -> Status {
        self.0.tick_child(index, cx)
    }

    fn halt_child(&mut self, index: usize, cx: &mut C) {
        self.0.halt_child(index, cx);
    }

    fn outlines(&self) -> Vec<Outline> {
        self.0.outlines()
    }

    fn begin_run(&mut self) {
        self.0.begin_run();
    }
}

/// A shuffle's weights, or none if they are all alike.
pub(super) struct Odds<'a>(pub(super) Option<&'a [f32]>);

impl Weights for Odds<'_> {
    fn possible(&self, count: usize) -> usize {
        self.0.map_or(Even.possible(count), |weights| weights.possible(count))
    }

    fn draw(&self, left: &[impl Index], rng: &mut impl HasRng) -> usize {
        match self.0 {
            Some(weights) => weights.draw(left, rng),
            None => Even.draw(left, rng),
        }
    }
}
