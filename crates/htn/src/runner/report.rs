//! Tells a tracer of a plan, and of the methods that it passed over.
//!
//! A search keeps no record of its dead ends, so they are found again here, by short searches that
//! borrow nothing from the runner's planner or its budget.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use gumption_core::{Label, TraceEvent, Tracer};

use crate::plan::check_rest;
use crate::{
    Attempt, Explanation, Limits, Node, Operator, Plan, PlanError, Rejection, Search, State,
    Subtask, Task, Verdict,
};

/// How many of a plan's tasks and steps are told.
const MAX_NODES: usize = 1_000;
/// How many search steps may go into explaining one plan.
const MAX_STEPS: u64 = 5_000;
/// How many dead ends are told for one method.
const MAX_REASONS: usize = 4;

pub(super) struct Report<'a, T: Task> {
    tracer: &'a mut dyn Tracer,
    excluded: &'a [T::Operator],
    cheapest: bool,
    steps_left: u64,
}

impl<'a, T: Task> Report<'a, T> {
    pub(super) fn new(
        tracer: &'a mut dyn Tracer,
        excluded: &'a [T::Operator],
        cheapest: bool,
    ) -> Self {
        Self { tracer, excluded, cheapest, steps_left: MAX_STEPS }
    }

    pub(super) fn plan(mut self, plan: &Plan<T>, nodes: &[Node<T>]) {
        self.tracer.record(TraceEvent::Planned(Label::Value(plan.goal())));
        let told = &nodes[..nodes.len().min(MAX_NODES)];
        // Only the rejections need the state at each task.
        let mut state = self.tracer.wants_rejections().then(|| plan.start().clone());
        let mut depths = Vec::with_capacity(told.len());
        for node in told {
            let depth = node.parent().map_or(0, |parent| depths[parent] + 1);
            depths.push(depth);
            if let Subtask::Step(step) = node.subtask() {
                self.tracer.record(TraceEvent::Step { depth, label: Label::Value(step) });
                if let Some(state) = &mut state {
                    step.apply(state);
                }
            } else if let Some((task, chosen)) = node.chosen() {
                let method = Label::Name(node.method().map_or("?", |method| method.name));
                self.tracer.record(TraceEvent::Task { depth, label: Label::Value(task), method });
                if let Some(state) = &state {
                    self.rejected(task, chosen, state, (told, node.end()));
                }
            }
        }
        if nodes.len() > told.len() {
            let more = nodes.len() - told.len();
            let note = format_args!("the plan has {more} more tasks and steps than are traced");
            self.tracer.record(TraceEvent::Note(Label::Value(&note)));
        }
    }

    pub(super) fn no_plan(mut self, goal: &T, state: &State<T>, error: &PlanError) {
        let reason = Label::Name(&error.to_string());
        self.tracer.record(TraceEvent::NoPlan { goal: Label::Value(goal), reason });
        if matches!(error, PlanError::NoPlan | PlanError::LimitReached)
            && self.tracer.wants_rejections()
        {
            self.rejected(goal, goal.info().methods.len(), state, (&[], 0));
        }
    }

    /// Tells why each method before `chosen` is not in the plan.
    fn rejected(&mut self, task: &T, chosen: usize, state: &State<T>, rest: Rest<'_, T>) {
        let mut explanation = None;
        for (method, info) in task.info().methods.iter().enumerate().take(chosen) {
            let needs = |rejection: Rejection<T>, suffix| match rejection.condition() {
                Some(condition) => vec![format!("needs `{condition}`{suffix}")],
                None => vec![String::from("its condition does not hold")],
            };
            let reasons = if !task.when(method, state) {
                needs(Rejection::When(task.clone(), method), "")
            } else if task.during(method, state) == Some(false) {
                needs(Rejection::During(task.clone(), method), " throughout")
            } else {
                match explanation.get_or_insert_with(|| self.explain(task, state)) {
                    Some(explanation) => self.reasons(explanation, method, rest),
                    None => vec![String::from(UNEXPLAINED)],
                }
            };
            for reason in &reasons {
                let (method, reason) = (Label::Name(info.name), Label::Name(reason));
                self.tracer.record(TraceEvent::Rejected { method, reason });
            }
        }
    }

    /// Searches for the task by itself, if any steps are left.
    fn explain(&mut self, task: &T, state: &State<T>) -> Option<Explanation<T>> {
        if self.steps_left == 0 {
            return None;
        }
        let limits = Limits::DEFAULT.steps(self.steps_left).memory(16 << 20);
        let mut search = Search::new(state, task.clone()).with_limits(limits);
        search.exclude(self.excluded);
        let explanation = search.explain();
        self.steps_left = self.steps_left.saturating_sub(search.steps_taken().max(1));
        Some(explanation)
    }

    /// What stood in the way of a method whose own conditions hold.
    fn reasons(&self, alone: &Explanation<T>, method: usize, rest: Rest<'_, T>) -> Vec<String> {
        let first_to_work = alone.result.as_ref().ok().and_then(|plan| {
            Some((plan, plan.decisions.first()?.method())).filter(|(_, first)| *first <= method)
        });
        if let Some((plan, first)) = first_to_work {
            let broken =
                plan.replay(plan.start()).ok().filter(|_| first == method).and_then(|mut after| {
                    check_rest(rest.0, rest.1, &mut after, &mut Vec::new()).err()
                });
            return vec![match broken {
                Some(broken) => format!("it works, but then {}", broken.rejection),
                None if self.cheapest => String::from("it leads to no cheaper plan"),
                None => String::from(NO_PLAN),
            }];
        }
        // The first dead ends of a method that was not tried to its end would only mislead.
        let last_tried = alone.attempts.iter().rev().find_map(method_of_goal);
        if matches!(alone.result, Err(PlanError::LimitReached)) && last_tried <= Some(method) {
            return vec![String::from(UNEXPLAINED)];
        }
        let mut reasons = Vec::new();
        for reason in dead_ends(alone, method) {
            if reasons.len() == MAX_REASONS {
                reasons.push(String::from("and more"));
                break;
            }
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() {
            reasons.push(String::from(NO_PLAN));
        }
        reasons
    }
}

const NO_PLAN: &str = "it leads to no plan for the whole goal";
const UNEXPLAINED: &str = "the reason lies deeper than a trace searches; see `Planner::explain`";

/// A plan's nodes, and the place of the first that follows the task in question.
type Rest<'a, T> = (&'a [Node<T>], usize);

/// Where the search turned back while it tried one method of its goal.
fn dead_ends<T: Task>(search: &Explanation<T>, method: usize) -> impl Iterator<Item = String> {
    let mut current = None;
    search.attempts.iter().filter_map(move |attempt| {
        current = method_of_goal(attempt).or(current);
        match &attempt.verdict {
            _ if current != Some(method) => None,
            Verdict::Rejected(rejection) => Some(rejection.to_string()),
            Verdict::Repeated(task) => Some(format!("{task:?} was already tried from this state")),
            Verdict::Entered { .. } | Verdict::Stepped(_) => None,
        }
    })
}

/// Which of the goal's own methods an attempt enters or rejects.
fn method_of_goal<T: Task>(attempt: &Attempt<T>) -> Option<usize> {
    use Rejection::{During, NoBinding, When};
    match attempt.verdict {
        Verdict::Entered { method, .. }
        | Verdict::Rejected(When(_, method) | During(_, method) | NoBinding(_, method)) => {
            (attempt.depth == 0).then_some(method)
        }
        _ => None,
    }
}
