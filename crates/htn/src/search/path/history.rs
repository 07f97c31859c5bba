//! Takes the state back to an earlier step.
//!
//! Copying a large state at every choice would make a long plan quadratic. So nothing is copied on
//! the way down. On the way back, the state is rebuilt by applying the steps again to the nearest
//! checkpoint, and new checkpoints are left along the way.

use gumption_core::WorldState;

use crate::search::store::Pool;
use crate::{Operator, Plan, State, Task};

/// Checkpoints are spaced to take about this many bytes for each step.
pub(super) const BYTES_PER_STEP: usize = 8;
/// Beyond those, about this many bytes go to checkpoints at the very choices being retried.
const SPARE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(super) struct History<T: Task> {
    /// Each with the number of steps that lead to it.
    checkpoints: Pool<State<T>, usize>,
}

impl<T: Task> History<T> {
    pub(super) const fn new() -> Self {
        Self { checkpoints: Pool::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.checkpoints.truncate(0);
    }

    /// Cuts the plan to `len` steps, and makes `state`, of about `weight` bytes, the one after them.
    pub(super) fn rewind(
        &mut self,
        plan: &mut Plan<T>,
        len: usize,
        state: &mut State<T>,
        weight: usize,
    ) {
        plan.steps.truncate(len);
        let kept = self.checkpoints.iter().rposition(|&(_, at)| at <= len);
        self.checkpoints.truncate(kept.map_or(0, |last| last + 1));
        let (base, mut at) = self.checkpoints.last().map_or((&plan.start, 0), |(s, at)| (s, *at));
        state.assign(base);
        let spacing = (weight / BYTES_PER_STEP).max(4);
        while at < len {
            let next = len.min((at / spacing + 1) * spacing);
            plan.steps[at..next].iter().for_each(|step| step.apply(state));
            let count = self.checkpoints.len();
            if at % spacing != 0 && count > len / spacing + SPARE_BYTES / weight.max(1) {
                self.checkpoints.truncate(count - 1);
            }
            self.checkpoints.push(state, next);
            at = next;
        }
    }
}
