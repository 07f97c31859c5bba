//! Checks a plan against a state.

use alloc::vec::Vec;
use core::fmt;

use super::Node;
use crate::State;
use crate::{MethodInfo, Operator, Subtask, Task};

/// A condition that does not hold.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
#[non_exhaustive]
pub enum Rejection<T: Task> {
    /// A step's `when`.
    Step(T::Operator),
    /// The `when` of a task's method.
    When(T, usize),
    /// The `during` of a task's method.
    During(T, usize),
    /// A method's `each` gave nothing.
    NoBinding(T, usize),
    /// The step failed earlier, so the runner does not plan with it.
    Excluded(T::Operator),
}

impl<T: Task> Rejection<T> {
    /// The condition's source text, where the domain gives it.
    pub fn condition(&self) -> Option<&'static str> {
        match self {
            Self::Step(step) => step.info().when,
            Self::When(task, method) => method_of(task, *method).when,
            Self::During(task, method) => method_of(task, *method).during,
            Self::NoBinding(task, method) => method_of(task, *method).each,
            Self::Excluded(_) => None,
        }
    }
}

fn method_of<T: Task>(task: &T, method: usize) -> &'static MethodInfo {
    task.info().methods.get(method).unwrap_or(const { &MethodInfo::new("?") })
}

impl<T: Task> fmt::Display for Rejection<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let condition = fmt::from_fn(|f| match self.condition() {
            Some(text) => write!(f, "`{text}`"),
            None => f.write_str("its condition"),
        });
        let name = |task, method: &usize| method_of(task, *method).name;
        match self {
            Self::Step(step) => write!(f, "{step:?} needs {condition}"),
            Self::When(task, at) => write!(f, "{task:?}: {} needs {condition}", name(task, at)),
            Self::During(task, at) => {
                write!(f, "{task:?}: {} needs {condition} throughout", name(task, at))
            }
            Self::NoBinding(task, at) => {
                write!(f, "{task:?}: {} gets no binding from {condition}", name(task, at))
            }
            Self::Excluded(step) => write!(f, "{step:?} has already failed"),
        }
    }
}

/// Where and why a plan does not work from a state.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "T: crate::SaveTask"))]
#[non_exhaustive]
pub struct BrokenPlan<T: Task> {
    /// How many steps work before it breaks.
    pub step: usize,
    /// What does not hold then.
    pub rejection: Rejection<T>,
}

impl<T: Task> fmt::Display for BrokenPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the plan breaks at step {}: {}", self.step + 1, self.rejection)
    }
}

impl<T: Task> core::error::Error for BrokenPlan<T> {}

/// Applies steps from anywhere to `state`, each only if its `when` holds.
///
/// # Errors
///
/// The place of the first step that cannot start. `state` is then the one that it rejects.
pub fn replay<O: Operator>(steps: &[O], state: &mut O::State) -> Result<(), usize> {
    for (index, step) in steps.iter().enumerate() {
        if !step.when(state) {
            return Err(index);
        }
        step.apply(state);
    }
    Ok(())
}

/// Checks the nodes from `first` on, and leaves `state` as the last good step does.
///
/// `guards` comes with the entered methods that set a `during`, outermost first.
pub(crate) fn check_rest<T: Task>(
    nodes: &[Node<T>],
    first: usize,
    state: &mut State<T>,
    guards: &mut Vec<usize>,
) -> Result<(), BrokenPlan<T>> {
    for place in first..nodes.len() {
        check_node(nodes, place, state, guards)?;
        if let Subtask::Step(step) = nodes[place].subtask() {
            step.apply(state);
        }
    }
    Ok(())
}

/// Checks that the node at `place` can be entered, and keeps `guards` up to date.
pub(crate) fn check_node<T: Task>(
    nodes: &[Node<T>],
    place: usize,
    state: &State<T>,
    guards: &mut Vec<usize>,
) -> Result<(), BrokenPlan<T>> {
    let node = &nodes[place];
    let broken = |rejection| Err(BrokenPlan { step: node.steps().start, rejection });
    while guards.pop_if(|guard| nodes[*guard].end() <= place).is_some() {}
    let mut open = guards.iter().filter_map(|&guard| nodes[guard].chosen());
    if let Subtask::Step(step) = node.subtask() {
        if let Some((task, method)) = open.find(|(task, at)| task.during(*at, state) == Some(false))
        {
            return broken(Rejection::During(task.clone(), method));
        }
        if !step.when(state) {
            return broken(Rejection::Step(step.clone()));
        }
    } else if let Some((task, method)) = node.chosen() {
        if !task.when(method, state) {
            return broken(Rejection::When(task.clone(), method));
        }
        match task.during(method, state) {
            Some(false) => return broken(Rejection::During(task.clone(), method)),
            Some(true) if !open.any(|(outer, at)| at == method && task.same_during(outer, at)) => {
                guards.push(place);
            }
            _ => {}
        }
    }
    Ok(())
}
