//! A graph laid out for running: one pass over a row of numbers, with no jumps.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;

use super::comparison::Comparison;
use super::inputs::{Inputs, Reader};
use crate::Mistakes;
use crate::check::{Graph, Node, Value};
use crate::ops::{Op, Row, TRUTH};

/// Where a value lies in a [`Frame`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
pub struct Frame<'a>(&'a [Cell<f32>]);

impl<'a> Frame<'a> {
    /// One value.
    #[inline(always)]
    pub fn get(self, slot: Slot) -> f32 {
        self.cell(slot).get()
    }

    /// Fills a [spare](Program::spare) slot.
    #[inline(always)]
    pub fn set(self, slot: Slot, value: f32) {
        self.cell(slot).set(value);
    }

    /// A frame's length is a power of two, so the mask changes nothing. Where that length is a
    /// constant, it takes the place of a bounds check.
    #[inline(always)]
    fn cell(self, slot: Slot) -> &'a Cell<f32> {
        &self.0[slot.0 as usize & (self.0.len() - 1)]
    }
}

/// A frame that is being filled.
struct Filling<'a> {
    frame: Frame<'a>,
    next: Slot,
}

impl Row for Filling<'_> {
    type Place = Slot;

    #[inline(always)]
    fn get(&self, slot: Slot) -> f32 {
        self.frame.get(slot)
    }

    #[inline(always)]
    fn push(&mut self, result: f32) {
        self.frame.set(self.next, result);
        self.next.0 += 1;
    }
}

/// Computes some values of a graph from a state `S`. It reads each input that they need once.
pub struct Program<S> {
    /// The frame starts with these, and goes on with the inputs and then the batches' results.
    numbers: Vec<f32>,
    inputs: Vec<Reader<S>>,
    batches: Vec<Batch>,
    /// How many slots there are in all.
    length: usize,
}

/// Uses of one operation, in order. Dispatching once for all of them is what makes a program fast.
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
        // Each pass takes the operations in their order, so a node waits for the next pass only if
        // it needs the result of a later operation.
        let mut turns = vec![(0_u32, None); values];
        for &(value, node) in &needed {
            turns[value.index()] = match node {
                Node::Number(_) => (0, None),
                Node::Input(_) => (1, None),
                Node::Apply(op, from) => {
                    let (pass, last) =
                        from.iter().fold((1, None), |last, at| turns[at.index()].max(last));
                    (pass + u32::from(last > Some(op)), Some(op))
                }
            };
        }
        let batch = |(value, _): &(Value, Node<'_>)| turns[value.index()];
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

    /// Adds a slot for a value that the caller computes.
    pub fn spare(&mut self) -> Slot {
        self.length += 1;
        Slot(self.length as u32 - 1)
    }

    /// The truth of its last value, if that is one input alone or compared with a number.
    pub(super) fn comparison(&self) -> Option<Comparison<S>> {
        let [input] = &self.inputs[..] else { return None };
        let (op, operands) = match &self.batches[..] {
            [] => (Op::IfLess, [Some(TRUTH), None, Some(1.0), Some(0.0)]),
            [Batch { op, operands }] if operands.len() == 1 => {
                (*op, operands[0].map(|slot| self.numbers.get(slot.0 as usize).copied()))
            }
            _ => return None,
        };
        Comparison::new(input.clone(), op, operands)
    }

    /// Computes the values and lends them to `then`.
    ///
    /// It is fastest for up to `USUAL` values, a power of two, and allocates nothing up to 4,096.
    #[inline(always)]
    pub fn run<const USUAL: usize, T>(&self, state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        const { assert!(USUAL.is_power_of_two()) };
        match self.length {
            few if few <= USUAL => self.run_in(&mut [0.0; USUAL], state, then),
            ..=1024 => self.run_large(|| [0.0; 1024], state, then),
            1025..=4096 => self.run_large(|| [0.0; 4096], state, then),
            more => self.run_large(|| vec![0.0; more.next_power_of_two()], state, then),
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
        self.run_in_any(blank().as_mut(), state, then)
    }

    /// One copy of the code for all large frames.
    #[inline(never)]
    fn run_in_any<T>(&self, frame: &mut [f32], state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        self.run_in(frame, state, then)
    }

    #[inline(always)]
    fn run_in<T>(&self, frame: &mut [f32], state: &S, then: impl FnOnce(Frame<'_>) -> T) -> T {
        frame[..self.numbers.len()].copy_from_slice(&self.numbers);
        let frame = Frame(Cell::from_mut(frame).as_slice_of_cells());
        let mut filling = Filling { frame, next: Slot(self.numbers.len() as u32) };
        for input in &self.inputs {
            filling.push(input.read(state));
        }
        for Batch { op, operands } in &self.batches {
            op.apply(operands, &mut filling);
        }
        then(frame)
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
