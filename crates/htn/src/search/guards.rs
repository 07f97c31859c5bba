//! What a step must satisfy beyond its own `when`.

use alloc::vec::Vec;
use core::iter;

use crate::{Operator, Rejection, State, Task};

/// Stands for all that restricts a subtask: the `during` of each method above it, and the
/// runner's exclusions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope(u32);

impl Scope {
    pub(crate) const FREE: Self = Self(0);
    const EXCLUDING: Self = Self(1);

    pub(crate) fn of_guard(index: usize) -> Self {
        Self(index as u32 + 2)
    }
}

/// An entered method that sets a `during`.
#[derive(Clone)]
pub(crate) struct Guard<T> {
    pub(crate) task: T,
    pub(crate) method: usize,
    pub(crate) outer: Scope,
}

#[derive(Clone)]
pub(crate) struct Guards<T: Task> {
    pub(crate) entered: Vec<Guard<T>>,
    pub(crate) excluded: Vec<T::Operator>,
    /// Whether any was entered since the last `clear`.
    pub(crate) used: bool,
}

impl<T: Task> Guards<T> {
    pub(crate) const fn new() -> Self {
        Self { entered: Vec::new(), excluded: Vec::new(), used: false }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.entered.clear();
        self.used = false;
    }

    /// The goal's scope.
    #[inline]
    pub(crate) fn root(&self) -> Scope {
        if self.excluded.is_empty() { Scope::FREE } else { Scope::EXCLUDING }
    }

    /// The scope of a method's subtasks, or `None` if `during`, its value on entry, is false.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        outer: Scope,
        task: &T,
        method: usize,
        during: Option<bool>,
    ) -> Option<Scope> {
        match during {
            None => Some(outer),
            Some(holds) => holds.then(|| self.add(outer, task, method)),
        }
    }

    /// A guard that is already in force is not added again, or a loop would never repeat itself.
    fn add(&mut self, outer: Scope, task: &T, method: usize) -> Scope {
        let is_it =
            |guard: &Guard<T>| guard.method == method && task.same_during(&guard.task, method);
        if self.chain(outer).any(is_it) {
            return outer;
        }
        self.used = true;
        self.entered.push(Guard { task: task.clone(), method, outer });
        Scope::of_guard(self.entered.len() - 1)
    }

    /// Forgets the guard of a method that has failed, and all entered since.
    pub(crate) fn leave(&mut self, scope: Scope) {
        self.entered.truncate(scope.0 as usize - 2);
    }

    fn chain(&self, scope: Scope) -> impl Iterator<Item = &Guard<T>> {
        let guard = |scope: Scope| self.entered.get(scope.0.checked_sub(2)? as usize);
        iter::successors(guard(scope), move |inner| guard(inner.outer))
    }

    /// Whether the step can start. A long chain of guards takes `fuel`.
    #[inline(always)]
    pub(crate) fn admit(
        &self,
        scope: Scope,
        step: &T::Operator,
        state: &State<T>,
        fuel: &mut i64,
    ) -> bool {
        // The clone keeps `step` itself in registers, where its variant is often a constant.
        (scope == Scope::FREE || self.allow(scope, step.clone(), state, fuel)) && step.when(state)
    }

    #[cold]
    #[inline(never)]
    fn allow(&self, scope: Scope, step: T::Operator, state: &State<T>, fuel: &mut i64) -> bool {
        let mut checked = 0;
        let mut chain = self.chain(scope).inspect(|_| checked += 1);
        let allowed = !self.excludes(&step) && chain.all(|guard| guard.holds(state));
        drop(chain);
        *fuel -= checked / 16;
        allowed
    }

    fn excludes(&self, step: &T::Operator) -> bool {
        self.excluded.iter().any(|excluded| excluded.same(step))
    }

    /// Why a step was not [admitted](Self::admit).
    pub(crate) fn blame(&self, scope: Scope, step: T::Operator, state: &State<T>) -> Rejection<T> {
        match self.chain(scope).find(|guard| !guard.holds(state)) {
            _ if self.excludes(&step) => Rejection::Excluded(step),
            Some(guard) => Rejection::During(guard.task.clone(), guard.method),
            None => Rejection::Step(step),
        }
    }
}

impl<T: Task> Guard<T> {
    #[inline]
    fn holds(&self, state: &State<T>) -> bool {
        self.task.during(self.method, state) != Some(false)
    }
}
