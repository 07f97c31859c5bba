//! All of a script's expressions, as one graph without repeats.

use alloc::vec;
use alloc::vec::Vec;
use std::collections::HashMap;

use crate::Name;
use crate::ops::{Op, Row, TRUTH};

/// What a node of a [`Graph`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(u32);

impl Value {
    pub(super) const FALSE: Self = Self(0);
    pub(super) const TRUE: Self = Self(1);

    /// Its node's place in the graph.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One step of a calculation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node<'s> {
    /// An `f32`, as its bits.
    Number(u32),
    /// One of the host's inputs.
    Input(&'s str),
    /// An operation on earlier nodes. Operands past its arity mean nothing.
    Apply(Op, [Value; 4]),
}

/// Nodes in an order in which they can be computed. Constants are folded, and what the source
/// repeats is there once, so the cost of running it is at most in proportion to the source.
#[derive(Debug)]
pub struct Graph<'s> {
    nodes: Vec<Node<'s>>,
    known: HashMap<Node<'s>, Value>,
    inputs: Vec<Name<'s>>,
    pub(super) conditions: HashMap<&'s str, Value>,
}

impl<'s> Graph<'s> {
    pub(super) fn new() -> Self {
        let (known, conditions) = (HashMap::new(), HashMap::new());
        let mut graph = Self { nodes: Vec::new(), known, inputs: Vec::new(), conditions };
        assert_eq!([graph.number(0.0), graph.number(1.0)], [Value::FALSE, Value::TRUE]);
        graph
    }

    /// Every mention of an input, also where its value is never needed.
    pub fn inputs(&self) -> &[Name<'s>] {
        &self.inputs
    }

    /// The names of the conditions, in no order.
    pub fn conditions(&self) -> impl Iterator<Item = &'s str> {
        self.conditions.keys().copied()
    }

    /// The nodes that it takes to compute `roots`, each after its operands.
    pub fn needed(&self, roots: impl IntoIterator<Item = Value>) -> Vec<(Value, Node<'s>)> {
        let mut is_needed = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| is_needed[root.index()] = true);
        let mut needed = Vec::new();
        for (index, &node) in self.nodes.iter().enumerate().rev() {
            if is_needed[index] {
                needed.push((Value(index as u32), node));
                if let Node::Apply(op, operands) = node {
                    operands[..op.arity()].iter().for_each(|each| is_needed[each.index()] = true);
                }
            }
        }
        needed.reverse();
        needed
    }

    fn add(&mut self, node: Node<'s>) -> Value {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Value(self.nodes.len() as u32 - 1)
        })
    }

    pub(super) fn number(&mut self, number: f32) -> Value {
        self.add(Node::Number(number.to_bits()))
    }

    pub(super) fn as_number(&self, value: Value) -> Option<f32> {
        match self.nodes[value.index()] {
            Node::Number(bits) => Some(f32::from_bits(bits)),
            _ => None,
        }
    }

    /// A condition, or else an input.
    pub(super) fn named(&mut self, name: Name<'s>) -> Value {
        self.conditions.get(name.text).copied().unwrap_or_else(|| {
            self.inputs.push(name);
            self.add(Node::Input(name.text))
        })
    }

    pub(super) fn apply(&mut self, op: Op, given: &[Value]) -> Value {
        let mut operands = [Value::FALSE; 4];
        operands[..given.len()].copy_from_slice(given);
        match operands.map(|operand| self.as_number(operand)) {
            [Some(a), Some(b), Some(c), Some(d)] => {
                let mut folded = Folded(0.0);
                op.apply(&[[a, b, c, d]], &mut folded);
                self.number(folded.0)
            }
            _ => self.add(Node::Apply(op, operands)),
        }
    }

    /// `test ? yes : no`. Where the test is a comparison, the two become one operation.
    pub(super) fn choose(&mut self, test: Value, yes: Value, no: Value) -> Value {
        let branch = |test| self.as_number(test).map(|test| if test > TRUTH { yes } else { no });
        if let Some(taken) = branch(test) {
            return taken;
        }
        if let Node::Apply(op @ (Op::IfLess | Op::IfAtMost | Op::IfEqual), [a, b, then, otherwise]) =
            self.nodes[test.index()]
            && let (Some(then), Some(otherwise)) = (branch(then), branch(otherwise))
        {
            return self.apply(op, &[a, b, then, otherwise]);
        }
        let truth = self.number(TRUTH);
        self.apply(Op::IfLess, &[truth, test, yes, no])
    }

    pub(super) fn and(&mut self, a: Value, b: Value) -> Value {
        let b = self.choose(b, Value::TRUE, Value::FALSE);
        self.choose(a, b, Value::FALSE)
    }

    pub(super) fn or(&mut self, a: Value, b: Value) -> Value {
        let b = self.choose(b, Value::TRUE, Value::FALSE);
        self.choose(a, Value::TRUE, b)
    }
}

/// The result of an operation on constants.
struct Folded(f32);

impl Row for Folded {
    type Place = f32;

    fn get(&self, constant: f32) -> f32 {
        constant
    }

    fn push(&mut self, result: f32) {
        self.0 = result;
    }
}
