//! The commonest test of all, which needs no frame: one input against one number.

use super::inputs::Reader;
use crate::ops::{Op, TRUTH};

/// Whether `sign * input < limit`, or else `<=`, and perhaps the opposite. One form for every
/// comparison leaves no branch to mispredict.
pub(super) struct Comparison<S> {
    input: Reader<S>,
    sign: f32,
    limit: f32,
    or_equal: bool,
    is_negated: bool,
}

impl<S> Comparison<S> {
    /// The truth of `op` on its operands, which are each a number or else the input.
    pub(super) fn new(input: Reader<S>, op: Op, operands: [Option<f32>; 4]) -> Option<Self> {
        let (sign, limit, yes, no) = match operands {
            [None, Some(limit), Some(yes), Some(no)] => (1.0, limit, yes, no),
            [Some(limit), None, Some(yes), Some(no)] => (-1.0, -limit, yes, no),
            _ => return None,
        };
        let (or_equal, is_negated) = (op == Op::IfAtMost, no > TRUTH);
        let is_comparison = (or_equal || op == Op::IfLess) && (yes > TRUTH) != is_negated;
        is_comparison.then_some(Self { input, sign, limit, or_equal, is_negated })
    }

    #[inline(always)]
    pub(super) fn holds(&self, state: &S) -> bool {
        let value = self.sign * self.input.read(state);
        ((value < self.limit) | (self.or_equal & (value == self.limit))) != self.is_negated
    }
}

impl<S> Clone for Comparison<S> {
    fn clone(&self) -> Self {
        Self { input: self.input.clone(), ..*self }
    }
}

impl<S> core::fmt::Debug for Comparison<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Comparison").finish_non_exhaustive()
    }
}
