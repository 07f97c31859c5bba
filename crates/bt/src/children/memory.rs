//! What composites remember about their children, in as few bytes as the list allows.

use alloc::vec::Vec;
use core::fmt::Debug;

/// A number from zero to the count of children.
pub trait Index: Copy + Default + Debug {
    fn new(value: usize) -> Self;

    fn get(self) -> usize;

    /// Holds the index of the running child, or as its default, that none runs.
    #[inline(always)]
    fn running(index: usize) -> Self {
        Self::new(index + 1)
    }

    /// The index of the running child. With none, it is past any child's.
    #[inline(always)]
    fn running_child(self) -> usize {
        self.get().wrapping_sub(1)
    }

    /// Takes the running child out. A place out of range, as in a damaged save, is none.
    #[inline(always)]
    fn take_running(&mut self, count: usize) -> Option<usize> {
        Some(core::mem::take(self).running_child()).filter(|&index| index < count)
    }
}

impl Index for u8 {
    #[inline(always)]
    fn new(value: usize) -> Self {
        value as u8
    }

    #[inline(always)]
    fn get(self) -> usize {
        self.into()
    }
}

impl Index for usize {
    #[inline(always)]
    fn new(value: usize) -> Self {
        value
    }

    #[inline(always)]
    fn get(self) -> usize {
        self
    }
}

/// One number for each child, zero at first.
pub trait Slots<I>: Default {
    fn for_children(&mut self, count: usize) -> &mut [I];
}

impl<const N: usize> Slots<u8> for [u8; N]
where
    Self: Default,
{
    #[inline]
    fn for_children(&mut self, count: usize) -> &mut [u8] {
        &mut self[..count]
    }
}

impl Slots<usize> for Vec<usize> {
    #[inline]
    fn for_children(&mut self, count: usize) -> &mut [usize] {
        self.resize(count, 0);
        self
    }
}
