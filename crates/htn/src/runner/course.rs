//! A plan that is being carried out.

use alloc::vec::Vec;

use gumption_core::WorldState;

use super::Scratch;
use crate::plan::{check_node, check_rest};
use crate::{BrokenPlan, Node, Plan, State, Subtask, Task};

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
pub(super) struct Course<T: Task> {
    pub(super) plan: Plan<T>,
    /// How many steps have succeeded.
    pub(super) done: usize,
    /// The running step's node, or between steps the first node that has not been entered.
    node: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) nodes: Vec<Node<T>>,
    /// The entered methods that set a `during`.
    #[cfg_attr(feature = "serde", serde(skip))]
    guards: Vec<usize>,
    /// From this node on, every unfinished task is on its first method.
    #[cfg_attr(feature = "serde", serde(skip))]
    unbeatable_from: usize,
}

/// Where a rival plan first takes a better method. A lesser win is a bigger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Win {
    node: usize,
    method: usize,
}

impl<T: Task> Course<T> {
    pub(super) fn new(plan: Plan<T>) -> Self {
        Self { plan, done: 0, node: 0, nodes: Vec::new(), guards: Vec::new(), unbeatable_from: 0 }
    }

    /// Starts on another plan. Returns whether the domain bears it out.
    pub(super) fn restart(&mut self, plan: &Plan<T>, scratch: &mut Scratch<T>) -> bool {
        self.plan.clone_from(plan);
        (self.done, self.node) = (0, 0);
        self.rebuild(scratch)
    }

    /// Works out all that a save leaves out. Returns whether the domain bears the plan out.
    pub(super) fn rebuild(&mut self, scratch: &mut Scratch<T>) -> bool {
        self.guards.clear();
        self.nodes.clear();
        self.nodes.reserve_exact(self.plan.steps.len() + self.plan.decisions.len());
        if !scratch.unfolder.unfold(&self.plan, &mut scratch.state, &mut self.nodes) {
            return false;
        }
        let is_beatable = |node: &&Node<T>| node.chosen().is_some_and(|(_, method)| method > 0);
        self.unbeatable_from =
            self.nodes.iter().filter(is_beatable).map(Node::end).max().unwrap_or(0);
        let Some(entered) = self.nodes.get(..self.node) else { return false };
        scratch.state.assign(&self.plan.start);
        entered.iter().filter(|node| node.chosen().is_none()).count() == self.done
            && check_rest(entered, 0, &mut scratch.state, &mut self.guards).is_ok()
    }

    #[inline]
    pub(super) fn remaining(&self) -> &[T::Operator] {
        self.plan.steps.get(self.done..).unwrap_or_default()
    }

    pub(super) fn nodes_left(&self) -> usize {
        self.nodes.len() - self.node
    }

    /// Checks all that is left, from a state in which the current step has yet to start.
    pub(super) fn validate(
        &self,
        state: &State<T>,
        scratch: &mut Scratch<T>,
    ) -> Result<(), BrokenPlan<T>> {
        scratch.state.assign(state);
        scratch.guards.clone_from(&self.guards);
        check_rest(&self.nodes, self.node, &mut scratch.state, &mut scratch.guards)
    }

    /// Enters the methods that lead to the next step, and gives that step if it can start.
    pub(super) fn enter_step(
        &mut self,
        state: &State<T>,
    ) -> Result<Option<&T::Operator>, BrokenPlan<T>> {
        while let Some(node) = self.nodes.get(self.node) {
            check_node(&self.nodes, self.node, state, &mut self.guards)?;
            if let Subtask::Step(step) = node.subtask() {
                return Ok(Some(step));
            }
            self.node += 1;
        }
        Ok(None)
    }

    pub(super) fn is_at_step(&self) -> bool {
        self.nodes.get(self.node).is_some_and(|node| node.chosen().is_none())
    }

    pub(super) fn finish_step(&mut self) {
        (self.node, self.done) = (self.node + 1, self.done + 1);
    }

    pub(super) fn is_beatable(&self) -> bool {
        self.node < self.unbeatable_from
    }

    /// Where `rival` wins, if it does at the first unfinished task for which the methods differ.
    pub(super) fn beaten_by(&self, rival: &Plan<T>, scratch: &mut Scratch<T>) -> Option<Win> {
        let Scratch { unfolder, state, nodes: theirs, pairs, .. } = scratch;
        if rival.decisions == self.plan.decisions && self.done == 0
            || !unfolder.unfold(rival, state, theirs)
        {
            return None;
        }
        let ours = &self.nodes;
        pairs.clear();
        pairs.push((0, 0));
        while let Some((our, their)) = pairs.pop() {
            if ours[our].end() <= self.node || !ours[our].is_like(&theirs[their]) {
                continue;
            }
            let ((_, our_method), (_, method)) = ours[our].chosen().zip(theirs[their].chosen())?;
            if method != our_method {
                return (method < our_method).then_some(Win { node: our, method });
            }
            let first = pairs.len();
            pairs.extend(subtasks_of(ours, our).zip(subtasks_of(theirs, their)));
            pairs[first..].reverse();
        }
        None
    }
}

/// The places of the tasks, not the steps, that the task at `parent` lists.
fn subtasks_of<T: Task>(nodes: &[Node<T>], parent: usize) -> impl Iterator<Item = usize> {
    let within = move |child: usize| (child < nodes[parent].end()).then_some(child);
    let children =
        core::iter::successors(within(parent + 1), move |&child| within(nodes[child].end()));
    children.filter(|&child| nodes[child].chosen().is_some())
}
