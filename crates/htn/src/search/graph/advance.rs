//! Goes from one situation to the next: through one way of its task, and as far beyond as there is
//! no choice to make.

use core::marker::PhantomData;

use gumption_core::WorldState;

use super::table::{Id, Origin};
use super::{Graph, Order, Work};
use crate::domain::Reason;
use crate::plan::Decision;
use crate::search::guards::Scope;
use crate::search::menu::Item;
use crate::{
    Flow, Operator, PlanError, Rejection, Sink, State, Stop, Subtask, Task, Verdict, Ways,
};

/// How many tasks with only one way are followed in place, one inside another.
const MAX_FIXED_DEPTH: u32 = 8;
/// The ways of a method are taken in growing batches, so that the search can pause among them.
const MIN_BATCH: usize = 256;

/// The task at a situation, while one of its methods is tried.
struct Advance<'a, T: Task> {
    graph: &'a mut Graph<T>,
    task: &'a T,
    entry: &'a State<T>,
    entry_cost: f64,
    parent: Id,
    rest: Id,
    from: Decision,
    last_method: bool,
    /// The stack's length before this method's situations went on it.
    stacked: usize,
    tried: usize,
    scope: Scope,
    fixed_depth: u32,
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
            (self.cost, self.origin, self.depth) = (situation.cost, situation.origin, cell.depth);
            if !task.when(method, &entry) {
                self.note_rejection(|_| Rejection::When(task.clone(), method));
                continue;
            }
            let Some(scope) = self.table.enter(cell.scope, task, method, &entry) else {
                self.note_rejection(|_| Rejection::During(task.clone(), method));
                continue;
            };
            let mut advance = Advance {
                graph: self,
                task,
                entry: &entry,
                entry_cost: situation.cost,
                parent,
                rest: cell.next,
                from,
                last_method: method + 1 == methods.len(),
                stacked,
                tried: 0,
                scope,
                fixed_depth: 0,
            };
            let ways = Ways::<T, Advancing<'_>>::new(&mut advance);
            if let Flow::Break(Stop(reason)) = task.expand(method, &entry, ways) {
                if reason == Reason::Overflow {
                    self.result.get_or_insert(Err(PlanError::LimitReached));
                }
                break;
            }
            if advance.tried + from.binding() == 0 {
                self.note_rejection(|_| Rejection::NoBinding(task.clone(), method));
            }
        }
        self.stack.extend(self.more.map(|from| Work::Expand(parent, from)));
        self.stack[stacked..].reverse();
        self.spares.give_back(entry);
    }

    /// Takes the steps at the head of `agenda`, and reaches the situation after them.
    #[inline]
    pub(super) fn go_on(&mut self, mut agenda: Id) {
        loop {
            let cell = self.table.cell(agenda);
            let Some(Subtask::Step(step)) = &cell.head else { break };
            let (step, scope) = (step.clone(), cell.scope);
            (agenda, self.frame, self.depth) = (cell.next, cell.frame, cell.depth);
            if self.take(step, scope).is_break() {
                return;
            }
        }
        self.reach(agenda, self.cost, self.origin);
    }

    #[inline(always)]
    fn take(&mut self, step: T::Operator, scope: Scope) -> Flow {
        let mut fuel = -1;
        let admitted = self.table.guards.admit(scope, &step, &self.state, &mut fuel);
        self.spent += fuel.unsigned_abs();
        if !admitted {
            self.note_rejection(|graph| graph.table.guards.blame(scope, step, &graph.state));
            return Reason::Failed.stop();
        }
        self.cost += match self.order {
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
    #[inline]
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

impl<T: Task> Advance<'_, T> {
    #[inline]
    fn begin(&mut self, binding: Option<usize>) -> Decision {
        let method = self.from.method();
        let decision = Decision::new(method, binding, self.last_method);
        let graph = &mut *self.graph;
        graph.spent += graph.copy_toll;
        graph.state.assign(self.entry);
        graph.cost = self.entry_cost;
        graph.origin = Origin::Way { parent: self.parent, decision, fixed: 0 };
        if graph.log.is_some() {
            let agenda = graph.table.situation(self.parent).agenda;
            graph.depth = graph.table.cell(agenda).depth;
            graph.note(|| Verdict::Entered { task: self.task.clone(), method, binding });
            graph.depth += 1;
        }
        decision
    }

    #[inline]
    fn arrive(&mut self) {
        let (graph, mut agenda) = (&mut *self.graph, self.rest);
        while let Some(item) = graph.deferred.pop() {
            agenda = graph.table.prepend(item, agenda, graph.depth);
        }
        graph.go_on(agenda);
    }

    /// Whether to try the way after `decision` now, or leave it for later.
    #[inline]
    fn go_past(&mut self, decision: Decision) -> Flow {
        self.tried += 1;
        let graph = &mut *self.graph;
        let batch = if graph.log.is_some() { 1 } else { self.from.batch() };
        let has_somewhere_to_go = graph.stack.len() > self.stacked;
        if self.tried >= if has_somewhere_to_go { batch } else { batch.max(MIN_BATCH) }
            || graph.is_over_limit()
        {
            graph.more = decision.is_open().then(|| decision.next());
            return Reason::Enough.stop();
        }
        Flow::Continue(())
    }

    /// Runs a task that has only one way, in place.
    #[inline]
    fn follow_fixed(&mut self, task: &T) -> Flow {
        let graph = &mut *self.graph;
        let entry = graph.spares.copy_of(&graph.state);
        let outer = self.scope;
        let scope = task.when(0, &entry).then(|| graph.table.enter(outer, task, 0, &entry));
        let flow = scope.flatten().map(|scope| {
            (self.scope, self.fixed_depth) = (scope, self.fixed_depth + 1);
            let flow = task.expand(0, &entry, Ways::<T, Advancing<'_>>::new(self));
            (self.scope, self.fixed_depth) = (outer, self.fixed_depth - 1);
            flow
        });
        self.graph.spares.give_back(entry);
        flow.unwrap_or(Reason::Failed.stop())
    }
}

struct Advancing<'a>(PhantomData<&'a ()>);

impl<'a, T: Task> Sink<T> for Advancing<'a> {
    type Target = Advance<'a, T>;

    #[inline]
    fn skipped(advance: &Advance<'a, T>) -> usize {
        if advance.fixed_depth == 0 { advance.from.binding() } else { 0 }
    }

    #[inline(always)]
    fn way(
        advance: &mut Advance<'a, T>,
        binding: Option<usize>,
        list: impl Fn(&mut Advance<'a, T>) -> Flow,
    ) -> Flow {
        advance.graph.spent += 1;
        let decision = (advance.fixed_depth == 0).then(|| advance.begin(binding));
        if let (None, Origin::Way { fixed, .. }) = (decision, &mut advance.graph.origin) {
            *fixed += 1;
        }
        let flow = list(advance);
        let Some(decision) = decision else { return flow };
        match flow {
            Flow::Continue(()) => advance.arrive(),
            Flow::Break(Stop(Reason::Failed)) => {}
            Flow::Break(_) => return flow,
        }
        advance.go_past(decision)
    }

    #[inline(always)]
    fn step(advance: &mut Advance<'a, T>, step: T::Operator) -> Flow {
        if advance.graph.deferred.is_empty() && !advance.graph.is_over_limit() {
            advance.graph.take(step, advance.scope)
        } else {
            advance.graph.defer(Subtask::Step(step), advance.scope)
        }
    }

    #[inline(always)]
    fn task(advance: &mut Advance<'a, T>, task: T) -> Flow {
        let graph = &mut *advance.graph;
        if task.info().is_fixed()
            && advance.fixed_depth < MAX_FIXED_DEPTH
            && graph.deferred.is_empty()
            && graph.log.is_none()
        {
            advance.follow_fixed(&task)
        } else {
            graph.defer(Subtask::Task(task), advance.scope)
        }
    }
}
