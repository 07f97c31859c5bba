//! A loaded script's options, which call the same rules as compiled code.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use gumption_core::Rng;
use gumption_script::check::Builtin;
use gumption_script::{Frame, Slot};

use super::erased::{AnyAppraisal, AnyConsideration};
use crate::{
    AllOrNothing, AllOrNothingFixed, Appraisal, Ballot, CompareMethod, Consideration, FixedScore,
    MaxScoreOfChildren, MinScoreOfChildren, PreCheckMode, Product, RandomScoreInRange,
    SumOfChildren, SumOfChildrenWithPreAppraisals, SumOfChildrenWithThreshold, TakeAvg, Threshold,
};

/// A state, and the value of each of the script's expressions in it.
pub(super) struct Scene<'a, S> {
    pub(super) state: &'a S,
    pub(super) frame: Frame<'a>,
}

pub(super) struct ScriptOption<S> {
    pub(super) name: String,
    pub(super) combine: Combine<S>,
    pub(super) children: Vec<Child<S>>,
    /// Whether each child runs none of the host's code.
    pub(super) is_pure: Vec<bool>,
    pub(super) labels: Vec<String>,
}

pub(super) enum Combine<S> {
    Builtin(Builtin, Parameters<S>),
    Custom(AnyConsideration),
}

pub(super) enum Child<S> {
    Value(Slot),
    Builtin(Builtin, Box<Parameters<S>>),
    Custom(AnyAppraisal<S>),
}

/// The arguments given to any built-in type.
pub(super) struct Parameters<S> {
    pub(super) threshold: Option<Slot>,
    pub(super) score: Option<Slot>,
    pub(super) min: Option<Slot>,
    pub(super) max: Option<Slot>,
    pub(super) compensate: Option<bool>,
    pub(super) compare_method: Option<CompareMethod>,
    pub(super) pre_check_mode: Option<PreCheckMode>,
    pub(super) appraisals: Vec<Child<S>>,
    pub(super) optional_appraisals: Option<Vec<Child<S>>>,
}

impl<S> Default for Parameters<S> {
    fn default() -> Self {
        Self {
            threshold: None,
            score: None,
            min: None,
            max: None,
            compensate: None,
            compare_method: None,
            pre_check_mode: None,
            appraisals: Vec::new(),
            optional_appraisals: None,
        }
    }
}

/// A built-in type, with the numbers and then the settings that the script gives it.
macro_rules! build {
    ($name:ident, $given:ident, $frame:ident $(, $number:ident)* $(; $setting:ident)?) => {{
        #[allow(unused_mut)]
        let mut built = $name::default();
        $(built.$number = $given.$number.map_or(built.$number, |slot| $frame.get(slot));)*
        $(built.$setting = $given.$setting.unwrap_or(built.$setting);)?
        built
    }};
}

/// Writes `$body` once for each built-in consideration, and gives it the one that `$builtin` is.
macro_rules! with_builtin {
    ($builtin:expr, $given:ident, $frame:ident, |$rule:ident| $body:expr) => {
        with_builtin! {
            @match $builtin, $given, $frame, $rule, $body;
            AllOrNothing(threshold)
            AllOrNothingFixed(threshold, score)
            FixedScore(score)
            MaxScoreOfChildren()
            MinScoreOfChildren()
            Product(; compensate)
            SumOfChildren()
            SumOfChildrenWithThreshold(threshold; compare_method)
            TakeAvg()
            Threshold(threshold)
        }
    };
    (
        @match $builtin:expr, $given:ident, $frame:ident, $rule:ident, $body:expr;
        $($name:ident($($number:ident),* $(; $setting:ident)?))*
    ) => {
        match $builtin {
            $(Builtin::$name => {
                let $rule = build!($name, $given, $frame $(, $number)* $(; $setting)?);
                $body
            })*
            _ => unreachable!("the checker allows only a consideration here"),
        }
    };
}

impl<S> ScriptOption<S> {
    #[inline(always)]
    pub(super) fn score(&self, scene: Scene<'_, S>, ballot: &mut impl Ballot<(), Rng>) -> f32 {
        let settled = Settled { combine: &self.combine, frame: scene.frame };
        ballot.score_script(&settled, &self.is_pure, move |child, rng| {
            self.children[child].score(&scene, rng)
        })
    }
}

/// An option's consideration, with the values of its parameters in one state.
struct Settled<'a, S> {
    combine: &'a Combine<S>,
    frame: Frame<'a>,
}

/// Calls a method of whichever consideration it is.
macro_rules! consider {
    ($settled:ident.$method:ident($($argument:ident)?)) => {
        match ($settled.combine, $settled.frame) {
            (Combine::Builtin(builtin, given), frame) => {
                with_builtin!(builtin, given, frame, |rule| rule.$method($($argument)?))
            }
            (Combine::Custom(custom), _) => custom.$method($($argument)?),
        }
    };
}

impl<S> Settled<'_, S> {
    /// Has one copy of its code, however many places call it.
    #[inline(never)]
    fn score_any(&self, children: &mut dyn ExactSizeIterator<Item = f32>) -> f32 {
        consider!(self.score(children))
    }
}

impl<S> Consideration for Settled<'_, S> {
    #[inline(always)]
    fn score(&self, mut children: impl ExactSizeIterator<Item = f32>) -> f32 {
        self.score_any(&mut children)
    }

    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        consider!(self.threshold())
    }

    fn name(&self) -> &'static str {
        consider!(self.name())
    }
}

/// What options must share to be scored in one [`Batch`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    builtin: Builtin,
    children: usize,
    threshold: Option<Slot>,
    score: Option<Slot>,
    compensate: Option<bool>,
    compare_method: Option<CompareMethod>,
}

impl<S> ScriptOption<S> {
    /// Its shape and its children's slots, if it is a built-in consideration of expressions.
    pub(super) fn plain(&self) -> Option<(Shape, Vec<Slot>)> {
        let &Combine::Builtin(builtin, ref given) = &self.combine else { return None };
        let &Parameters { threshold, score, compensate, compare_method, .. } = given;
        let children = self.children.len();
        let slot =
            |child: &Child<S>| if let Child::Value(slot) = child { Some(*slot) } else { None };
        let shape = Shape { builtin, children, threshold, score, compensate, compare_method };
        Some((shape, self.children.iter().map(slot).collect::<Option<_>>()?))
    }
}

/// Plain options of one shape, which are scored with one dispatch before any option is judged.
pub(super) struct Batch {
    pub(super) shape: Shape,
    /// For each option, the slot for its score and then its children's.
    pub(super) rows: Vec<Slot>,
}

impl Batch {
    #[inline(always)]
    pub(super) fn score(&self, frame: Frame<'_>) {
        let shape = &self.shape;
        // A count that is a constant unrolls the consideration's loop.
        with_builtin!(shape.builtin, shape, frame, |rule| match shape.children {
            1 => self.score_rows(&rule, 1, frame),
            2 => self.score_rows(&rule, 2, frame),
            3 => self.score_rows(&rule, 3, frame),
            4 => self.score_rows(&rule, 4, frame),
            other => self.score_rows(&rule, other, frame),
        });
    }

    #[inline(always)]
    fn score_rows(&self, rule: &impl Consideration, children: usize, frame: Frame<'_>) {
        let mut rows = &self.rows[..];
        while let Some(([score, row @ ..], rest)) = rows.split_at_checked(1 + children) {
            frame.set(*score, rule.score(row.iter().map(|&child| frame.get(child))));
            rows = rest;
        }
    }
}

impl<S> Appraisal<Scene<'_, S>, Rng> for Child<S> {
    fn score(&self, scene: &Scene<'_, S>, rng: &mut Rng) -> f32 {
        let frame = scene.frame;
        match self {
            Self::Value(slot) => frame.get(*slot),
            Self::Custom(custom) => custom.score(scene.state, rng),
            Self::Builtin(Builtin::RandomScoreInRange, given) => {
                build!(RandomScoreInRange, given, frame, min, max).score(scene, rng)
            }
            Self::Builtin(_, given) => {
                let gated = SumOfChildrenWithPreAppraisals {
                    appraisals: &given.appraisals,
                    optional_appraisals: given.optional_appraisals.as_deref(),
                    ..build!(SumOfChildrenWithPreAppraisals, given, frame, threshold; pre_check_mode)
                };
                gated.score(scene, rng)
            }
        }
    }
}
