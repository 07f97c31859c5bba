//! Brings a runner back from a save.

use gumption_core::WorldState;

use super::{Brief, Mind, Pending, Purpose};
use crate::runner::Scratch;
use crate::{Ending, PlanError, Planner, State, Task};

impl<T: Task> Mind<T> {
    /// Rebuilds what a save leaves out, or drops what no longer fits.
    #[cold]
    pub(super) fn make_whole(
        &mut self,
        brief: &Brief<'_, T>,
        planner: &mut Planner<T>,
        scratch: &mut Scratch<T>,
    ) {
        self.is_whole = true;
        // A save may skip constant fields, such as a map. The live state has them.
        let mut restore = |saved: &mut State<T>| {
            scratch.state.assign(brief.seen);
            scratch.state.apply_changes(brief.seen, saved);
            saved.assign(&scratch.state);
        };
        let own =
            [&mut self.basis, &mut self.expected, &mut self.baseline, &mut self.course.plan.start];
        own.into_iter().for_each(&mut restore);
        if let Some(pending) = &mut self.pending {
            restore(&mut pending.start);
            match &mut pending.purpose {
                Purpose::Rival { baseline: Some(baseline) } => restore(baseline),
                Purpose::Control { rival, .. } => restore(&mut rival.start),
                _ => {}
            }
        }
        let fits = self.has_plan
            && self.course.plan.goal.same(brief.goal)
            && self.course.rebuild(scratch)
            && (self.course.is_at_step() || !brief.step_is_running)
            && self.course.validate(&self.basis, scratch).is_ok();
        let needs_plan = |pending: &Pending<T>| !matches!(pending.purpose, Purpose::Fresh);
        if self.has_plan != fits || self.pending.as_deref().is_some_and(|p| needs_plan(p) != fits) {
            self.end(Ending::Outdated);
        }
        if self.is_stuck && self.error == Some(PlanError::NoPlan) {
            // The domain may have gained a way since. Like the replay below, this is not charged.
            self.is_stuck = self.begin(&self.basis, brief, planner).finish().is_err();
        }
        if let Some(mut pending) = self.pending.take() {
            let search = pending.search.insert(self.begin(&pending.start, brief, planner));
            search.advance(pending.steps);
            self.pending = Some(pending);
        }
    }
}
