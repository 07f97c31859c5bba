//! Sub-domains: tasks and operators from one enum, used in another.

use core::marker::PhantomData;

use super::{Flow, Sink, Subtask, Task};

/// A task or operator type that has a variant for the sub-domain `Part`. Each includes itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not include `{Part}`",
    note = "give `{Self}` a variant that holds a `{Part}`, marked `include`"
)]
pub trait Includes<Part> {
    /// Wraps a value of the sub-domain.
    fn include(part: Part) -> Self;
}

impl<T> Includes<T> for T {
    #[inline(always)]
    fn include(part: T) -> T {
        part
    }
}

/// What may stand in a method of `T`: a task, an operator, one of an included domain, or a
/// [`Subtask`]. The compiler infers `Kind`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a subtask of `{T}`",
    label = "not a task or an operator of this domain",
    note = "to list what an iterator or a collection holds, write `..` before it"
)]
pub trait IntoSubtask<T: Task, Kind> {
    /// Converts it.
    fn into_subtask(self) -> Subtask<T>;
}

#[derive(Debug)]
pub enum AsTask {}
#[derive(Debug)]
pub enum AsStep {}
#[derive(Debug)]
pub enum AsItIs {}

impl<T: Task + Includes<X>, X> IntoSubtask<T, AsTask> for X {
    #[inline(always)]
    fn into_subtask(self) -> Subtask<T> {
        Subtask::Task(T::include(self))
    }
}

impl<T: Task<Operator: Includes<X>>, X> IntoSubtask<T, AsStep> for X {
    #[inline(always)]
    fn into_subtask(self) -> Subtask<T> {
        Subtask::Step(T::Operator::include(self))
    }
}

impl<T: Task> IntoSubtask<T, AsItIs> for Subtask<T> {
    #[inline(always)]
    fn into_subtask(self) -> Self {
        self
    }
}

/// How one variant wraps a sub-domain's tasks and operators.
pub trait Lift {
    /// The sub-domain's task type.
    type Part: Task;
    /// The task type that includes it.
    type Whole: Task;
    /// Wraps a task.
    fn task(task: Self::Part) -> Self::Whole;
    /// Wraps an operator.
    fn step(step: <Self::Part as Task>::Operator) -> <Self::Whole as Task>::Operator;
}

/// The sink `K`, taking a sub-domain's subtasks.
#[derive(Debug)]
pub struct Lifted<L, K>(PhantomData<(L, K)>);

impl<L: Lift, K: Sink<L::Whole>> Sink<L::Part> for Lifted<L, K> {
    type Target = K::Target;

    #[inline(always)]
    fn skipped(target: &K::Target) -> usize {
        K::skipped(target)
    }

    #[inline(always)]
    fn way(
        target: &mut K::Target,
        binding: Option<usize>,
        list: impl Fn(&mut K::Target) -> Flow,
    ) -> Flow {
        K::way(target, binding, list)
    }

    #[inline(always)]
    fn ending(target: &mut K::Target) {
        K::ending(target);
    }

    #[inline(always)]
    fn step(target: &mut K::Target, step: <L::Part as Task>::Operator) -> Flow {
        K::step(target, L::step(step))
    }

    #[inline(always)]
    fn task(target: &mut K::Target, task: L::Part) -> Flow {
        K::task(target, L::task(task))
    }
}
