//! What a domain says about itself, for explanations, diagrams and coverage.

use crate::plan::Decision;

/// One kind of operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperatorInfo {
    /// The variant's name.
    pub name: &'static str,
    /// The source text of its `when`.
    pub when: Option<&'static str>,
    /// If the variant includes a sub-domain, that domain's operators.
    pub includes: Option<&'static [OperatorInfo]>,
}

impl OperatorInfo {
    /// An operator with only a name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, when: None, includes: None }
    }

    /// Adds the text of its `when`.
    pub const fn when(self, text: &'static str) -> Self {
        Self { when: Some(text), ..self }
    }

    /// Makes it stand for a sub-domain.
    pub const fn includes(self, operators: &'static [Self]) -> Self {
        Self { includes: Some(operators), ..self }
    }
}

/// One kind of task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskInfo {
    /// The variant's name.
    pub name: &'static str,
    /// Its methods, in priority order.
    pub methods: &'static [MethodInfo],
    /// If the variant includes a sub-domain, that domain's tasks.
    pub includes: Option<&'static [TaskInfo]>,
    /// Whether it may come up inside itself while other subtasks still wait.
    pub(crate) nests: bool,
}

impl TaskInfo {
    /// A task with these methods.
    ///
    /// # Panics
    ///
    /// If there are more than 1,000.
    pub const fn new(name: &'static str, methods: &'static [MethodInfo]) -> Self {
        assert!(methods.len() <= Decision::MAX_METHODS, "a task has at most 1,000 methods");
        Self { name, methods, includes: None, nests: true }
    }

    /// Makes it stand for a sub-domain.
    pub const fn includes(self, tasks: &'static [Self]) -> Self {
        Self { includes: Some(tasks), ..self }
    }

    /// Promises that the task recurs only as the very last of its own subtasks, if at all. The
    /// derive works this out. It makes a search that loops cheaper.
    pub const fn never_nests(self) -> Self {
        Self { nests: false, ..self }
    }
}

/// One method of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MethodInfo {
    /// Its name.
    pub name: &'static str,
    /// The source text of its `when`.
    pub when: Option<&'static str>,
    /// The source text of its `during`.
    pub during: Option<&'static str>,
    /// The source text of its `each`.
    pub each: Option<&'static str>,
    /// Its subtasks: a variant's name, or the source text of a computed entry. Another enum's variant
    /// has its whole path if this enum has one of the same name.
    pub then: &'static [&'static str],
    /// Whether it is known to have no bindings.
    pub(crate) single: bool,
}

impl MethodInfo {
    /// A method with only a name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, when: None, during: None, each: None, then: &[], single: false }
    }

    /// Adds the text of its `when`.
    pub const fn when(self, text: &'static str) -> Self {
        Self { when: Some(text), ..self }
    }

    /// Adds the text of its `during`.
    pub const fn during(self, text: &'static str) -> Self {
        Self { during: Some(text), ..self }
    }

    /// Adds the text of its `each`.
    pub const fn each(self, text: &'static str) -> Self {
        Self { each: Some(text), ..self }
    }

    /// Adds the names of its subtasks.
    pub const fn then(self, subtasks: &'static [&'static str]) -> Self {
        Self { then: subtasks, ..self }
    }

    #[doc(hidden)]
    pub const fn single(self) -> Self {
        Self { single: true, ..self }
    }
}
