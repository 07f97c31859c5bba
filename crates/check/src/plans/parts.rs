//! A domain's operators and methods, as parts of a coverage.
//!
//! A step or a task tells only its own description, so sub-domains that describe one alike share
//! its part.

use gumption_htn::{MethodInfo, Operator, OperatorInfo, Plan, State, Subtask, Task, TaskInfo};

use crate::panics::catch;
use crate::{Coverage, PartKind};

/// A domain's descriptions, each with the place of its first part.
#[derive(Debug, Default)]
pub(crate) struct DomainParts {
    tasks: Vec<(&'static TaskInfo, usize)>,
    operators: Vec<(&'static OperatorInfo, usize)>,
}

fn place<I: PartialEq>(parts: &[(&I, usize)], info: &I) -> Option<usize> {
    parts.iter().find(|(known, _)| *known == info).map(|&(_, place)| place)
}

impl DomainParts {
    pub(crate) fn of<T: Task>(coverage: &mut Coverage) -> Self {
        let mut parts = Self::default();
        parts.list_tasks(T::ALL, "", coverage);
        parts.list_operators(T::Operator::ALL, "", coverage);
        parts
    }

    pub(super) fn list_operators(
        &mut self,
        all: &'static [OperatorInfo],
        path: &str,
        to: &mut Coverage,
    ) {
        for info in all {
            let name = format!("{path}{}", info.name);
            match info.includes {
                Some(included) => self.list_operators(included, &format!("{name}/"), to),
                None if place(&self.operators, info).is_some() => {}
                None => self.operators.push((info, to.add(PartKind::Operator, name))),
            }
        }
    }

    pub(crate) fn mark_step(&self, info: &OperatorInfo, coverage: &mut Coverage) {
        if let Some(place) = place(&self.operators, info) {
            coverage.mark(place);
        }
    }

    fn list_tasks(&mut self, all: &'static [TaskInfo], path: &str, to: &mut Coverage) {
        for info in all {
            let name = format!("{path}{}", info.name);
            if let Some(included) = info.includes {
                self.list_tasks(included, &format!("{name}/"), to);
            } else if place(&self.tasks, info).is_none() {
                self.tasks.push((info, to.parts().len()));
                for method in info.methods {
                    let part = to.add(PartKind::Method, format!("{name}: {}", method.name));
                    to.give_reason(part, 0.0, format_args!("no plan has the task {name}"));
                }
            }
        }
    }

    pub(crate) fn mark_methods<T: Task>(&self, plan: &Plan<T>, coverage: &mut Coverage) {
        let mut state = plan.start().clone();
        for node in plan.decomposition() {
            if let Subtask::Step(step) = node.subtask() {
                step.apply(&mut state);
            } else if let Some((task, chosen)) = node.chosen()
                && let Some(first) = place(&self.tasks, task.info())
            {
                coverage.mark(first + chosen);
                for method in 0..task.info().methods.len() {
                    if coverage.wants_reason(first + method) {
                        let (weight, reason) = why_not(task, method, chosen, &state);
                        coverage.give_reason(first + method, weight, reason);
                    }
                }
            }
        }
    }
}

/// Why a task took the `chosen` method and not this one, and how telling that is.
fn why_not<T: Task>(task: &T, method: usize, chosen: usize, state: &State<T>) -> (f32, String) {
    let methods = task.info().methods;
    // A condition may count on the earlier methods' having failed, and panic if they have not.
    let can_enter = catch(|| task.when(method, state) && task.during(method, state) != Some(false));
    let winner = methods[chosen].name;
    if !can_enter.unwrap_or(false) {
        let MethodInfo { when, during, .. } = methods[method];
        let texts: Vec<_> = when.into_iter().chain(during).map(|it| format!(" `{it}`")).collect();
        (1.0, format!("its condition{} never held when its task came up", texts.join(" and")))
    } else if method > chosen {
        (2.0, format!("whenever its condition held, an earlier method such as `{winner}` won"))
    } else {
        (3.0, format!("it was tried, but always gave way to a later method such as `{winner}`"))
    }
}
