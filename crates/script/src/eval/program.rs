//! A graph laid out for running: one pass over a row of numbers, with no jumps.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::inputs::{Inputs, Reader};
use crate::Mistakes;
use crate::check::{Graph, Node, Value};
use crate::ops::Op;

/// Where a value lies in a [`Frame`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot(u32);

/// Where each value of a graph lies in its program's [`Frame`].
#[derive(Debug)]
pub struct Slots(Vec<Slot>);

impl Slots {
    /// The slot of one of the program's roots.
    #[inline]
    pub fn of(&self, value: Value) -> Slot {
        self.0[value.index()]
    }
}

/// Everything that a [`Program`] computed from one state.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a>(&'a [f32]);

impl Frame<'_> {
    /// One value.
    #[inline(always)]
    pub fn get(self, slot: Slot) -> f32 {
        self.0[wrap(slot, self.0)]
    }
}

/// A frame's length is a power of two, so this changes no slot. It proves it in bounds.
#[inline(always)]
fn wrap(slot: Slot, frame: &[f32]) -> usize {
    slot.0 as usize & (frame.len() - 1)
}

/// Computes some values of a graph from a state `S`. It reads each input that they need once.
pub struct Program<S> {
    /// The frame starts with these, and goes on with the inputs and then the steps.
    numbers: Vec<f32>,
    inputs: Vec<Reader<S>>,
    steps: Vec<(Op, [Slot; 4])>,
}

impl<S> Program<S> {
    /// The program that computes `roots`. Adds a mistake wherever the graph has an unknown input.
    pub fn link(
        graph: &Graph<'_>,
        roots: impl IntoIterator<Item = Value>,
        inputs: &Inputs<S>,
        mistakes: &mut Mistakes,
    ) -> (Self, Slots) {
        inputs.check(graph, mistakes);
        let mut needed = graph.needed(roots);
        let mut slots = vec![Slot(0); needed.last().map_or(0, |(value, _)| value.index() + 1)];
        needed.sort_by_key(|(_, node)| match node {
            Node::Number(_) => 0,
            Node::Input(_) => 1,
            Node::Apply(..) => 2,
        });
        let mut program = Self { numbers: Vec::new(), inputs: Vec::new(), steps: Vec::new() };
        for (slot, (value, node)) in (0..).zip(needed) {
            slots[value.index()] = Slot(slot);
            match node {
                Node::Number(bits) => program.numbers.push(f32::from_bits(bits)),
                Node::Input(name) => program.inputs.extend(inputs.reader(name)),
                Node::Apply(op, from) => program.steps.push((op, from.map(|at| slots[at.index()]))),
            }
        }
        (program, Slots(slots))
    }

    /// Computes the values and lends them to `then`. Up to 4,096 of them take no allocation.
    #[inline]
    pub fn run<T>(&self, state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        match self.numbers.len() + self.inputs.len() + self.steps.len() {
            0..=16 => self.run_in(|| [0.0; 16], state, then),
            17..=64 => self.run_in(|| [0.0; 64], state, then),
            65..=512 => self.run_in(|| [0.0; 512], state, then),
            513..=4096 => self.run_in(|| [0.0; 4096], state, then),
            more => self.run_in(|| vec![0.0; more.next_power_of_two()], state, then),
        }
    }

    /// Not inlined, so that a small program does not pay for a large one's stack.
    #[inline(never)]
    fn run_in<F: AsMut<[f32]>, T>(
        &self,
        blank: impl FnOnce() -> F,
        state: &S,
        then: impl FnOnce(Frame<'_>) -> T,
    ) -> T {
        let mut frame = blank();
        let frame = frame.as_mut();
        let (numbers, rest) = frame.split_at_mut(self.numbers.len());
        numbers.copy_from_slice(&self.numbers);
        rest.iter_mut().zip(&self.inputs).for_each(|(slot, input)| *slot = input.read(state));
        let first = (self.numbers.len() + self.inputs.len()) as u32;
        for ((op, operands), slot) in self.steps.iter().zip(first..) {
            frame[wrap(Slot(slot), frame)] = op.apply(operands, |&at| Frame(frame).get(at));
        }
        then(Frame(frame))
    }
}

impl<S> Clone for Program<S> {
    fn clone(&self) -> Self {
        let Self { numbers, inputs, steps } = self;
        Self { numbers: numbers.clone(), inputs: inputs.clone(), steps: steps.clone() }
    }
}

impl<S> fmt::Debug for Program<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("steps", &self.steps.len()).finish_non_exhaustive()
    }
}
