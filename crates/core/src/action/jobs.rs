//! A desk's jobs, by number.

use alloc::collections::BTreeMap;
use core::ops::Bound;

/// A map that keeps a lone entry in place. Most agents do one thing at a time, and their desks
/// then allocate nothing and follow no pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Jobs<J> {
    /// Only while `many` is empty.
    lone: Option<(u64, J)>,
    many: BTreeMap<u64, J>,
}

impl<J> Jobs<J> {
    pub(super) const fn new() -> Self {
        Self { lone: None, many: BTreeMap::new() }
    }

    /// The jobs with a higher number than `number`, in order.
    #[inline]
    pub(super) fn after(&self, number: u64) -> impl Iterator<Item = (u64, &J)> {
        let lone = self.lone.iter().filter(move |lone| lone.0 > number).map(|(at, job)| (*at, job));
        let many = self.many.range((Bound::Excluded(number), Bound::Unbounded));
        lone.chain(many.map(|(at, job)| (*at, job)))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, number: u64) -> Option<&mut J> {
        match &mut self.lone {
            Some((at, job)) if *at == number => Some(job),
            _ => self.many.get_mut(&number),
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, number: u64, job: J) {
        self.many.extend(self.lone.take());
        if self.many.is_empty() {
            self.lone = Some((number, job));
        } else {
            self.many.insert(number, job);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, number: u64) -> Option<J> {
        let lone = self.lone.take_if(|(at, _)| *at == number);
        lone.map(|(_, job)| job).or_else(|| self.many.remove(&number))
    }
}
