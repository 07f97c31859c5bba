//! Reasoners from attributes.

use gumption::prelude::*;
use gumption::utility::{Appraisal, PreCheckMode};
use gumption::{HasRng, Rng};

use crate::{Cat, Want, cat};

#[test]
fn the_default_wins_ties_and_then_the_earliest() {
    assert_eq!(Want::select(&cat(0.25, 0.25)), Some(Want::Nap));
    assert_eq!(Want::select(&cat(0.5, 0.5)), Some(Want::Eat));
    assert_eq!(Want::select(&cat(0.5, 0.6)), Some(Want::Play));
}

/// Has the name of a variant, which must not hide it.
struct Visit;

impl Visit {
    fn worth(name: &str) -> usize {
        name.len()
    }
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Vec<String>)]
enum Errand {
    #[consider(
        SumOfChildren,
        each = |names| names.iter().map(|name| Visit { name: name.clone(), floor: Visit::worth("") }),
        |_| Visit::worth(name) + floor,
    )]
    Visit {
        #[consider(by_ref)]
        name: String,
        floor: usize,
    },
}

#[test]
fn an_option_is_scored_once_for_each_target() {
    let names = ["Al", "Bea", "Cy", "Dot"].map(String::from).to_vec();
    assert_eq!(Errand::select(&names), Some(Errand::Visit { name: "Bea".into(), floor: 0 }));
    assert_eq!(Errand::select(&Vec::new()), None);
    let explained = Errand::explain(&names);
    let scores: Vec<_> = explained.options.iter().map(|it| (it.score, it.chosen)).collect();
    assert_eq!(scores, [(3.0, true), (3.0, false), (2.0, false), (2.0, false)]);
    assert_eq!(explained.options[0].appraisals[0].label, "Visit::worth(name) + floor");
    assert_eq!(explained.options[1].name, r#"Visit { name: "Dot", floor: 0 }"#);
}

fn boredom(cat: &Cat) -> f32 {
    1.0 - cat.fun
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Cat, default = Nap)]
enum Urge {
    #[consider(MaxOf, boredom)]
    Play,
    #[consider(AllOrNothing { threshold: 0.1 }, priority = 2, |cat| cat.hunger, |cat| cat.awake)]
    Eat,
    #[consider(SumOfChildren, |cat| cat.hunger - 2.0)]
    Nap,
}

#[test]
fn a_higher_priority_wins_while_it_passes_the_bar_and_0() {
    let urge = |hunger, awake| Urge::select(&Cat { awake, ..cat(hunger, -9.0) });
    assert_eq!(urge(0.5, true), Some(Urge::Eat));
    assert_eq!(urge(0.5, false), Some(Urge::Play));
    assert_eq!(urge(20.0, false), Some(Urge::Nap));
}

#[test]
fn the_explanation_shows_source_text_and_priorities() {
    let expected = "\
HighestScore
  default:
    Nap = -2.00 (SumOfChildren)
      cat.hunger - 2.0 -> -2.00

  priority 2:
    Eat = 0.00 (AllOrNothing)
     Threshold: 0.1
      cat.hunger -> 0.00 x
      cat.awake -> skipped

  priority 0:
    Play = 0.75 (MaxScoreOfChildren)
      boredom -> 0.75";
    assert_eq!(Urge::explain(&Cat { awake: true, ..cat(0.0, 0.25) }).to_string(), expected);
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Cat)]
enum Share {
    #[consider(AllOrNothing { threshold: 1.0 }, |cat| cat.toys > 0, |cat| 100 / cat.toys)]
    Equally,
    #[consider(Product, each = |cat| cat.toys.checked_sub(1).map(|toy| Last { toy }), 0.5)]
    Last { toy: u8 },
}

#[test]
fn an_explanation_runs_no_appraisal_that_an_earlier_one_guards() {
    let appraised = |toys| {
        let explained = Share::explain(&Cat { toys, ..Cat::default() });
        explained.options[0].appraisals.iter().map(|it| (it.score, it.passed)).collect::<Vec<_>>()
    };
    assert_eq!(appraised(0), [(Some(0.0), Some(false)), (None, None)]);
    assert_eq!(appraised(4), [(Some(1.0), Some(true)), (Some(25.0), Some(true))]);
}

#[test]
fn each_may_give_an_option() {
    assert_eq!(Share::select(&Cat { toys: 200, ..Cat::default() }), Some(Share::Last { toy: 199 }));
}

struct Coin;

impl<S, R: HasRng> Appraisal<S, R> for Coin {
    fn score(&self, _: &S, rng: &mut R) -> f32 {
        rng.next_in(0..2) as f32
    }
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Cat, pick = first, random)]
enum Whim {
    #[consider(AllOrNothing { threshold: 1.0 }, Coin, Coin)]
    Eat,
    #[consider(
        SumOfChildren,
        SumOfChildrenWithPreAppraisals {
            threshold: 1.0,
            pre_check_mode: PreCheckMode::AnySuffice,
            appraisals: [|cat| cat.awake, Coin],
            optional_appraisals: [boredom],
        },
    )]
    Play,
}

#[test]
fn an_explanation_makes_the_draws_of_the_decision() {
    let mut seen = Vec::new();
    for seed in 0..100 {
        let chosen = Whim::select_with(&cat(0.0, 0.0), &mut Rng::new(seed));
        let explained = Whim::explain_with(&cat(0.0, 0.0), &mut Rng::new(seed));
        let first_above_0 = explained.options.iter().find(|option| option.score > 0.0);
        assert_eq!(
            first_above_0.map(|it| it.name.clone()),
            chosen.as_ref().map(|it| format!("{it:?}"))
        );
        assert_eq!(first_above_0, explained.chosen());
        seen.push(chosen);
    }
    assert!([None, Some(Whim::Eat), Some(Whim::Play)].iter().all(|choice| seen.contains(choice)));
}

#[test]
fn the_derive_works_without_the_facade() {
    #[derive(gumption_utility::Reasoner, Clone, Debug, PartialEq)]
    #[reasoner(state = Cat)]
    enum Alone {
        #[consider(Avg, 0.5)]
        Nap,
    }
    assert_eq!(Alone::select(&Cat::default()), Some(Alone::Nap));
}
