//! A choice made once per run.

use gumption_core::{Behavior, Outline, Status};

use super::in_order::{halt_running, note, resume_or_begin};
use crate::{ChildList, Children};

const TEST: usize = 0;
const THEN: usize = 1;
const OTHERWISE: usize = 2;

/// Runs `test` to its end, and then in the same tick `then` if it succeeded or `otherwise` if it
/// failed. It does not test again until its next run.
pub fn if_else<I, T, E>(test: I, then: T, otherwise: E) -> IfElse<(I, T, E)> {
    IfElse { children: (test, then, otherwise), running: 0 }
}

/// See [`if_else`]. `K` is a tuple or a derived struct of exactly three children.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IfElse<K: ChildList> {
    pub(crate) children: K,
    pub(crate) running: K::Index,
}

impl<K: ChildList<Index = u8, Slots = [u8; 3]> + Default> Default for IfElse<K> {
    fn default() -> Self {
        Self { children: K::default(), running: 0 }
    }
}

impl<C, K: Children<C>> Behavior<C> for IfElse<K> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let branch = match resume_or_begin(&mut self.children, &mut self.running) {
            None | Some(TEST) => match self.children.tick_child(TEST, cx) {
                Status::Running => return note(&mut self.running, TEST, Status::Running),
                Status::Success => THEN,
                Status::Failure => OTHERWISE,
            },
            Some(branch) => branch,
        };
        note(&mut self.running, branch, self.children.tick_child(branch, cx))
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        halt_running(&mut self.children, &mut self.running, cx);
    }

    fn outline(&self) -> Outline {
        Outline::of::<Self>(self.children.outlines())
    }
}
