//! Decomposes a task by direct calls, as hand-written code would.
//!
//! A dive keeps its choices on the native stack and leaves only decisions behind. When it is too
//! deep or out of fuel, each method on the way out writes the rest of its list to the menu.
//!
//! All of this is inlined into the domain's own code. The rare paths are calls that take copies,
//! never references, and no list grows during a dive, so that much can stay in registers. A debug
//! build shares the larger pieces instead, which halves its time.

use core::hint::cold_path;
use core::marker::PhantomData;

use gumption_core::WorldState;

use super::{Path, take};
use crate::domain::Reason;
use crate::plan::Decision;
use crate::search::guards::Scope;
use crate::{Flow, Sink, State, Stop, Task, Ways};

/// How many tasks deep a dive goes, which bounds the native stack.
const MAX_DEPTH: u32 = 32;
/// A dive runs a list again, to retry a subtask that had returned, only up to these sizes.
const MAX_RERUN: usize = 16;
const MAX_RERUN_BINDING: usize = 4;

/// Where in a dive a task comes up.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// How many more levels there may be, above the two flags. One word is quicker to pass on.
    depth: u32,
    scope: Scope,
}

/// The task is being run again.
const RERUN: u32 = 1;
/// Its first method has been ruled out already.
const PAST_FIRST: u32 = 2;
const ONE_LEVEL: u32 = 4;

impl Level {
    #[inline(always)]
    pub(super) fn top(scope: Scope) -> Self {
        Self { depth: MAX_DEPTH * ONE_LEVEL, scope }
    }

    #[inline(always)]
    fn is(self, flag: u32) -> bool {
        self.depth & flag != 0
    }

    #[inline(always)]
    fn with(self, flag: u32) -> Self {
        Self { depth: self.depth | flag, ..self }
    }

    #[inline(always)]
    fn below(self, scope: Scope) -> Self {
        Self { depth: (self.depth - ONE_LEVEL) & !(RERUN | PAST_FIRST), scope }
    }
}

/// One task, while its methods are tried.
#[expect(missing_debug_implementations, reason = "only derived code sees it")]
pub struct Trial<'a, T: Task> {
    task: &'a T,
    path: &'a mut Path<T>,
    state: &'a mut State<T>,
    level: Level,
    from: Decision,
}

/// One method, while its ways are tried.
#[expect(missing_debug_implementations, reason = "only derived code sees it")]
pub struct Attempt<'a, T: Task> {
    task: &'a T,
    path: &'a mut Path<T>,
    state: &'a mut State<T>,
    /// Its subtasks' level.
    level: Level,
    /// The state and the path's lengths on entry.
    entry: &'a State<T>,
    steps: usize,
    decisions: usize,
    guards: usize,
    method: usize,
    last_method: bool,
    skipped: usize,
    /// How many of the list's subtasks have begun.
    begun: usize,
    /// How many subtasks the list has, once that is known.
    length: usize,
}

impl<T: Task> Path<T> {
    /// Decomposes `task` with `methods`, which tries each of them in turn.
    #[inline(always)]
    pub fn decompose(
        &mut self,
        task: &T,
        state: &mut State<T>,
        level: Level,
        methods: impl FnOnce(&mut Trial<'_, T>) -> Flow,
    ) -> Flow {
        let unscripted = Decision::new(level.is(PAST_FIRST).into(), None, false);
        let from = self.next_scripted().unwrap_or(unscripted);
        match methods(&mut Trial { task, path: self, state, level, from }) {
            Flow::Continue(()) => Reason::Failed.stop(),
            Flow::Break(Stop(Reason::Enough)) => Flow::Continue(()),
            Flow::Break(Stop(Reason::Rerun)) if !level.is(RERUN) => {
                self.rerun(task.clone(), state, level)
            }
            flow => flow,
        }
    }

    /// Tries the first of `count` methods, which lists nothing, before paying for a call. Half the
    /// calls of a recursive task may end there. Gives the level for the call, if it is needed.
    #[inline(always)]
    pub fn base_case(
        &mut self,
        level: Level,
        count: usize,
        when: impl FnOnce() -> bool,
    ) -> Option<Level> {
        if !self.script.is_empty() {
            cold_path();
            return Some(level);
        }
        if when() {
            self.decide(Decision::new(0, None, count == 1));
            return None;
        }
        Some(level.with(PAST_FIRST))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decide(&mut self, decision: Decision) {
        let decisions = &mut self.plan.decisions;
        assert!(decisions.len() < decisions.capacity(), "there is room for a dive's fuel");
        decisions.push(decision);
    }

    /// Decomposes a task whose methods are known only by number.
    #[inline]
    pub fn decompose_by_number(&mut self, task: &T, state: &mut State<T>, level: Level) -> Flow {
        self.decompose(task, state, level, |trial| {
            let methods = task.info().methods;
            for method in trial.from.method()..methods.len() {
                let single = methods[method].single;
                if trial.reaches(method, single) && task.when(method, trial.state) {
                    let during = task.during(method, trial.state);
                    trial.attempt((method, methods.len(), single), during, |state, ways| {
                        task.expand(method, state, ways)
                    })?;
                }
            }
            Flow::Continue(())
        })
    }

    /// With this loop kept apart, the compiler does not prepare for it in every first run.
    #[inline(never)]
    fn rerun(&mut self, task: T, state: &mut State<T>, level: Level) -> Flow {
        loop {
            let flow = task.dive(self, state, level.with(RERUN));
            if flow != Reason::Rerun.stop() {
                return flow;
            }
        }
    }

    /// Handles a list that failed after some of its tasks had returned. Their decisions start at
    /// `first`, and the list's steps at `steps`. A rerun is scripted from the decision `again`.
    #[inline]
    fn retry(&mut self, again: usize, first: usize, steps: usize) -> Reason {
        let decisions = &self.plan.decisions[first..];
        let Some(last) = decisions.iter().rposition(|decision| decision.is_open()) else {
            return Reason::Failed;
        };
        let is_late = |decision: &Decision| decision.binding() >= MAX_RERUN_BINDING;
        if last + self.plan.steps.len() - steps > MAX_RERUN
            || decisions[..=last].iter().any(is_late)
        {
            // The path backtracks without running anything a third time.
            return Reason::Surfaced;
        }
        self.script_next(again, first + last);
        Reason::Rerun
    }

    /// Writes down the subtasks of one way, but for the first `begun` of them. Returns whether they
    /// fit.
    #[cold]
    #[inline(never)]
    fn suspend(
        &mut self,
        task: T,
        entry: State<T>,
        way: Decision,
        begun: usize,
        scope: Scope,
    ) -> bool {
        let (items, ways) = (self.menu.items.len(), self.menu.ways.len());
        let fits = self.menu.write(&task, way, false, 1, scope, &entry);
        self.spares.give_back(entry);
        self.menu.ways.truncate(ways);
        self.menu.items.drain(items..self.menu.items.len().min(items + begun));
        fits
    }
}

impl<T: Task> Trial<'_, T> {
    /// The state that the task came up in.
    #[inline(always)]
    pub fn state(&self) -> &State<T> {
        self.state
    }

    /// Whether the method is still to be tried. A `single` one has no bindings.
    #[inline(always)]
    pub fn reaches(&self, method: usize, single: bool) -> bool {
        self.from.reaches(method, single)
    }

    /// Tries one of `count` methods, whose `when` holds.
    #[inline(always)]
    pub fn attempt(
        &mut self,
        (method, count, single): (usize, usize, bool),
        during: Option<bool>,
        expand: impl FnOnce(&State<T>, Ways<'_, T, Diving<'_>>) -> Flow,
    ) -> Flow {
        let Self { task, path, state, level, from } = self;
        let Some(scope) = path.guards.enter(level.scope, task, method, during) else {
            return Flow::Continue(());
        };
        let entry = path.spares.copy_of(state);
        let mut attempt = Attempt {
            level: level.below(scope),
            entry: &entry,
            steps: path.plan.steps.len(),
            decisions: path.plan.decisions.len(),
            guards: path.guards.entered.len(),
            method,
            last_method: method + 1 == count,
            skipped: if single { 0 } else { from.skips(method) },
            begun: 0,
            length: 0,
            task: *task,
            path,
            state,
        };
        let flow = expand(&entry, Ways::new(&mut attempt));
        path.spares.give_back(entry);
        if during.is_some() && scope != level.scope && flow.is_continue() {
            path.guards.leave(scope);
        }
        flow
    }
}

impl<T: Task> Attempt<'_, T> {
    #[inline(always)]
    fn undo(&mut self, decisions: usize) {
        let fuel = self.path.fuel();
        self.path.plan.decisions.truncate(decisions);
        self.path.plan.steps.truncate(self.steps);
        self.path.set_fuel(fuel);
        if T::HAS_DURING {
            self.path.guards.entered.truncate(self.guards);
        }
        self.state.assign(self.entry);
    }

    /// What a way comes to, given what its list came to. `None` is to run the list again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conclude(&mut self, way: Decision, is_binding: bool, flow: Flow) -> Option<Flow> {
        let Flow::Break(Stop(reason)) = flow else { return Some(Reason::Enough.stop()) };
        if reason != Reason::Failed {
            cold_path();
            if matches!(reason, Reason::Suspended | Reason::Paused) && self.begun < self.length {
                let (task, entry) = (self.task.clone(), self.path.spares.copy_of(self.entry));
                if !self.path.suspend(task, entry, way, self.begun, self.level.scope) {
                    return Some(Reason::Overflow.stop());
                }
            }
            return Some(flow);
        }
        // A binding's list is run again right here, so as not to lose its iterator.
        let (own, first) = (self.decisions, self.decisions + 1);
        let again = if is_binding { first } else { own };
        let has_subtasks = self.path.plan.decisions.len() > first;
        match if has_subtasks { self.path.retry(again, first, self.steps) } else { Reason::Failed }
        {
            Reason::Rerun if is_binding => {
                self.undo(first);
                None
            }
            Reason::Surfaced => Some(Reason::Surfaced.stop()),
            reason => {
                self.undo(own);
                Some(if reason == Reason::Rerun { reason.stop() } else { Flow::Continue(()) })
            }
        }
    }

    /// Whether a task of the list can be decomposed in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_task(&mut self) -> Flow {
        if self.path.fuel() <= 0 || self.level.depth == 0 {
            cold_path();
            return Reason::Suspended.stop();
        }
        self.begun += 1;
        Flow::Continue(())
    }
}

/// The sink that runs subtasks as they come.
#[derive(Debug)]
pub struct Diving<'a>(PhantomData<&'a ()>);

impl<'a, T: Task> Sink<T> for Diving<'a> {
    type Target = Attempt<'a, T>;

    #[inline(always)]
    fn skipped(attempt: &Attempt<'a, T>) -> usize {
        attempt.skipped
    }

    #[inline(always)]
    fn way(
        attempt: &mut Attempt<'a, T>,
        binding: Option<usize>,
        list: impl Fn(&mut Attempt<'a, T>) -> Flow,
    ) -> Flow {
        let decision = Decision::new(attempt.method, binding, attempt.last_method);
        attempt.path.decide(decision);
        loop {
            (attempt.begun, attempt.length) = (0, usize::MAX);
            // With bindings to go through, a list of steps alone must still be able to pause.
            let must_pause = binding.is_some() && attempt.path.fuel() <= 0;
            let flow = if must_pause { Reason::Paused.stop() } else { list(attempt) };
            if let Some(flow) = attempt.conclude(decision, binding.is_some(), flow) {
                return flow;
            }
        }
    }

    #[inline(always)]
    fn ending(attempt: &mut Attempt<'a, T>) {
        attempt.length = attempt.begun + 1;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(attempt: &mut Attempt<'a, T>, step: T::Operator) -> Flow {
        if attempt.path.plan.steps.len() == attempt.path.plan.steps.capacity() {
            cold_path();
            return Reason::Suspended.stop();
        }
        attempt.begun += 1;
        let scope = if T::HAS_DURING { attempt.level.scope } else { Scope::FREE };
        let Path { guards, plan, range, .. } = attempt.path;
        take(step, scope, attempt.state, guards, &mut plan.steps, range)
    }

    #[inline(always)]
    fn task(attempt: &mut Attempt<'a, T>, task: T) -> Flow {
        Self::variant(attempt, task, T::dive)
    }

    #[inline(always)]
    fn variant(
        attempt: &mut Attempt<'a, T>,
        task: T,
        dive: impl FnOnce(&T, &mut Path<T>, &mut State<T>, Level) -> Flow,
    ) -> Flow {
        attempt.begin_task()?;
        dive(&task, attempt.path, attempt.state, attempt.level)
    }
}
