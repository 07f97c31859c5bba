//! Reasoners, and the deciders that run them.

use std::time::Duration;

use gumption::HandOff;
use gumption::prelude::*;
use gumption_check::prelude::*;
use gumption_check::{Property, Runs};

use crate::{found, text};

#[derive(WorldState, Arbitrary, Clone, Debug, PartialEq)]
struct Cat {
    #[proptest(strategy = "0..=100u8")]
    hunger: u8,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Cat, default = Nap)]
enum Want {
    #[consider(SumOfChildren, |cat| f32::from(cat.hunger) / 100.0)]
    Eat,
    #[consider(FixedScore { score: 0.5 })]
    Nap,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Cat)]
enum Flawed {
    #[consider(AllOrNothingFixed { score: 0.5 }, each = |cat| (cat.hunger < 90).then_some(Flawed::Nap).into_iter(), |_| true)]
    Nap,
    #[consider(SumOfChildren, each = |cat| (cat.hunger < 90).then_some(Flawed::Eat).into_iter(), |cat| f32::from(cat.hunger) / 200.0)]
    Eat,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Cat, pick = gumption::utility::Weighted::<2> { cutoff: 0.0 })]
enum Whim {
    #[consider(FixedScore { score: 0.75 })]
    Purr,
    #[consider(FixedScore { score: 0.25 })]
    Bite,
}

#[test]
fn a_sound_reasoner_passes_with_each_options_share() {
    let coverage = check_choices::<Want>(every!(Cat { hunger: 1..=100 }))
        .rule("eats when starving", |cat, want| cat.hunger <= 50 || *want == Want::Eat)
        .all_used()
        .assert();
    assert_eq!([coverage.share("Eat"), coverage.share("Nap")], [Some(0.5), Some(0.5)]);
}

#[test]
fn a_wrong_choice_comes_with_the_scores() {
    let check = check_choices::<Want>(any::<Cat>())
        .rule("eats when hungry", |cat, want| cat.hunger < 40 || *want == Want::Eat);
    let failure = found(Fault::WrongChoice, check.seed(1).run());
    assert_eq!(failure.state, Some(Cat { hunger: 40 }));
    assert_eq!(
        text(&failure),
        "
wrong choice: eats when hungry
from:
  Cat { hunger: 40 }
choice:
  Nap
scores:
  HighestScore
    default:
      Nap = 0.50 (FixedScore)

    Eat = 0.40 (SumOfChildren)
      f32::from(cat.hunger) / 100.0 -> 0.40"
    );
}

#[test]
fn a_state_with_no_choice_is_found() {
    let failure = found(Fault::NoChoice, check_choices::<Flawed>(any::<Cat>()).seed(1).run());
    assert_eq!(failure.state, Some(Cat { hunger: 90 }));
}

#[test]
fn an_option_that_cannot_win_is_shown_at_its_closest() {
    let check = check_choices::<Flawed>(every!(Cat { hunger: 0..=88 })).all_used();
    assert_eq!(
        text(&found(Fault::NeverUsed, check.run())),
        "
never used: option `Eat`
option `Eat`:
  at its closest it scored 0.44, and Nap won with 0.50
coverage:
  89 cases
  100.0%  option    Nap
   never  option    Eat"
    );
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Cat)]
enum Guarded {
    #[consider(AllOrNothing { threshold: 0.1 }, |cat| cat.hunger > 0, |cat| 100 / cat.hunger)]
    Play,
    #[consider(FixedScore { score: 0.5 })]
    Nap,
}

#[test]
fn an_appraisal_that_a_choice_skips_may_panic() {
    check_choices::<Guarded>(every!(Cat { hunger: 0..=9 })).all_used().assert();
}

#[test]
fn a_random_reasoner_is_tried_with_many_draws() {
    let whims = || check_choices::<Whim>(every([Cat { hunger: 0 }])).seed(1);
    let bites = whims().assert().share("Bite").unwrap();
    assert!((0.2..0.3).contains(&bites), "{bites}");
    found(Fault::WrongChoice, whims().rule("is gentle", |_, whim| *whim == Whim::Purr).run());
}

/// Eating lowers hunger and all else raises it, so the two options keep overtaking each other.
fn cat(min_run: Duration) -> Property<Runs<Cat, Want>> {
    let mind = move || Decider::<Want>::new().min_run(min_run).doing::<HandOff<Want>>();
    check_behavior(any::<Cat>(), mind)
        .lasts(|_| usize::MAX)
        .each_tick(|cat, doing| match doing {
            [Want::Eat] => cat.hunger = cat.hunger.saturating_sub(1),
            _ => cat.hunger = (cat.hunger + 1).min(100),
        })
        .cases(200)
        .seed(1)
}

#[test]
fn dithering_is_found_and_commitment_cures_it() {
    let dithers = cat(Duration::ZERO).max_disturbances(0).ticks(10).max_switches(2, 20);
    let failure = found(Fault::TooManySwitches, dithers.run());
    assert_eq!(
        text(&failure),
        "
too many switches: 3 within 20 ticks, over the 2 allowed
from:
  Cat { hunger: 46 }
ticks:
    1     scores: Nap 0.50, Eat 0.46
          Nap starts
    2     time passes   hunger: 46 -> 47
    3     time passes   hunger: 47 -> 48
    4     time passes   hunger: 48 -> 49
    5     time passes   hunger: 49 -> 50
    6     time passes   hunger: 50 -> 51
          interrupting: Eat won
          Nap is halted
          scores: Nap 0.50, Eat 0.51
          Eat starts
    7     time passes   hunger: 51 -> 50
    8     time passes   hunger: 50 -> 49
          interrupting: Nap won
          Eat is halted
          scores: Nap 0.50, Eat 0.49
          Nap starts
    9     time passes   hunger: 49 -> 50
    10    time passes   hunger: 50 -> 51
          interrupting: Eat won
          Nap is halted
          scores: Nap 0.50, Eat 0.51
  >       Eat starts
the state by then:
  Cat { hunger: 51 }"
    );
    cat(Duration::from_secs(1)).max_switches(2, 20).all_used().assert();
    found(Fault::TooManySwitches, cat(Duration::from_secs(1)).max_switches(2, 21).run());
}

#[test]
fn an_option_that_a_decider_never_runs_is_found() {
    let failure = found(
        Fault::NeverUsed,
        cat(Duration::ZERO).assume(|cat| cat.hunger < 40).ticks(5).all_used().run(),
    );
    assert!(text(&failure).starts_with("\nnever used: option `Eat`\n"), "{failure}");
}
