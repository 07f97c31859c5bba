//! The corners of the scoring rules. Their formulas are tested against a naive evaluator.

use gumption::Rng;
use gumption::prelude::*;
use gumption::utility::*;

use crate::{Cat, Want, cat};

fn score(consideration: impl Consideration, children: &[f32]) -> f32 {
    consideration.score(children.iter().copied())
}

#[test]
fn parameters_have_their_defaults() {
    assert_eq!(AllOrNothing::default(), AllOrNothing { threshold: 0.0 });
    assert_eq!(AllOrNothingFixed::default(), AllOrNothingFixed { threshold: 1.0, score: 1.0 });
    assert_eq!(score(FixedScore::default(), &[]), 1.0);
    assert_eq!(score(SumOfChildrenWithThreshold::default(), &[-1.0, 0.0, 2.0]), 2.0);
    assert_eq!(score(Threshold::default(), &[0.5, 0.49, 1.0]), 0.5);
    assert_eq!(score(Product::default(), &[0.5, 0.5]), 0.625 * 0.625);
}

#[test]
fn a_nan_child_makes_the_score_nan() {
    for children in [[f32::NAN, 1.0], [1.0, f32::NAN]] {
        let scores = [
            score(AllOrNothing::default(), &children),
            score(AllOrNothingFixed::default(), &children),
            score(MaxScoreOfChildren, &children),
            score(MinScoreOfChildren, &children),
            score(TakeAvg, &children),
            score(Threshold::default(), &children),
            score(Product::default(), &children),
        ];
        assert!(scores.iter().all(|score| score.is_nan()), "{scores:?}");
    }
}

#[test]
fn a_settled_score_takes_no_more_children() {
    let children = || (0..2).map(|child| if child == 0 { 0.0 } else { panic!("taken") });
    assert_eq!(AllOrNothing { threshold: 0.1 }.score(children()), 0.0);
    assert_eq!(AllOrNothingFixed::default().score(children()), 0.0);
    assert_eq!(Threshold::default().score(children()), 0.0);
    assert_eq!(Product::default().score(children()), 0.0);
    assert_eq!(FixedScore::default().score(children().skip(1)), 1.0);
}

#[test]
fn gates_guard_a_sum() {
    use PreCheckMode::{AllRequired, AnySuffice};
    let gated = |pre_check_mode, gates: &[f32], optional: Option<&[f32]>| {
        let fixed =
            |scores: &[f32]| scores.iter().map(|&score| move |(): &()| score).collect::<Vec<_>>();
        let (gates, optional) = (fixed(gates), optional.map(fixed));
        let (appraisals, optional_appraisals) = (&gates[..], optional.as_deref());
        SumOfChildrenWithPreAppraisals {
            threshold: 1.0,
            pre_check_mode,
            appraisals,
            optional_appraisals,
        }
        .score(&(), &mut NoRng)
    };
    assert_eq!(gated(AllRequired, &[1.0, 2.0], None), 3.0);
    assert_eq!(gated(AllRequired, &[1.0, 0.5], None), 0.0);
    assert_eq!(gated(AnySuffice, &[1.0, 0.5], None), 1.5);
    assert_eq!(gated(AnySuffice, &[0.5, 0.5], Some(&[7.0])), 0.0);
    assert_eq!(gated(AnySuffice, &[0.5, 1.0], Some(&[7.0, 0.25])), 7.25);
    assert_eq!(gated(AllRequired, &[1.0], Some(&[])), 0.0);
    assert_eq!([AllRequired, AnySuffice].map(|mode| gated(mode, &[], Some(&[7.0]))), [7.0, 0.0]);
}

#[test]
fn a_random_score_is_uniform_in_its_range() {
    let (mut rng, mut quarters) = (Rng::new(1), [0; 4]);
    for _ in 0..4000 {
        quarters[(RandomScoreInRange { min: 2.0, max: 6.0 }.score(&(), &mut rng) - 2.0).floor()
            as usize] += 1;
    }
    assert!(quarters.iter().all(|count| (900..1100).contains(count)), "{quarters:?}");
}

#[test]
fn nan_never_wins() {
    #[derive(Reasoner, Clone, Debug, PartialEq)]
    #[reasoner(state = Cat, pick = lowest, default = Play)]
    enum Least {
        #[consider(SumOfChildren, |cat| cat.hunger)]
        Eat,
        #[consider(SumOfChildren, |cat| cat.fun)]
        Play,
    }
    assert_eq!(Want::select(&cat(f32::NAN, 0.5)), Some(Want::Play));
    assert_eq!(Want::select(&cat(f32::NAN, f32::NAN)), Some(Want::Nap));
    assert_eq!(Least::select(&cat(f32::INFINITY, f32::NAN)), Some(Least::Eat));
    assert_eq!(Least::select(&cat(f32::NAN, f32::NAN)), None);
    assert_eq!(Want::explain(&cat(f32::NAN, 0.5)).options[0].name, "Play");
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Vec<f32>, pick = Weighted::<3> { cutoff: 0.2 })]
pub(crate) enum Lottery {
    #[consider(FixedScore { score }, each = |s| s.iter().zip(0..).map(|(&score, place)| Ticket { place, score }))]
    Ticket { place: usize, score: f32 },
}

#[test]
fn a_weighted_choice_is_among_the_best_by_their_shares() {
    let shares = |scores: &[f32]| {
        let (mut rng, mut wins) = (Rng::new(1), vec![0.0; scores.len()]);
        for _ in 0..10_000 {
            if let Some(Lottery::Ticket { place, .. }) =
                Lottery::select_with(&scores.to_vec(), &mut rng)
            {
                wins[place] += 0.001;
            }
        }
        wins.into_iter().map(|tenths: f32| tenths.round() as u8).collect::<Vec<_>>()
    };
    assert_eq!(shares(&[1.9, 2.0, 5.0, f32::NAN, 3.0]), [0, 2, 5, 0, 3]);
    assert_eq!(shares(&[9.0, 1.0]), [10, 0], "below the cutoff");
    assert_eq!(shares(&[1.0, f32::INFINITY]), [0, 10]);
    assert_eq!(shares(&[0.0, -1.0]), [0, 0]);
}
