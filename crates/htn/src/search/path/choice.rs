//! Takes a task's ways one by one, and goes back to the last that is open.

use super::{ENDLESS, MAX_DIVE_WEIGHT, Path};
use crate::domain::Reason;
use crate::plan::Decision;
use crate::search::guards::Scope;
use crate::search::limits::BYTES_PER_STEP;
use crate::search::menu::{Item, Way};
use crate::{Flow, Subtask, Task};

impl<T: Task> Path<T> {
    /// Takes the first way of the last call's task that is not before `from`.
    #[inline]
    pub(super) fn choose(&mut self, task: &T, scope: Scope, from: Decision) -> Flow {
        let (methods, written) = (task.info().methods, self.menu.ways.len());
        for method in from.method()..methods.len() {
            if from.reaches(method, methods[method].single)
                && task.when(method, &self.state)
                && let during = task.during(method, &self.state)
                && let Some(scope) = self.guards.enter(scope, task, method, during)
            {
                let from = Decision::new(method, Some(from.skips(method)), false);
                let last = method + 1 == methods.len();
                if !self.menu.write(task, from, last, from.batch(), scope, &self.state) {
                    return Reason::Overflow.stop();
                }
                if self.menu.ways.len() > written {
                    return self.take_written_way();
                }
            }
        }
        Reason::Failed.stop()
    }

    #[inline]
    fn take_written_way(&mut self) -> Flow {
        let is_ours =
            |way: &Way| way.decision < self.ceiling || self.plan.decisions.len() != self.floor;
        let Some(way) = self.menu.ways.pop().filter(is_ours) else { return Reason::Failed.stop() };
        self.plan.decisions.push(way.decision);
        self.descend(way.start, way.end);
        if way.is_binding && self.fuel() <= 0 { Reason::Paused.stop() } else { Flow::Continue(()) }
    }

    /// Goes back to the last decision that may have another way, if there is one, and tries that.
    #[inline(never)]
    pub(super) fn backtrack(&mut self) -> Option<Flow> {
        if !self.script.is_empty() {
            // Only a domain that answers differently the second time fails on a script.
            self.script.clear();
            self.set_fuel(self.banked);
        }
        let own = self.plan.decisions.get(self.floor..)?;
        let last = self.floor + own.iter().rposition(|decision| decision.is_open())?;
        let place = self.calls.iter().rposition(|call| call.decisions as usize <= last)?;
        let (call, from) = (self.calls[place], self.plan.decisions[last].next());
        if call.dived {
            self.script_next(call.decisions as usize, last);
        }
        self.calls.truncate(place + usize::from(!call.dived));
        self.agenda = call.agenda;
        let mut fuel = self.fuel();
        self.plan.decisions.truncate(call.decisions as usize);
        if self.plan.steps.len() > call.steps as usize {
            self.history.rewind(&mut self.plan, call.steps as usize, &mut self.state, self.weight);
            if self.weight > MAX_DIVE_WEIGHT {
                fuel -= (self.weight / BYTES_PER_STEP) as i64;
            }
        }
        self.set_fuel(fuel);
        if let Some(last_written) = self.menu.ways.get(call.ways as usize) {
            self.menu.items.truncate(last_written.end as usize);
            self.guards.entered.truncate(call.guards as usize + 1);
            return Some(self.take_written_way());
        }
        self.menu.items.truncate(call.items as usize);
        self.guards.entered.truncate(call.guards as usize);
        Some(match self.menu.items[call.agenda.at as usize].clone() {
            Item { subtask: Subtask::Task(task), scope } if !call.dived => {
                self.choose(&task, scope, from)
            }
            _ => Flow::Continue(()),
        })
    }

    /// Scripts the decisions from `first` again, up to the way after the one taken at `last`.
    #[inline]
    pub(super) fn script_next(&mut self, first: usize, last: usize) {
        let decisions = &self.plan.decisions;
        self.script.push(decisions[last].next());
        decisions[first..last].iter().rev().for_each(|&decision| self.script.push(decision));
        self.banked = self.fuel();
        self.set_fuel(ENDLESS);
    }

    /// Where the script says that the task that has come up starts looking for a way.
    #[inline(always)]
    pub(super) fn next_scripted(&mut self) -> Option<Decision> {
        let decision = self.script.pop()?;
        core::hint::cold_path();
        if self.script.is_empty() {
            self.set_fuel(self.banked);
        }
        Some(decision)
    }
}
