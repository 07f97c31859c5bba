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
        self.0[slot.0 as usize]
    }
}

/// Computes some values of a graph from a state `S`. It reads each input that they need once.
pub struct Program<S> {
    /// The frame starts with these, and goes on with the inputs and then the batches' results.
    numbers: Vec<f32>,
    inputs: Vec<Reader<S>>,
    batches: Vec<Batch>,
    /// The frame's length.
    length: usize,
}

/// Uses of one operation, none of which needs another's result. Dispatching once for all of them
/// is what makes a program fast.
#[derive(Clone)]
struct Batch {
    op: Op,
    operands: Vec<[Slot; 4]>,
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
        let values = needed.last().map_or(0, |(value, _)| value.index() + 1);
        // A node's stage is later than that of any of its operands.
        let mut stages = vec![0_u32; values];
        for (value, node) in &needed {
            stages[value.index()] = match node {
                Node::Number(_) => 0,
                Node::Input(_) => 1,
                Node::Apply(_, from) => {
                    1 + from.iter().fold(1, |last, at| last.max(stages[at.index()]))
                }
            };
        }
        let batch = |(value, node): &(Value, Node<'_>)| {
            (stages[value.index()], if let Node::Apply(op, _) = node { Some(*op) } else { None })
        };
        needed.sort_by_key(batch);

        let mut slots = vec![Slot(0); values];
        (0..).zip(&needed).for_each(|(slot, (value, _))| slots[value.index()] = Slot(slot));
        let (numbers, batches) = (Vec::new(), Vec::new());
        let mut program = Self { numbers, inputs: Vec::new(), batches, length: needed.len() };
        for nodes in needed.chunk_by(|a, b| batch(a) == batch(b)) {
            let mut operands = Vec::new();
            for &(_, node) in nodes {
                match node {
                    Node::Number(bits) => program.numbers.push(f32::from_bits(bits)),
                    Node::Input(name) => program.inputs.extend(inputs.reader(name)),
                    Node::Apply(_, from) => operands.push(from.map(|at| slots[at.index()])),
                }
            }
            program.batches.extend(batch(&nodes[0]).1.map(|op| Batch { op, operands }));
        }
        (program, Slots(slots))
    }

    /// Computes the values and lends them to `then`. Up to 4,096 of them take no allocation.
    #[inline]
    pub fn run<T>(&self, state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        match self.length {
            0..=64 => self.run_in(&mut [0.0; 64], state, then),
            65..=512 => self.run_large(|| [0.0; 512], state, then),
            513..=4096 => self.run_large(|| [0.0; 4096], state, then),
            more => self.run_large(|| vec![0.0; more], state, then),
        }
    }

    /// Not inlined, so that a small program does not pay for a large one's stack.
    #[inline(never)]
    fn run_large<F: AsMut<[f32]>, T>(
        &self,
        blank: impl FnOnce() -> F,
        state: &S,
        then: impl FnOnce(Frame<'_>) -> T,
    ) -> T {
        self.run_in(blank().as_mut(), state, then)
    }

    #[inline(never)]
    fn run_in<T>(&self, frame: &mut [f32], state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        let (numbers, rest) = frame.split_at_mut(self.numbers.len());
        numbers.copy_from_slice(&self.numbers);
        rest.iter_mut().zip(&self.inputs).for_each(|(slot, input)| *slot = input.read(state));
        compute(&self.batches, frame, self.numbers.len() + self.inputs.len());
        then(Frame(frame))
    }
}

/// Fills a frame of which so many values are `known`.
fn compute(batches: &[Batch], frame: &mut [f32], mut known: usize) {
    for Batch { op, operands } in batches {
        let (earlier, results) = frame.split_at_mut(known);
        op.apply(operands, |&slot| Frame(earlier).get(slot), results);
        known += operands.len();
    }
}

impl<S> Clone for Program<S> {
    fn clone(&self) -> Self {
        let Self { numbers, inputs, batches, length } = self;
        Self {
            numbers: numbers.clone(),
            inputs: inputs.clone(),
            batches: batches.clone(),
            length: *length,
        }
    }
}

impl<S> fmt::Debug for Program<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("values", &self.length).finish_non_exhaustive()
    }
}
