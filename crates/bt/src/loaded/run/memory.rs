//! What one agent keeps of a loaded tree.

use alloc::vec::Vec;
use core::mem::{discriminant, take};

use gumption_core::{Behavior, Condition, Context, HasClock, Status};

use super::{Only, Test};
use crate::{Cooldown, Delay, Every, Guard, Repeat, RepeatForever, RestartAfter, Retry};
use crate::{RunLimit, Timeout, UntilFailure, UntilSuccess, Wait};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::loaded) struct Memory<L> {
    /// Composites' numbers, such as which child is running.
    pub(in crate::loaded) places: Vec<u32>,
    /// Composites' numbers for each child: how it stands in a parallel, or its turn in a shuffle.
    pub(in crate::loaded) lists: Vec<Vec<usize>>,
    pub(in crate::loaded) kept: Vec<Kept>,
    pub(in crate::loaded) leaves: Vec<Leaf<L>>,
}

impl<L> Default for Memory<L> {
    fn default() -> Self {
        Self { places: Vec::new(), lists: Vec::new(), kept: Vec::new(), leaves: Vec::new() }
    }
}

impl<L> Memory<L> {
    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        self.places.len() == other.places.len()
            && self.lists.len() == other.lists.len()
            && self.leaves.len() == other.leaves.len()
            && self.kept.iter().map(discriminant).eq(other.kept.iter().map(discriminant))
    }
}

/// One of the game's leaves. It knows whether it is running, so it can be halted without its tree.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::loaded) struct Leaf<L> {
    pub(in crate::loaded) behavior: L,
    running: bool,
}

impl<L> Leaf<L> {
    pub(in crate::loaded) fn new(behavior: L) -> Self {
        Self { behavior, running: false }
    }
}

impl<C, L: Behavior<C>> Behavior<C> for Leaf<L> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let status = self.behavior.tick(cx);
        self.running = status == Status::Running;
        status
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        if take(&mut self.running) {
            self.behavior.halt(cx);
        }
    }
}

macro_rules! kept {
    ($($name:ident($node:ty),)*) => {
        /// A decorator or a timer: the library's own node, with a stand-in for its child.
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub(in crate::loaded) enum Kept {
            $($name($node),)*
        }

        impl<C: Context + HasClock> Behavior<C> for Kept
        where
            Only: Behavior<C>,
            Test: Condition<C>,
        {
            #[inline]
            fn tick(&mut self, cx: &mut C) -> Status {
                match self {
                    $(Self::$name(node) => node.tick(cx),)*
                }
            }

            #[inline]
            fn halt(&mut self, cx: &mut C) {
                match self {
                    $(Self::$name(node) => node.halt(cx),)*
                }
            }
        }
    };
}

kept! {
    Guard(Guard<Test, Only>),
    Repeat(Repeat<Only>),
    Retry(Retry<Only>),
    RunLimit(RunLimit<Only>),
    UntilSuccess(UntilSuccess<Only>),
    UntilFailure(UntilFailure<Only>),
    RepeatForever(RepeatForever<Only>),
    RestartAfter(RestartAfter<Only>),
    Timeout(Timeout<Only>),
    Delay(Delay<Only>),
    Cooldown(Cooldown<Only>),
    Every(Every<Only>),
    Wait(Wait),
}
