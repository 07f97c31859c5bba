//! A loaded script's options, which call the same rules as compiled code.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::hint::cold_path;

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
    combine: Combine<S>,
    children: Vec<Child<S>>,
    /// The children's slots, if they are all plain expressions, as is usual.
    plain: Option<Vec<Slot>>,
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
        let default = $name::default();
        #[allow(clippy::needless_update)]
        $name {
            $($number: $given.$number.map_or(default.$number, |slot| $frame.get(slot)),)*
            $($setting: $given.$setting.unwrap_or(default.$setting),)?
            ..default
        }
    }};
}

impl<S> ScriptOption<S> {
    pub(super) fn new(
        name: String,
        combine: Combine<S>,
        children: Vec<Child<S>>,
        labels: Vec<String>,
    ) -> Self {
        let slot =
            |child: &Child<S>| if let Child::Value(slot) = child { Some(*slot) } else { None };
        let plain = children.iter().map(slot).collect();
        Self { name, combine, children, plain, labels }
    }

    /// Scores a plain option with no call, so that nothing has to leave its register.
    #[inline(always)]
    pub(super) fn score_inline(
        &self,
        scene: Scene<'_, S>,
        ballot: &mut impl Ballot<(), Rng>,
    ) -> f32 {
        let Some(slots) = self.plain.as_deref() else {
            cold_path();
            return self.score(scene, ballot);
        };
        let (combine, frame) = (&self.combine, scene.frame);
        ballot.score(&Settled { combine, frame }, slots.len(), move |child, _| {
            frame.get(slots[child])
        })
    }

    #[inline(always)]
    pub(super) fn score(&self, scene: Scene<'_, S>, ballot: &mut impl Ballot<(), Rng>) -> f32 {
        let settled = Outlined(Settled { combine: &self.combine, frame: scene.frame });
        ballot.score(&settled, self.children.len(), move |child, rng| {
            self.children[child].score(&scene, rng)
        })
    }
}

/// Has one copy of its code, however many places call it.
struct Outlined<'a, S>(Settled<'a, S>);

impl<S> Outlined<'_, S> {
    #[inline(never)]
    fn score_any(&self, children: &mut dyn ExactSizeIterator<Item = f32>) -> f32 {
        self.0.score(children)
    }
}

impl<S> Consideration for Outlined<'_, S> {
    #[inline(always)]
    fn score(&self, mut children: impl ExactSizeIterator<Item = f32>) -> f32 {
        self.score_any(&mut children)
    }

    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        self.0.threshold()
    }

    fn name(&self) -> &'static str {
        self.0.name()
    }
}

/// An option's consideration, with the values of its parameters in one state.
struct Settled<'a, S> {
    combine: &'a Combine<S>,
    frame: Frame<'a>,
}

/// Calls a method of whichever consideration it is.
macro_rules! consider {
    ($settled:ident.$method:ident($($argument:ident)?)) => {{
        let (builtin, given, frame) = match $settled.combine {
            Combine::Builtin(builtin, given) => (builtin, given, $settled.frame),
            Combine::Custom(custom) => {
                cold_path();
                return custom.$method($($argument)?);
            }
        };
        match builtin {
            Builtin::AllOrNothing => build!(AllOrNothing, given, frame, threshold).$method($($argument)?),
            Builtin::AllOrNothingFixed => {
                build!(AllOrNothingFixed, given, frame, threshold, score).$method($($argument)?)
            }
            Builtin::MaxScoreOfChildren => MaxScoreOfChildren.$method($($argument)?),
            Builtin::MinScoreOfChildren => MinScoreOfChildren.$method($($argument)?),
            Builtin::FixedScore => build!(FixedScore, given, frame, score).$method($($argument)?),
            Builtin::SumOfChildren => SumOfChildren.$method($($argument)?),
            Builtin::SumOfChildrenWithThreshold => {
                build!(SumOfChildrenWithThreshold, given, frame, threshold; compare_method)
                    .$method($($argument)?)
            }
            Builtin::TakeAvg => TakeAvg.$method($($argument)?),
            Builtin::Threshold => build!(Threshold, given, frame, threshold).$method($($argument)?),
            Builtin::Product => build!(Product, given, frame; compensate).$method($($argument)?),
            _ => unreachable!("the checker allows only a consideration here"),
        }
    }};
}

impl<S> Consideration for Settled<'_, S> {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        consider!(self.score(children))
    }

    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        consider!(self.threshold())
    }

    fn name(&self) -> &'static str {
        consider!(self.name())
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
