//! A domain as an outline, for diagrams.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use gumption_core::{Label, Outline};

use super::{MethodInfo, Operator, OperatorInfo, Task, TaskInfo};

/// Every task of the domain `T`, with its methods and their subtasks. A sub-domain's tasks are named
/// by their path, as in `Nav/Reach`.
pub fn outline<T: Task>() -> Outline {
    let domain = Domain {
        tasks: flatten(T::ALL, "", |task| (task.name, task.includes)),
        operators: flatten(T::Operator::ALL, "", |operator| (operator.name, operator.includes)),
    };
    Outline::new(Outline::DOMAIN, domain.tasks.iter().map(|task| domain.task(task)))
}

/// A description, and the path of the sub-domain that has it, such as `Nav/`.
type Scoped<I> = (String, &'static I);

fn flatten<I>(
    all: &'static [I],
    scope: &str,
    parts: fn(&I) -> (&'static str, Option<&'static [I]>),
) -> Vec<Scoped<I>> {
    let flat = |info| match parts(info) {
        (name, Some(included)) => flatten(included, &format!("{scope}{name}/"), parts),
        (_, None) => [(scope.into(), info)].into(),
    };
    all.iter().flat_map(flat).collect()
}

struct Domain {
    tasks: Vec<Scoped<TaskInfo>>,
    operators: Vec<Scoped<OperatorInfo>>,
}

impl Domain {
    fn task(&self, (scope, task): &Scoped<TaskInfo>) -> Outline {
        let methods = task.methods.iter().map(|method| self.method(scope, method));
        Outline::new(Outline::TASK, methods).labelled(Label::Name(&format!("{scope}{}", task.name)))
    }

    fn method(&self, scope: &str, method: &MethodInfo) -> Outline {
        let subtasks = method.then.iter().map(|written| self.subtask(scope, written));
        let outline = Outline::new(Outline::METHOD, subtasks).labelled(Label::Name(method.name));
        let outline = method.when.into_iter().fold(outline, Outline::entered);
        with_code(with_code(outline, "during", method.during), "each", method.each)
    }

    /// Finds what a list's entry names. One that is computed, or could be several things, stays text.
    fn subtask(&self, scope: &str, written: &str) -> Outline {
        let leaf = |kind, name: &str| Outline::new(kind, []).labelled(Label::Name(name));
        let reference = |(scope, task): &Scoped<TaskInfo>| {
            leaf(Outline::REFERENCE, &format!("{scope}{}", task.name))
        };
        if let Some(own) = self.tasks.iter().find(|(at, task)| at == scope && task.name == written)
        {
            return reference(own);
        }
        let is_path =
            written.chars().all(|letter| letter.is_alphanumeric() || "_:".contains(letter));
        let name = written.rsplit("::").next().filter(|_| is_path);
        let is_included = |at: &str| at != scope && at.starts_with(scope);
        let tasks =
            self.tasks.iter().filter(|(at, task)| is_included(at) && name == Some(task.name));
        let operators = self.operators.iter().filter(|(_, operator)| name == Some(operator.name));
        let operators = operators.map(|(_, operator)| {
            with_code(leaf(Outline::STEP, operator.name), "when", operator.when)
        });
        let mut found: Vec<_> = tasks.map(reference).chain(operators).collect();
        found.dedup();
        <[_; 1]>::try_from(found).map_or_else(|_| leaf(Outline::STEP, written), |[only]| only)
    }
}

fn with_code(outline: Outline, key: &str, code: Option<&str>) -> Outline {
    code.into_iter().fold(outline, |outline, code| outline.detailed(format_args!("{key} {code}")))
}
