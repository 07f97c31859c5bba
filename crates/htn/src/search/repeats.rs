//! Notices that a path keeps coming to the same situations.
//!
//! A table of situations makes a search several times slower, and most searches never repeat one.
//! So a path is only sampled. By the birthday bound, gaps that grow as the square root of the steps
//! taken show repeats once the steps are about a hundred times the distinct situations. A loop
//! always gets there, and rare repeats never do.

use core::hash::Hasher;

use gumption_core::WorldState;

use super::path::Path;
use super::store::{Index, Pool, hash, weight};
use crate::{State, Task};

/// A search shorter than this is never sampled.
pub(super) const FIRST_SAMPLE: u64 = 128;
/// Of a longer agenda only the head counts, since left recursion makes it ever longer.
const WHOLE_AGENDA: usize = 64;
const ENOUGH_REPEATS: usize = 4;

#[derive(Clone, Copy)]
struct Sample {
    signature: u64,
    waiting: usize,
    repeated: bool,
}

#[derive(Clone)]
pub(crate) struct Repeats<T: Task> {
    samples: Pool<State<T>, Sample>,
    index: Index,
    taken: usize,
    repeats: usize,
    /// How many different situations were repeated.
    distinct: usize,
    bytes: u64,
}

impl<T: Task> Repeats<T> {
    pub(crate) fn new() -> Self {
        let (samples, index) = (Pool::new(), Index::default());
        Self { samples, index, taken: 0, repeats: 0, distinct: 0, bytes: 0 }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.taken > 0 {
            self.samples.truncate(0);
            self.index.clear();
            (self.taken, self.repeats, self.distinct, self.bytes) = (0, 0, 0, 0);
        }
    }

    /// How many steps to leave before the next sample, after `spent` of them.
    pub(crate) fn gap(&self, spent: u64, weight: usize) -> u64 {
        let gap = 8 * spent.max(FIRST_SAMPLE).isqrt() + weight as u64 + self.index.toll() * 16;
        // Uneven gaps cannot fall into step with a loop.
        let jitter = spent.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        gap - jitter % (gap / 4)
    }

    /// Looks at where the path stands. Returns whether a table would pay.
    pub(crate) fn sample(&mut self, path: &Path<T>) -> bool {
        let (state, waiting) = (&path.state, path.waiting());
        let signature = hash(|hasher| {
            state.fingerprint(hasher);
            let head = if waiting <= WHOLE_AGENDA { waiting } else { 2 };
            hasher.write_usize(waiting.min(WHOLE_AGENDA + 1));
            path.agenda().take(head).for_each(|subtask| subtask.fingerprint(hasher));
        });
        let found = self.index.find_or_add(signature, self.samples.len(), |number| {
            let (earlier, sample) = &self.samples[number];
            sample.signature == signature && earlier.same(state)
        });
        self.taken += 1;
        match found.map(|number| &mut self.samples[number].1) {
            None => {
                self.samples.push(state, Sample { signature, waiting, repeated: false });
                self.bytes += (weight(state) + size_of::<Sample>()) as u64;
            }
            // A long list that is being worked off is no loop.
            Some(earlier) if waiting < earlier.waiting => earlier.waiting = waiting,
            Some(earlier) => {
                self.repeats += 1;
                self.distinct += usize::from(!earlier.repeated);
                earlier.repeated = true;
            }
        }
        self.distinct >= ENOUGH_REPEATS || self.repeats >= ENOUGH_REPEATS.max(self.taken / 4)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}
