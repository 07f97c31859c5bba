//! How a method hands its subtasks to whoever asked for them.
//!
//! A method does not return a list. It writes into a generic sink, so that a search can run each
//! subtask as it comes, by a static call, and stop the method at the first that fails.

use core::fmt;
use core::marker::PhantomData;
use core::ops::ControlFlow;

use super::include::Lifted;
use super::{IntoSubtask, Lift, State, Subtask, Task};
use crate::plan::Decision;
use crate::search::{Level, Path};

/// Whether the search wants more. Pass it on with `?`, and end with `Flow::Continue(())`.
pub type Flow = ControlFlow<Stop>;

/// The search's own reason for wanting no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop(pub(crate) Reason);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A subtask cannot be done.
    Failed,
    /// No more ways are needed for now.
    Enough,
    /// A dive's task is to be run again, on a script that leads to the next way under it.
    Rerun,
    /// A dive has left the rest of its work on the menu.
    Suspended,
    /// The same, because the fuel ran out as a binding was chosen.
    Paused,
    /// A dive needs to backtrack further than it can do cheaply.
    Surfaced,
    /// There are more subtasks or bindings than the limits allow.
    Overflow,
}

impl Reason {
    #[inline(always)]
    pub(crate) const fn stop(self) -> Flow {
        Flow::Break(Stop(self))
    }
}

/// Where subtasks go. Only the library implements it.
///
/// It is a strategy apart from its `Target`, so that a sub-domain can use its parent's target.
pub trait Sink<T: Task> {
    #[doc(hidden)]
    type Target;

    /// How many of this method's ways to pass over.
    #[doc(hidden)]
    fn skipped(target: &Self::Target) -> usize;

    /// Takes one way. `list` may be run more than once.
    #[doc(hidden)]
    fn way(
        target: &mut Self::Target,
        binding: Option<usize>,
        list: impl Fn(&mut Self::Target) -> Flow,
    ) -> Flow;

    #[doc(hidden)]
    fn step(target: &mut Self::Target, step: T::Operator) -> Flow;

    #[doc(hidden)]
    fn task(target: &mut Self::Target, task: T) -> Flow;

    /// Learns that the next subtask is its list's last.
    #[doc(hidden)]
    #[inline(always)]
    fn ending(_: &mut Self::Target) {}

    /// Takes a task along with the code that tries its methods, which spares a dispatch.
    #[doc(hidden)]
    #[inline(always)]
    fn variant(
        target: &mut Self::Target,
        task: T,
        _: impl FnOnce(&T, &mut Path<T>, &mut State<T>, Level) -> Flow,
    ) -> Flow {
        Self::task(target, task)
    }

    /// Takes a task that has only one way, along with the code of that way.
    #[doc(hidden)]
    #[inline(always)]
    fn fixed(target: &mut Self::Target, task: T, only_way: impl OnlyWay<T>) -> Flow {
        Self::variant(target, task, |task, path, state, level| {
            only_way.dive(task, path, state, level)
        })
    }
}

/// The code of a task that has one method and no bindings.
pub trait OnlyWay<T: Task> {
    /// See [`Task::when`].
    fn when(&self, task: &T, state: &State<T>) -> bool;
    /// See [`Task::expand`].
    fn expand<K: Sink<T>>(&self, task: &T, state: &State<T>, ways: Ways<'_, T, K>) -> Flow;
    /// Tries it in place.
    fn dive(&self, task: &T, path: &mut Path<T>, state: &mut State<T>, level: Level) -> Flow;
}

/// The ways in which one method can go, for [`Task::expand`] to fill in.
pub struct Ways<'a, T: Task, K: Sink<T>>(List<'a, T, K>);

/// The subtasks of one way, in order.
pub struct List<'a, T: Task, K: Sink<T>>(&'a mut K::Target, PhantomData<T>);

impl<'a, T: Task, K: Sink<T>> Ways<'a, T, K> {
    #[inline(always)]
    pub(crate) fn new(target: &'a mut K::Target) -> Self {
        Self(List(target, PhantomData))
    }

    /// The method has a single list of subtasks.
    #[inline(always)]
    pub fn one(self, list: impl Fn(&mut List<'_, T, K>) -> Flow) -> Flow {
        let Self(List(target, _)) = self;
        if K::skipped(target) > 0 {
            return Flow::Continue(());
        }
        K::way(
            target,
            None,
            #[inline(always)]
            |target| list(&mut List(target, PhantomData)),
        )
    }

    /// The method has a list of subtasks for each binding, to be tried in order. A search that
    /// gets past 1,048,576 of them has reached its limit.
    #[inline(always)]
    pub fn each<B: Clone>(
        self,
        bindings: impl IntoIterator<Item = B>,
        list: impl Fn(&mut List<'_, T, K>, B) -> Flow,
    ) -> Flow {
        let Self(List(target, _)) = self;
        let (mut bindings, skipped) = (bindings.into_iter(), K::skipped(target));
        if skipped > 0 && bindings.nth(skipped - 1).is_none() {
            return Flow::Continue(());
        }
        for (index, binding) in (skipped..).zip(bindings) {
            if index >= Decision::MAX_BINDINGS {
                return Reason::Overflow.stop();
            }
            K::way(
                target,
                Some(index),
                #[inline(always)]
                |target| list(&mut List(target, PhantomData), binding.clone()),
            )?;
        }
        Flow::Continue(())
    }

    /// The same ways, as the sub-domain that `L` lifts sees them.
    #[doc(hidden)]
    #[inline(always)]
    pub fn lift<L: Lift<Whole = T>>(self) -> Ways<'a, L::Part, Lifted<L, K>> {
        Ways::new(self.0.0)
    }
}

impl<T: Task, K: Sink<T>> List<'_, T, K> {
    /// Adds an operator.
    #[inline(always)]
    pub fn step(&mut self, step: T::Operator) -> Flow {
        K::step(self.0, step)
    }

    /// Adds a task.
    #[inline(always)]
    pub fn task(&mut self, task: T) -> Flow {
        K::task(self.0, task)
    }

    /// Adds either, from this domain or from one that it includes.
    #[inline(always)]
    pub fn push<Kind>(&mut self, subtask: impl IntoSubtask<T, Kind>) -> Flow {
        match subtask.into_subtask() {
            Subtask::Step(step) => self.step(step),
            Subtask::Task(task) => self.task(task),
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn ending(&mut self) {
        K::ending(self.0);
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn variant(
        &mut self,
        task: T,
        dive: impl FnOnce(&T, &mut Path<T>, &mut State<T>, Level) -> Flow,
    ) -> Flow {
        K::variant(self.0, task, dive)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn fixed(&mut self, task: T, only_way: impl OnlyWay<T>) -> Flow {
        K::fixed(self.0, task, only_way)
    }
}

impl<T: Task, K: Sink<T>> fmt::Debug for Ways<'_, T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ways").finish_non_exhaustive()
    }
}

impl<T: Task, K: Sink<T>> fmt::Debug for List<'_, T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List").finish_non_exhaustive()
    }
}
