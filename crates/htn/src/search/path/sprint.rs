//! Solves a small goal with no bookkeeping at all.
//!
//! Most goals in a game are a handful of tasks that cannot recur. For those the derive writes each
//! subtask as a call that is given the rest of the work, and the compiler folds the calls into the
//! nested `if`s that a person would write. A sprint cannot pause. At anything that it cannot do, it
//! gives up, and the path starts from the beginning.

use alloc::vec::Vec;

use crate::domain::Reason;
use crate::plan::Decision;
use crate::{Flow, Operator, State, Task};

/// What a sprint writes to. In its calls, `Continue` means that the way tried has failed.
#[expect(missing_debug_implementations, reason = "only derived code sees it")]
pub struct Sprint<'a, T: Task> {
    steps: &'a mut Vec<T::Operator>,
    decisions: &'a mut Vec<Decision>,
    fuel: i64,
}

/// Where a sprint stands: a state, and how many steps and decisions lead to it.
#[derive(Clone, Debug)]
pub struct At<S> {
    /// The state.
    pub state: S,
    steps: usize,
    decisions: usize,
}

/// Writes the goal's plan to the lists, and gives the fuel left: none if there is no plan in them.
#[inline(never)]
pub(super) fn run<T: Task>(
    goal: &T,
    start: &State<T>,
    steps: &mut Vec<T::Operator>,
    decisions: &mut Vec<Decision>,
    fuel: i64,
) -> i64 {
    steps.clear();
    decisions.clear();
    let mut sprint = Sprint { steps, decisions, fuel };
    let flow = goal.sprint(&mut sprint, &At { state: start.clone(), steps: 0, decisions: 0 });
    if flow == Reason::Enough.stop() { sprint.fuel } else { 0 }
}

impl<T: Task> Sprint<'_, T> {
    /// Tries one way of the method that is `method` of `count`.
    #[inline(always)]
    pub fn way(
        &mut self,
        at: &At<State<T>>,
        (method, count, binding): (usize, usize, Option<usize>),
        list: impl FnOnce(&mut Self, &At<State<T>>) -> Flow,
    ) -> Flow {
        self.fuel -= 1;
        if binding.is_some() && self.fuel <= 0 {
            return Self::give_up();
        }
        put(self.decisions, at.decisions, Decision::new(method, binding, method + 1 == count))?;
        list(self, &At { decisions: at.decisions + 1, ..at.clone() })
    }

    /// Takes a step, if it can start and every `during` above it `holds`.
    #[inline(always)]
    pub fn step(
        &mut self,
        at: &At<State<T>>,
        step: T::Operator,
        holds: impl Fn(&State<T>) -> bool,
        rest: impl FnOnce(&mut Self, &At<State<T>>) -> Flow,
    ) -> Flow {
        self.fuel -= 1;
        if !(holds(&at.state) && step.when(&at.state)) {
            return Flow::Continue(());
        }
        let mut next = At { steps: at.steps + 1, ..at.clone() };
        step.apply(&mut next.state);
        put(self.steps, at.steps, step)?;
        rest(self, &next)
    }

    /// The end of the goal's work.
    #[inline(always)]
    pub fn finish(&mut self, at: &At<State<T>>) -> Flow {
        self.steps.truncate(at.steps);
        Reason::Enough.stop()
    }

    /// Leaves the goal to the path.
    #[inline(always)]
    pub fn give_up() -> Flow {
        Reason::Suspended.stop()
    }
}

/// Makes `value` the last of the list, at `place`. The path is left to grow a list that is full.
#[inline(always)]
fn put<V>(list: &mut Vec<V>, place: usize, value: V) -> Flow {
    if list.len() < place || list.capacity() <= place {
        return Reason::Suspended.stop();
    }
    list.truncate(place);
    list.push(value);
    Flow::Continue(())
}
