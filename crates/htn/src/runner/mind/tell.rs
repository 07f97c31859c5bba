//! Tells a tracer what becomes of a runner's plans.

use gumption_core::{Context, Label, TraceEvent, Tracer};

use super::{Mind, Order};
use crate::runner::report::Report;
use crate::{Ending, Task};

/// What a tracer has heard of the latest search. No decision depends on it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Told {
    #[default]
    Nothing,
    Plan,
    NoPlan,
}

impl<T: Task> Mind<T> {
    /// Tells the tracer, if there is one, what has become of the plan on the way to `order`.
    #[inline(always)]
    pub(in crate::runner) fn tell(
        &mut self,
        order: Order,
        goal: &T,
        cheapest: bool,
        cx: &mut impl Context,
    ) {
        if let Some(tracer) = cx.tracer() {
            self.tell_to(tracer, order, goal, cheapest);
        }
    }

    #[cold]
    fn tell_to(&mut self, tracer: &mut dyn Tracer, order: Order, goal: &T, cheapest: bool) {
        let tell_ending = |tracer: &mut dyn Tracer, ending: &Ending<T>| {
            tracer.record(TraceEvent::PlanEnded(Label::Value(&format_args!("{ending}"))));
        };
        let ending = self.untold_ending.take().inspect(|ending| tell_ending(tracer, ending));
        let report = Report::new(tracer, &self.excluded, cheapest);
        match (order, &self.error) {
            (Order::Act, _) if self.told != Told::Plan => {
                report.plan(&self.course.plan, &self.course.nodes);
                self.told = Told::Plan;
            }
            // A plan with no steps ends in the same thought that finds it.
            (Order::Succeed, _) if !matches!(ending.as_deref(), Some(Ending::Completed)) => {
                report.plan(&self.course.plan, &self.course.nodes);
                tell_ending(tracer, &Ending::Completed);
            }
            (Order::Fail, Some(error)) if self.told != Told::NoPlan => {
                report.no_plan(goal, &self.basis, error);
                self.told = Told::NoPlan;
            }
            (Order::Wait, _) => tracer.record(TraceEvent::Note(Label::Name("still searching"))),
            _ => {}
        }
    }
}
