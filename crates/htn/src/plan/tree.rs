//! A plan's decomposition, rebuilt from its decisions.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::Range;

use gumption_core::WorldState;

use super::Plan;
use crate::search::Menu;
use crate::{MethodInfo, Operator, State, Subtask, Task};

/// A task or a step in a plan's [decomposition](Plan::decomposition).
#[derive(Clone, Debug)]
pub struct Node<T: Task> {
    subtask: Subtask<T>,
    method: u16,
    /// One more than its place, so that the `Option` takes no room.
    parent: Option<NonZeroU32>,
    steps: Range<u32>,
    end: u32,
}

impl<T: Task> Node<T> {
    /// The task or the step.
    pub fn subtask(&self) -> &Subtask<T> {
        &self.subtask
    }

    /// The method chosen, if this is a task.
    pub fn method(&self) -> Option<&'static MethodInfo> {
        self.chosen().and_then(|(task, method)| task.info().methods.get(method))
    }

    /// The task and the place of its chosen method, if this is a task.
    pub fn chosen(&self) -> Option<(&T, usize)> {
        match &self.subtask {
            Subtask::Task(task) => Some((task, self.method as usize)),
            Subtask::Step(_) => None,
        }
    }

    /// The place of the task that listed it. The goal has none.
    pub fn parent(&self) -> Option<usize> {
        self.parent.map(|parent| parent.get() as usize - 1)
    }

    /// The plan's steps that lie under it.
    pub fn steps(&self) -> Range<usize> {
        self.steps.start as usize..self.steps.end as usize
    }

    /// The place of the first node after it that is not under it.
    pub(crate) fn end(&self) -> usize {
        self.end as usize
    }

    /// Whether both are the same kind of task, whatever their fields hold.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.chosen()
            .zip(other.chosen())
            .is_some_and(|((a, _), (b, _))| a.info().name == b.info().name)
    }
}

/// The buffers for rebuilding decompositions.
#[derive(Clone)]
pub(crate) struct Unfolder<T: Task> {
    menu: Menu<T>,
    /// Subtasks still to come, the next one last, each with its parent.
    waiting: Vec<(Subtask<T>, Option<NonZeroU32>)>,
}

impl<T: Task> Unfolder<T> {
    pub(crate) const fn new() -> Self {
        Self { menu: Menu::new(), waiting: Vec::new() }
    }

    /// Follows the plan's decisions for as long as they fit the domain, using `state` as scratch.
    /// Returns whether they made a whole tree with the plan's steps.
    pub(crate) fn unfold(
        &mut self,
        plan: &Plan<T>,
        state: &mut State<T>,
        nodes: &mut Vec<Node<T>>,
    ) -> bool {
        nodes.clear();
        state.assign(&plan.start);
        self.waiting.clear();
        self.waiting.push((Subtask::Task(plan.goal.clone()), None));
        let (mut decisions, mut steps) = (plan.decisions.iter(), 0);
        let mut is_as_planned = true;
        let whole = loop {
            let Some((subtask, parent)) = self.waiting.pop() else {
                break is_as_planned && decisions.len() == 0 && steps as usize == plan.steps.len();
            };
            let (place, first_step) = (nodes.len() as u32, steps);
            let method = match &subtask {
                Subtask::Step(step) if step.when(state) => {
                    is_as_planned &= plan.steps.get(steps as usize).is_some_and(|it| it.same(step));
                    step.apply(state);
                    steps += 1;
                    0
                }
                Subtask::Step(_) => break false,
                Subtask::Task(task) => {
                    let Some(&decision) = decisions.next() else { break false };
                    let Some(list) = self.menu.take_list(task, decision, state) else {
                        break false;
                    };
                    self.waiting
                        .extend(list.rev().map(|subtask| (subtask, NonZeroU32::new(place + 1))));
                    decision.method() as u16
                }
            };
            nodes.push(Node { subtask, method, parent, steps: first_step..steps, end: place + 1 });
        };
        for index in (0..nodes.len()).rev() {
            let (end, steps) = (nodes[index].end, nodes[index].steps.end);
            if let Some(parent) = nodes[index].parent() {
                let parent = &mut nodes[parent];
                (parent.end, parent.steps.end) = (parent.end.max(end), parent.steps.end.max(steps));
            }
        }
        whole
    }
}
