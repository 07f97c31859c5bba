//! Scripts compiled in, beside the same files loaded.

use std::ops::ControlFlow;

use gumption::prelude::*;
use gumption::utility::*;
use gumption::{HasRng, Rng};

use crate::{Cat, cat};

macro_rules! scripted {
    ($name:ident, $($keys:tt)*) => {
        #[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
        #[reasoner(state = Cat, $($keys)*)]
        pub(crate) enum $name { Eat, Play, Stalk, Nap }
    };
}
scripted!(Highest, script = "utility/scripts/highest.uai");
scripted!(Lowest, script = "utility/scripts/lowest.uai");
scripted!(First, script = "scripts/first.uai");
scripted!(Many, script = "scripts/many.uai");
scripted!(Custom, script = "scripts/custom.uai", types(Last, Scaled, Near, Need::Fun));
scripted!(Guarded, script = "scripts/guarded.uai", types(Near));

fn cats() -> impl Iterator<Item = Cat> {
    let mut rng = Rng::new(1);
    let level = |rng: &mut Rng| {
        let odd = [0.0, -0.0, 0.25, 0.5, 1.0, -3.0, 1e-40, f32::MAX, f32::INFINITY, f32::NAN];
        odd.get(rng.next_in(0..40)).copied().unwrap_or_else(|| rng.next_unit())
    };
    (0..2000).map(move |_| Cat {
        hunger: level(&mut rng),
        fun: level(&mut rng),
        toys: rng.next_in(0..5) as u8,
        awake: rng.next_unit() < 0.5,
    })
}

/// Checks both forms on many states, and gives the names of the options that won.
macro_rules! assert_agree {
    ($name:ident, $host:expr, $file:literal, $to_action:expr) => {{
        let script = $host.load(include_str!($file)).unwrap();
        let (mut left, mut right, mut winners) = (Rng::new(7), Rng::new(7), Vec::new());
        for cat in cats() {
            let compiled = $name::explain_with(&cat, &mut left);
            // `Debug` prints every float so that it reads back to the same bits.
            assert_eq!(format!("{compiled:?}"), format!("{:?}", script.explain(&cat, &mut right)));
            let chosen = $name::select_with(&cat, &mut left).map($to_action);
            assert_eq!(chosen.as_ref(), script.select(&cat, &mut right));
            winners.extend(compiled.chosen().map(|option| option.name.clone()));
        }
        assert_eq!(left, right);
        winners.sort();
        winners.dedup();
        winners
    }};
}

#[test]
fn compiled_and_loaded_agree_bit_for_bit() {
    assert_eq!(assert_agree!(Highest, Host::of(), "scripts/highest.uai", Action::clone).len(), 10);
    assert_eq!(
        assert_agree!(Lowest, Host::of(), "scripts/lowest.uai", Action::Do),
        ["Eat", "Play"]
    );
    assert_eq!(assert_agree!(First, Host::of(), "scripts/first.uai", Action::Do).len(), 3);
    assert_eq!(assert_agree!(Many, Host::of(), "scripts/many.uai", Action::Do).len(), 18);
    assert_eq!(assert_agree!(Custom, host(), "scripts/custom.uai", Action::Do), ["Eat", "Play"]);
}

#[test]
fn a_script_of_single_actions_selects_the_enum_itself() {
    assert_eq!(First::select(&Cat { toys: 1, ..cat(0.5, 0.0) }), Some(First::Eat));
    assert_eq!(First::select(&cat(0.4, 0.0)), Some(First::Nap));
}

#[derive(Clone, Default)]
struct Last {}

impl<T, R> Pick<T, R> for Last {
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
        let mut last = None;
        candidates.each(|candidate| {
            last = Some(candidate).filter(|it| it.score.abs() > 0.5).or(last.take());
            ControlFlow::Continue(())
        });
        last
    }
}

#[derive(Default)]
struct Scaled {
    by: f32,
    negate_all: bool,
}

impl Consideration for Scaled {
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        children.sum::<f32>() * (1.0 + self.by) * if self.negate_all { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Default)]
enum Need {
    #[default]
    Hunger,
    Fun,
}

#[derive(Default)]
struct Near {
    need: Need,
    points: Vec<f32>,
    note: String,
}

impl<R> Appraisal<Cat, R> for Near {
    fn score(&self, cat: &Cat, _: &mut R) -> f32 {
        assert_eq!(self.note, r#"say "hi""#);
        let level = if matches!(self.need, Need::Fun) { cat.fun } else { cat.hunger };
        self.points.iter().map(|point| (point - level).abs()).sum()
    }
}

fn host() -> Host<Cat, Custom> {
    Host::of()
        .reasoner("Tests.Last", Last {})
        .consideration("Tests.Scaled", |arguments| {
            let by = arguments.number("by").unwrap_or(0.0);
            if by < 0.0 {
                arguments.reject("by", "`by` cannot be negative");
            }
            Scaled { by, negate_all: arguments.flag("negate_all").unwrap_or(false) }
        })
        .appraisal("Tests.Near", |arguments| Near {
            need: arguments
                .one_of("need", &[("Hunger", Need::Hunger), ("Fun", Need::Fun)])
                .unwrap_or_default(),
            points: arguments.numbers("points").unwrap_or_default(),
            note: arguments.text("note").unwrap_or_default().into(),
        })
}

#[test]
fn the_hosts_types_get_their_arguments() {
    let explained = Custom::explain_with(&cat(0.75, 1.0), &mut Rng::new(0));
    let expected = "\
Last
  Play = 0.75 (Scaled)
    hunger -> 0.75

  Eat = -4.00 (Scaled)
    near -> 1.00";
    assert_eq!(explained.to_string(), expected);
}

#[test]
fn an_explanation_goes_on_to_expressions_but_not_to_the_hosts_code() {
    // With no `note`, `Near` panics.
    let expected = "\
HighestScore
  Eat = 0.00 (AllOrNothing)
   Threshold: 0.1
    awake -> 0.00 x
    near -> skipped
    nested -> skipped
    hunger -> 0.75 ok
    jitter -> 0.50 ok";
    let (cat, rng) = (cat(0.75, 0.0), &mut Rng::new(0));
    assert_eq!(Guarded::explain_with(&cat, rng).to_string(), expected);
    let loaded = host().load(include_str!("scripts/guarded.uai")).unwrap();
    assert_eq!(loaded.explain(&cat, rng).to_string(), expected);
}

#[test]
fn the_hosts_types_check_their_arguments() {
    let source = "Tests.Lats\n= A : Tests.Scaled( by: -1, negate: true )\n\
        n : Tests.Near { need: Fnu, points: 1, note: hunger + 1 }";
    let error = host().load(source).unwrap_err();
    assert_eq!(
        error.as_slice().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "1:1: unknown reasoner `Tests.Lats`; did you mean `Tests.Last`?",
            "2:21: `by` cannot be negative",
            "2:29: unknown parameter `negate`; did you mean `negate_all`?",
            "3:24: unknown value `Fnu`; did you mean `Fun`?",
            "3:29: `points` takes a list of numbers",
            "3:40: `note` must be constant, as it is for a host's type",
            "3:40: `note` takes a string in quotes",
        ]
    );
}
