//! Goes from one situation to the next: through one way of its task, and as far beyond as there is
//! no choice to make.

use core::marker::PhantomData;

use gumption_core::WorldState;

use super::table::{Id, Origin};
use super::{Graph, Order, Work};
use crate::domain::{OnlyWay, Reason, shared_if_large};
use crate::plan::Decision;
use crate::search::guards::Scope;
use crate::search::menu::Item;
use crate::{
    Flow, Operator, PlanError, Rejection, Sink, State, Stop, Subtask, Task, Verdict, Ways,
};

/// How many tasks with only one way are followed in place, one inside another.
const MAX_FIXED_DEPTH: u32 = 8;
/// A list can be endless, so beyond this many steps it is stored, which memory limits.
const MAX_IN_PLACE: u32 = 4096;
/// The ways of a method are taken in growing batches, so that the search can pause among them.
const MIN_BATCH: usize = 256;

/// The task at a situation, while one of its methods is tried.
struct Advance<'a, T: Task> {
    graph: &'a mut Graph<T>,
    task: &'a T,
    entry: &'a State<T>,
    entry_cost: f64,
    cost: f64,
    parent: Id,
    rest: Id,
    from: Decision,
    last_method: bool,
    /// The stack's length before this method's situations went on it.
    stacked: usize,
    tried: usize,
    scope: Scope,
    /// How many tasks with only one way are open, and how many the way has had.
    fixed_depth: u32,
    fixed: u32,
    /// How many more steps of the way may be taken at once. None, once a subtask is left waiting.
    in_place: u32,
}

impl<T: Task> Graph<T> {
    /// Tries some more ways of the task at the situation `parent`, starting at `from`.
    pub(super) fn expand(&mut self, parent: Id, from: Decision) {
        let (state, situation) = &self.table.situations[parent as usize];
        let (situation, cell) = (*situation, self.table.cell(situation.agenda).clone());
        let Some(Subtask::Task(task)) = &cell.head else { return };
        let entry = self.spares.copy_of(state);
        let (methods, stacked) = (task.info().methods, self.stack.len());
        (self.frame, self.more) = (cell.frame, None);
        for method in from.method()..methods.len() {
            if !from.reaches(method, methods[method].single) {
                continue;
            }
            let from = Decision::new(method, Some(from.skips(method)), false);
            if self.stack.len() > stacked {
                // A later method's conditions are not evaluated unless the search comes back.
                self.more = Some(from);
                break;
            }
            (self.origin, self.depth) = (situation.origin, cell.depth);
            if !task.when(method, &entry) {
                self.note_rejection(situation.cost, |_| Rejection::When(task.clone(), method));
                continue;
            }
            let Some(scope) =
                self.table.enter(cell.scope, task, method, task.during(method, &entry))
            else {
                self.note_rejection(situation.cost, |_| Rejection::During(task.clone(), method));
                continue;
            };
            let mut advance = Advance {
                graph: self,
                task,
                entry: &entry,
                entry_cost: situation.cost,
                cost: situation.cost,
                parent,
                rest: cell.next,
                from,
                last_method: method + 1 == methods.len(),
                stacked,
                tried: 0,
                scope,
                fixed_depth: 0,
                fixed: 0,
                in_place: 0,
            };
            let ways = Ways::<T, Advancing<'_, true>>::new(&mut advance);
            if let Flow::Break(Stop(reason)) = task.expand(method, &entry, ways) {
                if reason == Reason::Overflow {
                    self.result.get_or_insert(Err(PlanError::LimitReached));
                }
                break;
            }
            if advance.tried + from.binding() == 0 {
                self.note_rejection(situation.cost, |_| Rejection::NoBinding(task.clone(), method));
            }
        }
        self.stack.extend(self.more.map(|from| Work::Expand(parent, from)));
        self.stack[stacked..].reverse();
        self.spares.give_back(entry);
    }

    /// Puts the deferred subtasks on `agenda`, takes the steps at its head, and reaches the
    /// situation after them. A copy of this in every method would make a large domain slow to build.
    #[inline(never)]
    pub(super) fn go_on(&mut self, mut agenda: Id, mut cost: f64, origin: Origin) {
        while let Some(item) = self.deferred.pop() {
            agenda = self.table.prepend(item, agenda, self.depth);
        }
        loop {
            let cell = self.table.cell(agenda);
            let Some(Subtask::Step(step)) = &cell.head else { break };
            let (step, scope) = (step.clone(), cell.scope);
            (agenda, self.frame, self.depth) = (cell.next, cell.frame, cell.depth);
            if self.take(step, scope, &mut cost).is_break() {
                return;
            }
        }
        self.reach(agenda, cost, origin);
    }

    #[inline(always)]
    fn take(&mut self, step: T::Operator, scope: Scope, cost: &mut f64) -> Flow {
        let mut fuel = -1;
        let admitted = self.table.guards.admit(scope, &step, &self.state, &mut fuel);
        self.spent += fuel.unsigned_abs();
        if !admitted {
            self.note_rejection(*cost, |graph| graph.table.guards.blame(scope, step, &graph.state));
            return Reason::Failed.stop();
        }
        *cost += match self.order {
            Order::First => 1.0,
            Order::Cheapest => match PlanError::check_cost(&step, step.cost(&self.state)) {
                Ok(cost) => cost,
                Err(error) => return self.fail(error),
            },
        };
        step.apply(&mut self.state);
        self.note(|| Verdict::Stepped(step));
        Flow::Continue(())
    }

    /// Leaves a subtask for the next situation's agenda.
    #[inline(always)]
    fn defer(&mut self, subtask: Subtask<T>, scope: Scope) -> Flow {
        if (self.deferred.len() * size_of::<Item<T>>()) as u64 > self.max_bytes / 8 {
            return Reason::Overflow.stop();
        }
        self.deferred.push(Item { subtask, scope });
        Flow::Continue(())
    }

    #[cold]
    fn fail(&mut self, error: PlanError) -> Flow {
        self.result = Some(Err(error));
        Reason::Overflow.stop()
    }
}

impl<'a, T: Task> Advance<'a, T> {
    #[inline(always)]
    fn begin(&mut self, binding: Option<usize>) -> Decision {
        shared_if_large::<T, _>(
            #[inline(always)]
            || {
                let decision = Decision::new(self.from.method(), binding, self.last_method);
                self.graph.spent += self.graph.copy_toll + 1;
                self.graph.state.assign(self.entry);
                (self.cost, self.fixed, self.in_place) = (self.entry_cost, 0, MAX_IN_PLACE);
                if self.graph.log.is_some() {
                    self.graph.note_way(self.task, self.parent, decision, binding);
                }
                decision
            },
        )
    }

    /// Ends a way whose list came to `flow`.
    #[inline(always)]
    fn end(&mut self, decision: Decision, flow: Flow) -> Flow {
        shared_if_large::<T, _>(
            #[inline(always)]
            || {
                let origin = Origin::Way { parent: self.parent, decision, fixed: self.fixed };
                match flow {
                    Flow::Continue(()) => self.graph.go_on(self.rest, self.cost, origin),
                    Flow::Break(Stop(Reason::Failed)) => {}
                    Flow::Break(_) => return flow,
                }
                self.go_past(decision)
            },
        )
    }

    /// Whether to try the way after `decision` now, or leave it for later.
    #[inline(always)]
    fn go_past(&mut self, decision: Decision) -> Flow {
        self.tried += 1;
        let graph = &mut *self.graph;
        let has_somewhere_to_go = graph.stack.len() > self.stacked;
        if self.tried < MIN_BATCH && !has_somewhere_to_go && graph.copy_toll == 0 {
            return Flow::Continue(());
        }
        let batch = if graph.log.is_some() { 1 } else { self.from.batch() };
        let is_enough =
            self.tried >= if has_somewhere_to_go { batch } else { batch.max(MIN_BATCH) };
        if is_enough || graph.is_over_limit() {
            graph.more = decision.is_open().then(|| decision.next());
            return Reason::Enough.stop();
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn defer(&mut self, subtask: Subtask<T>) -> Flow {
        self.in_place = 0;
        shared_if_large::<T, _>(
            #[inline(always)]
            || self.graph.defer(subtask, self.scope),
        )
    }

    /// Runs a task that has only one way, in place if it can be.
    #[inline(always)]
    fn follow(&mut self, task: T, methods: impl OnlyWay<T>) -> Flow {
        if self.in_place == 0
            || task.info().nests
            || self.fixed_depth == MAX_FIXED_DEPTH
            || self.graph.log.is_some()
        {
            return self.defer(Subtask::Task(task));
        }
        let (graph, outer) = (&mut *self.graph, self.scope);
        if !methods.when(&task, &graph.state) {
            return Reason::Failed.stop();
        }
        let during = if T::HAS_DURING { task.during(0, &graph.state) } else { None };
        let Some(scope) = graph.table.enter(outer, &task, 0, during) else {
            return Reason::Failed.stop();
        };
        graph.spent += graph.copy_toll + 1;
        let entry = graph.spares.copy_of(&graph.state);
        (self.scope, self.fixed_depth, self.fixed) = (scope, self.fixed_depth + 1, self.fixed + 1);
        let flow = methods.expand(&task, &entry, Ways::<T, Advancing<'a, false>>::new(self));
        (self.scope, self.fixed_depth) = (outer, self.fixed_depth - 1);
        self.graph.spares.give_back(entry);
        flow
    }
}

/// The sink for the ways of the situation's `OWN` task, or else for a task with only one.
struct Advancing<'a, const OWN: bool>(PhantomData<&'a ()>);

impl<'a, T: Task, const OWN: bool> Sink<T> for Advancing<'a, OWN> {
    type Target = Advance<'a, T>;

    #[inline(always)]
    fn skipped(advance: &Advance<'a, T>) -> usize {
        if OWN { advance.from.binding() } else { 0 }
    }

    #[inline(always)]
    fn way(
        advance: &mut Advance<'a, T>,
        binding: Option<usize>,
        list: impl Fn(&mut Advance<'a, T>) -> Flow,
    ) -> Flow {
        if !OWN {
            return list(advance);
        }
        let decision = advance.begin(binding);
        let flow = list(advance);
        advance.end(decision, flow)
    }

    #[inline(always)]
    fn step(advance: &mut Advance<'a, T>, step: T::Operator) -> Flow {
        if advance.in_place == 0 {
            return advance.defer(Subtask::Step(step));
        }
        advance.in_place -= 1;
        shared_if_large::<T, _>(
            #[inline(always)]
            || advance.graph.take(step, advance.scope, &mut advance.cost),
        )
    }

    #[inline(always)]
    fn task(advance: &mut Advance<'a, T>, task: T) -> Flow {
        advance.defer(Subtask::Task(task))
    }

    #[inline(always)]
    fn fixed(advance: &mut Advance<'a, T>, task: T, methods: impl OnlyWay<T>) -> Flow {
        advance.follow(task, methods)
    }
}
