//! Decomposes a task by direct calls, as hand-written code would.
//!
//! A dive keeps its choices on the native stack and leaves only decisions behind. When it is too
//! deep or out of fuel, it writes the subtasks that remain to the menu, and returns as if done.

use core::fmt;
use core::marker::PhantomData;

use gumption_core::WorldState;

use super::Path;
use crate::domain::Reason;
use crate::plan::Decision;
use crate::search::guards::Scope;
use crate::{Flow, Sink, State, Stop, Subtask, Task, Ways};

/// How many tasks deep a dive goes, which bounds the native stack.
const MAX_DEPTH: u32 = 32;
/// A dive runs a list again, to retry a subtask that had returned, only up to these sizes.
const MAX_RERUN: usize = 16;
const MAX_RERUN_BINDING: usize = 4;

/// A place from which a task can be decomposed in place.
pub struct Dive<'a, T: Task> {
    path: &'a mut Path<T>,
    level: Level,
}

#[derive(Clone, Copy)]
struct Level {
    depth_left: u32,
    scope: Scope,
}

/// One task, while its methods are tried.
pub struct Trial<'a, T: Task> {
    path: &'a mut Path<T>,
    /// The state and the path's lengths when the task came up.
    entry: &'a State<T>,
    steps: usize,
    decisions: usize,
    guards: usize,
    from: Decision,
    outer: Scope,
    /// The method being tried, and the level of its subtasks.
    method: usize,
    last_method: bool,
    inner: Level,
}

impl<'a, T: Task> Dive<'a, T> {
    #[inline(always)]
    pub(super) fn new(path: &'a mut Path<T>, scope: Scope) -> Self {
        Self { path, level: Level { depth_left: MAX_DEPTH, scope } }
    }

    /// Decomposes `task` with `methods`, which tries each of them in turn.
    #[inline(always)]
    pub fn with(self, task: T, methods: impl Fn(&T, &State<T>, &mut Trial<'_, T>) -> Flow) -> Flow {
        decompose(self.path, self.level, task, methods)
    }

    /// Decomposes a task whose methods are known only by number.
    #[inline]
    pub fn through_traits(self, task: T) -> Flow {
        self.with(task, |task, state, trial| {
            let methods = task.info().methods;
            for method in trial.from.method()..methods.len() {
                if trial.reaches(method, methods[method].single)
                    && task.when(method, state)
                    && trial.enter(task, method, methods.len(), task.during(method, state))
                {
                    task.expand(method, state, trial.ways())?;
                }
            }
            Flow::Continue(())
        })
    }
}

#[inline]
fn decompose<T: Task>(
    path: &mut Path<T>,
    level: Level,
    task: T,
    methods: impl Fn(&T, &State<T>, &mut Trial<'_, T>) -> Flow,
) -> Flow {
    let entry = path.spares.copy_of(&path.state);
    let mut trial = Trial {
        entry: &entry,
        steps: path.plan.steps.len(),
        decisions: path.plan.decisions.len(),
        guards: path.guards.entered.len(),
        from: path.next_scripted(),
        outer: level.scope,
        method: 0,
        last_method: false,
        inner: Level { depth_left: level.depth_left - 1, ..level },
        path,
    };
    let flow = methods(&task, &entry, &mut trial);
    path.spares.give_back(entry);
    match flow {
        Flow::Continue(()) => Reason::Failed.stop(),
        Flow::Break(Stop(Reason::Enough)) => Flow::Continue(()),
        Flow::Break(_) => flow,
    }
}

impl<'a, T: Task> Trial<'a, T> {
    /// Whether the method is still to be tried. A `single` one has no bindings.
    #[inline(always)]
    pub fn reaches(&self, method: usize, single: bool) -> bool {
        self.from.reaches(method, single)
    }

    /// Enters one of `count` methods, unless its `during` is false.
    #[inline(always)]
    pub fn enter(&mut self, task: &T, method: usize, count: usize, during: Option<bool>) -> bool {
        if during.is_some() {
            self.path.guards.entered.truncate(self.guards);
        }
        let scope = self.path.guards.enter(self.outer, task, method, during);
        (self.method, self.last_method) = (method, method + 1 == count);
        self.inner.scope = scope.unwrap_or(self.outer);
        scope.is_some()
    }

    /// Where the entered method's subtasks go.
    #[inline(always)]
    pub fn ways(&mut self) -> Ways<'_, T, Diving<'a>> {
        Ways::new(self)
    }

    #[inline(always)]
    fn undo(&mut self, decisions: usize) {
        self.path.plan.decisions.truncate(decisions);
        self.path.plan.steps.truncate(self.steps);
        self.path
            .guards
            .entered
            .truncate(self.guards + usize::from(self.inner.scope != self.outer));
        self.path.state.assign(self.entry);
    }

    #[inline(always)]
    fn dive(&mut self) -> Option<Dive<'_, T>> {
        (self.path.fuel > 0 && self.inner.depth_left > 0)
            .then_some(Dive { path: self.path, level: self.inner })
    }
}

/// What to do when a list fails after some of its tasks had returned.
enum Retry {
    /// They have no other ways.
    Nothing,
    /// Run the list again: the script now leads to the next way.
    Rerun,
    /// Leave it to the path, which backtracks without running anything twice.
    Surface,
}

impl<T: Task> Path<T> {
    /// The list's own decisions start at `first`, and its steps at `steps`.
    fn retry(&mut self, first: usize, steps: usize) -> Retry {
        let decisions = &self.plan.decisions[first..];
        let Some(last) = decisions.iter().rposition(|decision| decision.is_open()) else {
            return Retry::Nothing;
        };
        let is_early = |decision: &Decision| decision.binding() < MAX_RERUN_BINDING;
        if last + self.plan.steps.len() - steps > MAX_RERUN
            || !decisions[..=last].iter().all(is_early)
        {
            return Retry::Surface;
        }
        self.script_next(first, first + last);
        Retry::Rerun
    }

    /// Leaves a subtask for the path. All later ones follow it, since no fuel is left for them.
    #[cold]
    fn defer(&mut self, subtask: Subtask<T>, scope: Scope) -> Flow {
        if self.fuel > 0 {
            self.withheld = core::mem::take(&mut self.fuel);
        }
        self.menu.push(subtask, scope)
    }
}

/// The sink that runs subtasks as they come.
#[derive(Debug)]
pub struct Diving<'a>(PhantomData<&'a ()>);

impl<'a, T: Task> Sink<T> for Diving<'a> {
    type Target = Trial<'a, T>;

    #[inline(always)]
    fn skipped(trial: &Trial<'a, T>) -> usize {
        trial.from.skips(trial.method)
    }

    #[inline(always)]
    fn way(
        trial: &mut Trial<'a, T>,
        binding: Option<usize>,
        list: impl Fn(&mut Trial<'a, T>) -> Flow,
    ) -> Flow {
        trial.path.fuel -= 1;
        trial.path.plan.decisions.push(Decision::new(trial.method, binding, trial.last_method));
        let first = trial.decisions + 1;
        loop {
            match list(trial) {
                Flow::Continue(()) => return Reason::Enough.stop(),
                Flow::Break(Stop(Reason::Failed)) => {}
                stop => return stop,
            }
            if trial.path.plan.decisions.len() > first {
                match trial.path.retry(first, trial.steps) {
                    Retry::Nothing => {}
                    Retry::Rerun => {
                        trial.undo(first);
                        continue;
                    }
                    Retry::Surface => return Reason::Surfaced.stop(),
                }
            }
            trial.undo(trial.decisions);
            return Flow::Continue(());
        }
    }

    #[inline(always)]
    fn step(trial: &mut Trial<'a, T>, step: T::Operator) -> Flow {
        if trial.path.fuel <= 0 {
            return trial.path.defer(Subtask::Step(step), trial.inner.scope);
        }
        trial.path.take(step, trial.inner.scope)
    }

    #[inline(always)]
    fn task(trial: &mut Trial<'a, T>, task: T) -> Flow {
        match trial.dive() {
            Some(dive) => task.dive(dive),
            None => trial.path.defer(Subtask::Task(task), trial.inner.scope),
        }
    }

    #[inline(always)]
    fn variant(
        trial: &mut Trial<'a, T>,
        task: T,
        methods: impl Fn(&T, &State<T>, &mut Trial<'_, T>) -> Flow,
    ) -> Flow {
        match trial.dive() {
            Some(dive) => dive.with(task, methods),
            None => trial.path.defer(Subtask::Task(task), trial.inner.scope),
        }
    }
}

impl<T: Task> fmt::Debug for Dive<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dive").finish_non_exhaustive()
    }
}

impl<T: Task> fmt::Debug for Trial<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial").finish_non_exhaustive()
    }
}
