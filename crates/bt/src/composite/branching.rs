//! Composites that choose a branch every tick, by reading alone.

use gumption_core::{Behavior, Condition, Context, Outline, Status};

use super::in_order::note;
use crate::children::call::interrupting;
use crate::children::memory::Index;
use crate::debug::debug_fields;
use crate::{Branches, ChildList, Guard, guard};

/// Every tick, runs the first branch whose [`guard`] holds, and returns its status. A branch that
/// loses its place is halted before the new one is ticked. With no branch to run, it fails.
///
/// ```
/// use gumption::bt::{action, guard, otherwise, priority, run_forever};
/// use gumption::prelude::*;
///
/// #[derive(Context)]
/// struct Npc { hp: u8 }
///
/// let mut tree = priority((
///     guard(|npc: &Npc| npc.hp < 10, action(|npc: &mut Npc| npc.hp += 50)),
///     otherwise(run_forever()),
/// ));
/// assert_eq!(tree.tick(&mut Npc { hp: 80 }), Status::Running);
/// assert_eq!(tree.tick(&mut Npc { hp: 5 }), Status::Success);
/// ```
pub fn priority<K: ChildList>(branches: K) -> Priority<K> {
    Priority { branches, running: Default::default() }
}

/// See [`priority`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Priority<K: ChildList> {
    pub(crate) branches: K,
    pub(crate) running: K::Index,
}

impl<C: Context, K: Branches<C>> Behavior<C> for Priority<K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let chosen = self.branches.first_admitting(cx);
        change_to(chosen, &mut self.branches, &mut self.running, cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_running(&mut self.branches, &mut self.running, cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(self.branches.branch_outlines())
    }
}

/// A [`priority`] that reads one value every tick, and runs the first [`case`] that equals it.
pub fn switch<R, K: ChildList>(read: R, cases: K) -> Switch<R, K> {
    Switch { read, cases, running: Default::default() }
}

/// See [`switch`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Switch<R, K: ChildList> {
    pub(crate) read: R,
    pub(crate) cases: K,
    pub(crate) running: K::Index,
}

debug_fields!(Switch<R, K: Debug> { cases, running } where K: ChildList);

/// What a [`switch`] switches on: a closure, or a type that can be named and saved.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not read a value from the context `{C}`",
    note = "write a closure `|cx: &{C}| ..`, or implement `Reader<{C}>`"
)]
pub trait Reader<C> {
    /// What the cases are compared with.
    type Value;

    /// The value now.
    fn read(&self, cx: &C) -> Self::Value;
}

impl<C, V, F: Fn(&C) -> V> Reader<C> for F {
    type Value = V;

    #[inline]
    fn read(&self, cx: &C) -> V {
        self(cx)
    }
}

impl<C: Context, R: Reader<C>, K: Branches<C, R::Value>> Behavior<C> for Switch<R, K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let chosen = self.cases.first_admitting(&self.read.read(cx));
        change_to(chosen, &mut self.cases, &mut self.running, cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_running(&mut self.cases, &mut self.running, cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(self.cases.branch_outlines())
    }
}

/// Halts the running branch unless it is the chosen one, then ticks that.
#[inline(always)]
fn change_to<C: Context, T, K: Branches<C, T>>(
    chosen: Option<usize>,
    branches: &mut K,
    running: &mut K::Index,
    cx: &mut C,
) -> Status {
    if let Some(old) = running.take_running(branches.count()).filter(|&old| Some(old) != chosen) {
        let is_outranked = chosen.is_some_and(|chosen| chosen < old);
        let reason =
            if is_outranked { "an earlier branch took over" } else { "its guard no longer holds" };
        interrupting(cx, reason);
        branches.halt_branch(old, cx);
    }
    let Some(index) = chosen else { return Status::Failure };
    note(running, index, branches.tick_branch(index, cx))
}

#[inline]
fn halt_running<C, T, K: Branches<C, T>>(branches: &mut K, running: &mut K::Index, cx: &mut C) {
    if let Some(index) = running.take_running(branches.count()) {
        branches.halt_branch(index, cx);
    }
}

/// The branch of a [`switch`] for one value.
pub fn case<V, B>(value: V, child: B) -> Case<V, B> {
    guard(Equals(value), child)
}

/// See [`case`].
pub type Case<V, B> = Guard<Equals<V>, B>;

/// The test of a [`case`].
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Equals<V>(V);

impl<V: PartialEq> Condition<V> for Equals<V> {
    #[inline]
    fn holds(&self, value: &V) -> bool {
        self.0 == *value
    }
}

/// The last branch of a [`priority`] or a [`switch`], which runs when no other can.
pub fn otherwise<B>(child: B) -> Otherwise<B> {
    guard(Always, child)
}

/// See [`otherwise`].
pub type Otherwise<B> = Guard<Always, B>;

/// The test of [`otherwise`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Always;

impl<T> Condition<T> for Always {
    #[inline]
    fn holds(&self, _: &T) -> bool {
        true
    }
}
