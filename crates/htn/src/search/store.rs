//! Containers that keep their values' allocations from one search to the next.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};
use core::mem::needs_drop;
use core::ops::{Deref, DerefMut};

use foldhash::fast::{FixedState, FoldHasher};
use gumption_core::WorldState;
use hashbrown::HashTable;

/// About how many bytes a copy of the state takes.
#[inline]
pub(crate) fn weight<S: WorldState>(state: &S) -> usize {
    size_of::<S>() + state.heap_bytes()
}

/// Hashes whatever `feed` writes, alike on every run.
#[inline(always)]
pub(crate) fn hash(feed: impl FnOnce(&mut FoldHasher<'static>)) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    feed(&mut hasher);
    hasher.finish()
}

/// A stack of states, each with a tag. A popped state stays behind to be overwritten.
#[derive(Clone)]
pub(crate) struct Pool<S, Tag> {
    slots: Vec<(S, Tag)>,
    len: usize,
}

impl<S: WorldState, Tag> Pool<S, Tag> {
    pub(crate) const fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, state: &S, tag: Tag) {
        match self.slots.get_mut(self.len) {
            Some(slot) => {
                slot.0.assign(state);
                slot.1 = tag;
            }
            None => self.slots.push((state.clone(), tag)),
        }
        self.len += 1;
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<S, Tag> Deref for Pool<S, Tag> {
    type Target = [(S, Tag)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.slots[..self.len]
    }
}

impl<S, Tag> DerefMut for Pool<S, Tag> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.slots[..self.len]
    }
}

/// Short-lived copies of a state, made without allocating once there are enough of them.
#[derive(Clone)]
pub(crate) struct Spares<S>(Vec<S>);

impl<S: WorldState> Spares<S> {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub(crate) fn copy_of(&mut self, state: &S) -> S {
        if needs_drop::<S>()
            && let Some(mut spare) = self.0.pop()
        {
            spare.assign(state);
            return spare;
        }
        state.clone()
    }

    #[inline(always)]
    pub(crate) fn give_back(&mut self, copy: S) {
        if needs_drop::<S>() {
            self.0.push(copy);
        }
    }
}

/// Finds values, which are stored elsewhere under their number, by hash.
#[derive(Clone, Default)]
pub(crate) struct Index {
    /// Half of each value's hash, and its number.
    table: HashTable<(u32, u32)>,
    /// How many other values shared the hash of the last one added.
    crowding: u32,
}

impl Index {
    pub(crate) const BYTES_PER_ENTRY: usize = 20;

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.crowding = 0;
    }

    /// The number of the value that `is_it` accepts. If there is none, `new` becomes its number.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        hash: u64,
        new: usize,
        mut is_it: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let spread = |half: u32| u64::from(half) << 32 | u64::from(half);
        let (half, mut others) = ((hash >> 32) as u32 ^ hash as u32, 0);
        let found = self.table.find(spread(half), |&(other, number)| {
            others += u32::from(other == half);
            other == half && is_it(number as usize)
        });
        if let Some(&(_, number)) = found {
            return Some(number as usize);
        }
        self.table.insert_unique(spread(half), (half, new as u32), |entry| spread(entry.0));
        self.crowding = others;
        None
    }

    /// The extra steps that a lookup counts as. Values that differ only in fields with no `Hash`
    /// are compared one by one, and the step limit must bound that time too.
    #[inline]
    pub(crate) fn toll(&self) -> u64 {
        u64::from(self.crowding / 4)
    }
}
