//! What the graph writes down for an explanation.

use alloc::vec::Vec;

use super::Graph;
use super::table::{Id, Origin};
use crate::plan::{Decision, Unfolder};
use crate::search::explanation::{Findings, MAX_ATTEMPTS};
use crate::{Attempt, DeadEnd, Operator, Plan, Rejection, Subtask, Task, Verdict};

#[derive(Clone)]
pub(super) struct Log<T: Task> {
    findings: Findings<T>,
    /// The rejection after the most steps; among those, the first of the deepest.
    furthest: Option<((usize, u32), Origin, Rejection<T>)>,
}

impl<T: Task> Graph<T> {
    pub(crate) fn keep_log(&mut self) {
        self.log = Some(Log { findings: Findings::default(), furthest: None });
    }

    pub(crate) fn keeps_log(&self) -> bool {
        self.log.is_some()
    }

    /// `problem` has the goal and the start.
    pub(crate) fn take_log(&mut self, problem: &Plan<T>) -> Findings<T> {
        let Some(Log { mut findings, furthest }) = self.log.take() else {
            return Findings::default();
        };
        findings.furthest = furthest.and_then(|((count, _), origin, rejection)| {
            let mut plan = Plan::empty(&problem.start, problem.goal.clone());
            plan.decisions = self.decisions_to(origin)?.into();
            let mut nodes = Vec::new();
            Unfolder::new().unfold(&plan, &mut problem.start.clone(), &mut nodes);
            let steps = nodes.iter().filter_map(|node| match node.subtask() {
                Subtask::Step(step) => Some(step.clone()),
                Subtask::Task(_) => None,
            });
            let (steps, mut state): (Vec<_>, _) = (steps.take(count).collect(), plan.start);
            steps.iter().for_each(|step| step.apply(&mut state));
            Some(DeadEnd { steps, state, rejection })
        });
        findings
    }

    #[inline(always)]
    pub(super) fn note(&mut self, verdict: impl FnOnce() -> Verdict<T>) {
        if let Some(log) = &mut self.log {
            log.add(self.depth, verdict());
        }
    }

    #[cold]
    pub(super) fn note_way(
        &mut self,
        task: &T,
        parent: Id,
        decision: Decision,
        binding: Option<usize>,
    ) {
        let agenda = self.table.situation(parent).agenda;
        self.depth = self.table.cell(agenda).depth;
        self.note(|| Verdict::Entered { task: task.clone(), method: decision.method(), binding });
        (self.depth, self.origin) = (self.depth + 1, Origin::Way { parent, decision, fixed: 0 });
    }

    #[inline(always)]
    pub(super) fn note_repeat(&mut self, task: &T, depth: u32) {
        if let Some(log) = &mut self.log {
            log.add(depth, Verdict::Repeated(task.clone()));
        }
    }

    #[inline(always)]
    pub(super) fn note_rejection(
        &mut self,
        cost: f64,
        rejection: impl FnOnce(&Self) -> Rejection<T>,
    ) {
        if self.log.is_some() {
            self.reject(cost, rejection(self));
        }
    }

    #[cold]
    fn reject(&mut self, cost: f64, rejection: Rejection<T>) {
        // In the order of first plans, a cost is a count of steps.
        let steps = self.frames.all[self.frame as usize].offset + cost;
        let reach = (steps as usize, self.depth);
        if let Some(log) = &mut self.log {
            if log.furthest.as_ref().is_none_or(|(furthest, ..)| reach > *furthest) {
                log.furthest = Some((reach, self.origin, rejection.clone()));
            }
            log.add(self.depth, Verdict::Rejected(rejection));
        }
    }
}

impl<T: Task> Log<T> {
    #[cold]
    fn add(&mut self, depth: u32, verdict: Verdict<T>) {
        if self.findings.attempts.len() < MAX_ATTEMPTS {
            self.findings.attempts.push(Attempt { depth: depth as usize, verdict });
        } else {
            self.findings.omitted += 1;
        }
    }
}
