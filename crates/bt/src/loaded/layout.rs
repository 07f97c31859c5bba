//! A tree laid out for running: one array, with subtrees expanded and siblings side by side.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Range;

use gumption_script::Diagnostics;

use super::file::{self, Fault, Form, Rule, Written};
use super::region::{Links, link_regions};
use super::run::{Leaf, Memory};
use crate::composite::thresholds_text;

/// What all agents share. `E` is a compiled expression, and `L` a leaf.
pub(super) struct Layout<E, L> {
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
    pub(super) expressions: Vec<E>,
    pub(super) notes: Vec<Note>,
    /// The memory of an agent that has yet to start.
    pub(super) blank: Memory<L>,
    /// The same for two trees only if one can run on the other's memory.
    pub(super) fingerprint: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) op: Op,
    first_child: u32,
    children: u32,
    /// Its place among the memory's leaves, kept nodes or places, whichever it uses.
    pub(super) slot: u32,
    /// Its first place among the memory's lists.
    pub(super) list: u32,
    pub(super) expression: u32,
    /// The test that admits it, if it is the body of a branch.
    pub(super) gate: Gate,
    pub(super) links: Links,
    note: u32,
}

impl Node {
    /// Where its children lie in the array.
    #[inline]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + self.children as usize
    }
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Op {
    Do,
    Condition,
    /// A sequence or a selector at the top of a region.
    Region(Rule),
    Composite(Rule),
    Shuffled(Rule),
    Priority,
    Switch,
    Kept,
    Invert,
    ForceSuccess,
    ForceFailure,
    Succeed,
    Fail,
    RunForever,
}

#[derive(Clone, Copy)]
pub(super) enum Gate {
    None,
    Holds(u32),
    Equals(f32),
    Otherwise,
}

/// What is seldom read of a node. Every use of a subtree shares the notes of the nodes inside it.
pub(super) struct Note {
    pub(super) kind: &'static str,
    pub(super) name: Option<String>,
    pub(super) detail: Option<String>,
    pub(super) weights: Option<Vec<f32>>,
}

impl<E, L> Layout<E, L> {
    #[inline]
    pub(super) fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children()]
    }

    #[inline]
    pub(super) fn note(&self, node: &Node) -> &Note {
        &self.notes[node.note as usize]
    }
}

impl<E, L: Clone + Debug> Layout<E, L> {
    pub(super) fn new(
        written: &Written<L>,
        compile: impl Fn(&str) -> Result<E, Diagnostics>,
    ) -> Result<Self, Vec<Fault>> {
        let (fingerprint, expressions) = file::check(written, compile)?;
        let entries = written.entries.iter().enumerate();
        let with_expression = entries.filter(|(_, entry)| entry.form.expression().is_some());
        let (nodes, notes, blank) = Default::default();
        let mut builder = Builder {
            written,
            expressions: with_expression.map(|(entry, _)| entry).zip(0..).collect(),
            stamps: BTreeMap::new(),
            layout: Self { nodes, expressions, notes, blank, fingerprint },
        };
        builder.siblings(&[written.root], false);
        link_regions(&mut builder.layout.nodes);
        Ok(builder.layout)
    }
}

struct Builder<'w, E, L> {
    written: &'w Written<L>,
    /// The place of each entry's expression.
    expressions: BTreeMap<usize, u32>,
    /// For each child as written: its node, less children and memory, and the entry that has those.
    stamps: BTreeMap<usize, (Node, usize)>,
    layout: Layout<E, L>,
}

impl<E, L: Clone> Builder<'_, E, L> {
    /// Lays the entries out in a row, with all that is below them after it. Gives the row's start.
    fn siblings(&mut self, entries: &[usize], are_branches: bool) -> u32 {
        let first = self.layout.nodes.len();
        let stamps: Vec<_> = entries.iter().map(|&entry| self.stamp(entry, are_branches)).collect();
        self.layout.nodes.extend(stamps.iter().map(|(node, _)| node));
        for (index, (mut node, entry)) in (first..).zip(stamps) {
            let entry = &self.written.entries[entry];
            self.reserve(&mut node, &entry.form);
            node.children = entry.children.len() as u32;
            node.first_child =
                self.siblings(&entry.children, matches!(node.op, Op::Priority | Op::Switch));
            self.layout.nodes[index] = node;
        }
        first as u32
    }

    /// Folds into a node the entries around it that are no nodes: names, a branch's test, a shuffle.
    fn stamp(&mut self, outermost: usize, is_branch: bool) -> (Node, usize) {
        if let Some(&stamp) = self.stamps.get(&outermost) {
            return stamp;
        }
        let written = self.written;
        let (mut entry, mut name) = written.resolve(outermost);
        let mut step_in = |entry: &mut usize| {
            let (inner, inner_name) = written.resolve(written.entries[*entry].children[0]);
            (*entry, name) = (inner, name.or(inner_name));
        };
        let gate = match written.entries[entry].form {
            _ if !is_branch => Gate::None,
            Form::Guard(_) => Gate::Holds(self.expressions[&entry]),
            Form::Case(value) => Gate::Equals(value),
            _ => Gate::Otherwise,
        };
        if is_branch {
            step_in(&mut entry);
        }
        let shuffle = match &written.entries[entry].form {
            Form::Shuffled(weights) => Some(weights),
            _ => None,
        };
        if shuffle.is_some() {
            step_in(&mut entry);
        }
        let file::Entry { word, form, .. } = &written.entries[entry];
        let (kind, detail) = match form {
            Form::Composite(Rule::Parallel(Some([successes, failures]))) => {
                ("Parallel", Some(thresholds_text(successes, failures)))
            }
            Form::Kept(_, detail) => (*word, detail.clone()),
            _ => (*word, None),
        };
        let node = Node {
            op: op(form, shuffle.is_some()),
            first_child: 0,
            children: 0,
            slot: 0,
            list: 0,
            expression: self.expressions.get(&entry).copied().unwrap_or(u32::MAX),
            gate,
            links: Links::default(),
            note: self.layout.notes.len() as u32,
        };
        let weights = shuffle.cloned().flatten();
        self.layout.notes.push(Note { kind, name: name.map(String::from), detail, weights });
        self.stamps.insert(outermost, (node, entry));
        (node, entry)
    }

    /// Makes room in the blank memory for what the node keeps.
    fn reserve(&mut self, node: &mut Node, form: &Form) {
        fn append<T>(row: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> u32 {
            let first = row.len() as u32;
            row.extend(more);
            first
        }
        let Memory { places, lists, kept, leaves } = &mut self.layout.blank;
        let (place_count, list_count) = node.op.room();
        node.list = append(lists, (0..list_count).map(|_| Vec::new()));
        node.slot = match (form, form.kept()) {
            (Form::Do(leaf), _) => append(leaves, [Leaf::new(self.written.leaves[*leaf].clone())]),
            (_, Some(node)) => append(kept, [node]),
            _ => append(places, (0..place_count).map(|_| 0)),
        };
    }
}

fn op(form: &Form, is_shuffled: bool) -> Op {
    match *form {
        Form::Composite(rule) if is_shuffled => Op::Shuffled(rule),
        Form::Composite(rule) => Op::Composite(rule),
        Form::Priority => Op::Priority,
        Form::Switch(_) => Op::Switch,
        Form::Guard(_) | Form::Kept(..) => Op::Kept,
        Form::Invert => Op::Invert,
        Form::ForceSuccess => Op::ForceSuccess,
        Form::ForceFailure => Op::ForceFailure,
        Form::Condition(_) => Op::Condition,
        Form::Succeed => Op::Succeed,
        Form::Fail => Op::Fail,
        Form::RunForever => Op::RunForever,
        Form::Do(_) => Op::Do,
        Form::Shuffled(_) | Form::Case(_) | Form::Otherwise | Form::Named(_) | Form::Subtree(_) => {
            unreachable!("in a checked tree, these are folded into the node that they hold")
        }
    }
}

impl Op {
    /// How many places and lists it keeps. A shuffle's come after those of its rule.
    pub(super) fn room(self) -> (usize, usize) {
        match self {
            Self::Composite(Rule::Parallel(_) | Rule::Race) => (0, 1),
            Self::Composite(Rule::ResumingSequence) => (2, 0),
            Self::Composite(_) | Self::Priority | Self::Switch => (1, 0),
            Self::Shuffled(rule) => {
                let (places, lists) = Self::Composite(rule).room();
                (places + 1, lists + 1)
            }
            _ => (0, 0),
        }
    }
}
