//! Appraisals: the single scores that a consideration combines.

use gumption_core::{HasRng, Number};
use gumption_script::{PreCheckMode, ops};

use super::consideration::sum;

/// Scores one aspect of the state `S`. An `f32` is one, and so is any `Fn(&S)` that gives a
/// number or a `bool`.
///
/// Implement it for every `R`, or for `R: HasRng` if it draws random numbers.
///
/// ```
/// use gumption::utility::Appraisal;
///
/// struct Guard { x: f32 }
/// struct Near { x: f32 }
///
/// impl<R> Appraisal<Guard, R> for Near {
///     fn score(&self, guard: &Guard, _: &mut R) -> f32 {
///         1.0 / (1.0 + (guard.x - self.x).abs())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an appraisal of `{S}`",
    note = "write a closure `|s| ..` that gives a number or a `bool`, or implement `Appraisal`",
    note = "if it draws random numbers, add `random` to `#[reasoner(..)]`"
)]
pub trait Appraisal<S, R> {
    /// Its score in `state`.
    fn score(&self, state: &S, rng: &mut R) -> f32;
}

#[diagnostic::do_not_recommend]
impl<S, R, N: Number, F: Fn(&S) -> N> Appraisal<S, R> for F {
    #[inline(always)]
    fn score(&self, state: &S, _: &mut R) -> f32 {
        self(state).to_f32()
    }
}

#[diagnostic::do_not_recommend]
impl<S, R> Appraisal<S, R> for f32 {
    #[inline(always)]
    fn score(&self, _: &S, _: &mut R) -> f32 {
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<S, R> Appraisal<S, R> for &dyn Appraisal<S, R> {
    #[inline]
    fn score(&self, state: &S, rng: &mut R) -> f32 {
        (**self).score(state, rng)
    }
}

/// A uniform draw, each time it is scored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomScoreInRange {
    /// One end of the range. By default 0.
    pub min: f32,
    /// The other end. By default 1.
    pub max: f32,
}

impl Default for RandomScoreInRange {
    #[inline]
    fn default() -> Self {
        Self { min: 0.0, max: 1.0 }
    }
}

impl<S, R: HasRng> Appraisal<S, R> for RandomScoreInRange {
    #[inline]
    fn score(&self, _: &S, rng: &mut R) -> f32 {
        ops::mix(self.min, self.max, rng.next_unit())
    }
}

/// A sum behind gates: 0 unless they pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SumOfChildrenWithPreAppraisals<'a, A> {
    /// A gate passes at or above this. By default 0.
    pub threshold: f32,
    /// How many gates must pass. By default all.
    pub pre_check_mode: PreCheckMode,
    /// The gates.
    pub appraisals: &'a [A],
    /// What is summed. If it is `None`, the gates are.
    pub optional_appraisals: Option<&'a [A]>,
}

impl<A> Default for SumOfChildrenWithPreAppraisals<'_, A> {
    #[inline]
    fn default() -> Self {
        let pre_check_mode = PreCheckMode::default();
        Self { threshold: 0.0, pre_check_mode, appraisals: &[], optional_appraisals: None }
    }
}

impl<S, R, A: Appraisal<S, R>> Appraisal<S, R> for SumOfChildrenWithPreAppraisals<'_, A> {
    #[inline]
    fn score(&self, state: &S, rng: &mut R) -> f32 {
        let needs_all = self.pre_check_mode == PreCheckMode::AllRequired;
        let (mut total, mut passed) = (0.0, needs_all);
        for gate in self.appraisals {
            let score = gate.score(state, rng);
            let passes = score >= self.threshold;
            if needs_all && !passes {
                return 0.0;
            }
            (total, passed) = (total + score, passed || passes);
        }
        match self.optional_appraisals {
            _ if !passed => 0.0,
            Some(optional) => sum(optional.iter().map(|each| each.score(state, rng))),
            None => total,
        }
    }
}
