//! A stretch of the search order that one thread can take.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;

use crate::Task;
use crate::plan::Decision;
use crate::search::path::Path;

/// Everything from one position on, up to where the decision at `floor` would reach `ceiling`.
#[derive(Clone)]
pub(super) struct Job {
    /// The position is the first `shared` of these decisions, and then `last`.
    decisions: Arc<[Decision]>,
    shared: usize,
    last: Decision,
    floor: usize,
    ceiling: Decision,
}

impl Job {
    pub(super) fn position(&self) -> impl DoubleEndedIterator<Item = Decision> {
        self.decisions[..self.shared].iter().copied().chain([self.last])
    }

    pub(super) fn give_to<T: Task>(&self, path: &mut Path<T>) {
        path.seek(self.position());
        (path.floor, path.ceiling) = (self.floor, self.ceiling);
    }

    /// Splits all that a paused path has left into jobs, in search order.
    ///
    /// `earlier` is where it stood a while ago. The first decision that has changed since is cut
    /// into `shares` runs of as many bindings as it got through. Each decision above is one job.
    pub(super) fn split<T: Task>(path: &Path<T>, earlier: &[Decision], shares: usize) -> Vec<Self> {
        let decisions: Arc<[Decision]> = path.plan.decisions.as_slice().into();
        let Some(deepest) = decisions.len().checked_sub(1) else { return Vec::new() };
        let unchanged = iter::zip(&*decisions, earlier).take_while(|(now, then)| now == then);
        let level = unchanged.count().min(deepest).max(path.floor);
        let (method, binding) = (decisions[level].method(), decisions[level].binding());
        let before = earlier.get(level).map_or(0, |then| then.skips(method));
        let stride = binding.saturating_sub(before).max(1);

        let ceiling = |level| if level == path.floor { path.ceiling } else { Decision::LAST };
        let cut = |share: usize| {
            let binding = Decision::MAX_BINDINGS.min(binding + share * stride).max(binding + 1);
            let cut = Decision::new(method, Some(binding), false);
            if share > shares { ceiling(level) } else { cut.min(ceiling(level)) }
        };
        let job = |shared, last, floor, ceiling| Self {
            decisions: Arc::clone(&decisions),
            shared,
            last,
            floor,
            ceiling,
        };
        let here = job(deepest, decisions[deepest], level, cut(1));
        let beside = (1..=shares).filter(|_| decisions[level].is_open());
        let beside = beside.map(|share| job(level, cut(share), level, cut(share + 1)));
        let above = (path.floor..level).rev().filter(|&level| decisions[level].is_open());
        let above = above.map(|level| job(level, decisions[level].next(), level, ceiling(level)));
        iter::once(here).chain(beside.chain(above).filter(|job| job.last < job.ceiling)).collect()
    }
}
