//! What a search finds.

mod check;
mod decision;
mod tree;

use alloc::vec::Vec;
use core::fmt;

pub use check::{BrokenPlan, Rejection, replay};
pub(crate) use check::{check_node, check_rest};
pub(crate) use decision::Decision;
use gumption_core::WorldState;
pub use tree::Node;
pub(crate) use tree::Unfolder;

use crate::{Operator, State, Subtask, Task};

/// Past this depth a printed tree indents no further, so that its size stays linear.
pub(crate) const MAX_INDENT: usize = 32;

/// The steps that reach a goal from a state, and how the goal was decomposed into them.
///
/// A [`Planner`](crate::Planner) lends its plan; clone it to keep it. It prints as a tree.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
pub struct Plan<T: Task> {
    pub(crate) goal: T,
    pub(crate) start: State<T>,
    pub(crate) steps: Vec<T::Operator>,
    /// One for each task in the tree, parents first.
    pub(crate) decisions: Vec<Decision>,
    pub(crate) proven_cheapest: bool,
}

impl<T: Task> Plan<T> {
    /// A plan to be filled in.
    pub(crate) fn empty(start: &State<T>, goal: T) -> Self {
        let start = start.clone();
        Self { goal, start, steps: Vec::new(), decisions: Vec::new(), proven_cheapest: false }
    }

    fn copy_lists(&mut self, source: &Self) {
        self.steps.clone_from(&source.steps);
        self.decisions.clone_from(&source.decisions);
        self.proven_cheapest = source.proven_cheapest;
    }

    /// The task that it carries out.
    pub fn goal(&self) -> &T {
        &self.goal
    }

    /// The state that it was planned from.
    pub fn start(&self) -> &State<T> {
        &self.start
    }

    /// What to do, in order.
    #[inline]
    pub fn steps(&self) -> &[T::Operator] {
        &self.steps
    }

    /// Each step with the state that it is predicted to leave.
    pub fn states(&self) -> impl Iterator<Item = (&T::Operator, State<T>)> {
        self.steps.iter().scan(self.start.clone(), |state, step| {
            step.apply(state);
            Some((step, state.clone()))
        })
    }

    /// The sum of its steps' costs, worked out on each call.
    pub fn cost(&self) -> f64 {
        self.costs().fold(0.0, |sum, (_, cost)| sum + cost)
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = (&T::Operator, f64)> {
        self.steps.iter().scan(self.start.clone(), |state, step| {
            let cost = step.cost(state);
            step.apply(state);
            Some((step, cost))
        })
    }

    /// Whether [`Planner::cheapest`](crate::Planner::cheapest) showed that no plan costs less.
    pub fn is_proven_cheapest(&self) -> bool {
        self.proven_cheapest
    }

    /// Its tasks and steps, each parent before its subtasks, worked out on each call.
    pub fn decomposition(&self) -> Vec<Node<T>> {
        let mut nodes = Vec::new();
        Unfolder::new().unfold(self, &mut self.start.clone(), &mut nodes);
        nodes
    }

    /// Checks every method's and step's conditions from `state`, and gives the state at the end.
    ///
    /// # Errors
    ///
    /// The first condition that does not hold.
    pub fn replay(&self, state: &State<T>) -> Result<State<T>, BrokenPlan<T>> {
        let mut state = state.clone();
        check_rest(&self.decomposition(), 0, &mut state, &mut Vec::new())?;
        Ok(state)
    }
}

impl<T: Task> Clone for Plan<T> {
    fn clone(&self) -> Self {
        let mut plan = Self::empty(&self.start, self.goal.clone());
        plan.copy_lists(self);
        plan
    }

    fn clone_from(&mut self, source: &Self) {
        self.goal.clone_from(&source.goal);
        self.start.assign(&source.start);
        self.copy_lists(source);
    }
}

impl<T: Task> fmt::Display for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = self.decomposition();
        let mut indents: Vec<usize> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            // A task that ends by calling itself is a loop, and reads better as a list.
            let indent = node.parent().map_or(0, |parent| {
                let loops = nodes[parent].end() == node.end() && nodes[parent].is_like(node);
                MAX_INDENT.min(indents[parent] + usize::from(!loops))
            });
            indents.push(indent);
            write!(f, "{}{:2$}", if index == 0 { "" } else { "\n" }, "", 2 * indent)?;
            match (node.subtask(), node.method()) {
                (Subtask::Task(task), Some(method)) => write!(f, "{task:?}: {}", method.name)?,
                (Subtask::Task(task), None) => write!(f, "{task:?}")?,
                (Subtask::Step(step), _) => write!(f, "{}. {step:?}", node.steps().end)?,
            }
        }
        Ok(())
    }
}

impl<T: Task> fmt::Debug for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plan = f.debug_struct("Plan");
        plan.field("goal", &self.goal).field("steps", &self.steps).finish_non_exhaustive()
    }
}
