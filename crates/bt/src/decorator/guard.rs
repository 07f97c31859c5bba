//! A child that runs only while a condition holds.

use gumption_core::{Behavior, Condition, Context, Outline, Status};

use super::child::Child;
use crate::Branch;
use crate::debug::debug_fields;

/// Checks `condition` every tick. While it is false, fails without ticking the child, and halts the
/// child if it was running. It is also a branch of a [`priority`](crate::priority).
pub const fn guard<P, B>(condition: P, child: B) -> Guard<P, B> {
    Guard { child: Child::new(child), condition }
}

/// See [`guard`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guard<P, B> {
    child: Child<B>,
    condition: P,
}

debug_fields!(Guard<P, B: Debug> { child });

impl<C: Context, P: Condition<C>, B: Behavior<C>> Behavior<C> for Guard<P, B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        if self.condition.holds(cx) {
            return self.child.tick(cx);
        }
        self.child.interrupt("its guard no longer holds", cx);
        Status::Failure
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>([self.child.outline()])
    }
}

impl<C, T, P: Condition<T>, B: Behavior<C>> Branch<C, T> for Guard<P, B> {
    #[inline]
    fn admits(&self, subject: &T) -> bool {
        self.condition.holds(subject)
    }

    #[inline]
    fn body(&mut self) -> &mut impl Behavior<C> {
        self.child.untracked()
    }

    fn body_outline(&self) -> Outline {
        self.child.outline()
    }
}
