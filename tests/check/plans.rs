//! Plans from the planner, and from elsewhere.

use gumption::prelude::*;
use gumption_check::prelude::*;
use gumption_check::{Plans, Property};

use crate::{found, text};

#[derive(WorldState, Arbitrary, Clone, Debug, Default, PartialEq)]
pub struct Archer {
    #[proptest(strategy = "0..=9u8")]
    pub arrows: u8,
    #[proptest(strategy = "0..=20u8")]
    pub foes: u8,
    pub tired: bool,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Archer)]
pub enum Act {
    #[operator(when = |s| s.arrows > 0, effect = |s| (s.arrows, s.foes) = (s.arrows - 1, s.foes - 1))]
    Shoot,
    #[operator(effect = |s| s.arrows = 9, cost = 3)]
    Fletch,
    #[operator(effect = |s| s.arrows = s.arrows.checked_sub(2).expect("two arrows"))]
    Volley,
    #[operator(cost = |s| 5 - i32::from(s.foes))]
    Taunt,
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
pub enum Goal {
    #[method(won, when = |s| s.foes == 0, then = [])]
    #[method(shoot, then = [Shoot, Win])]
    #[method(fletch, when = |s| s.arrows == 0, then = [Fletch, Win])]
    Win,
    #[method(won, when = |s| s.foes == 0, then = [])]
    #[method(shoot, then = [Shoot, WinWithoutFletching])]
    WinWithoutFletching,
    #[method(both, when = |s| s.foes > 0 && s.arrows > 0, then = [Shoot, Volley, Taunt])]
    #[method(neither, then = [])]
    ShowOff,
    #[method(fair, when = |s| s.arrows.checked_div(s.foes).expect("a foe") > 0, then = [])]
    #[method(unfair, then = [])]
    Judge,
    #[method(jeer, then = [Taunt])]
    Jeer,
    #[method(dear, then = [Fletch, Fletch])]
    #[method(cheap, then = [Fletch])]
    Prepare,
}

pub fn archer(arrows: u8, foes: u8) -> Option<Archer> {
    Some(Archer { arrows, foes, tired: false })
}

fn plans(goal: Goal) -> Property<Plans<Goal>> {
    check_plans(any::<Archer>(), goal).seed(1)
}

/// Fixes the arrows, so that one state is the smallest.
fn unarmed(goal: Goal) -> Property<Plans<Goal>> {
    let archers = any::<Archer>().prop_map(|archer| Archer { arrows: 0, ..archer });
    check_plans(archers, goal).seed(1)
}

#[test]
fn a_sound_domain_passes_every_check_at_its_exact_bounds() {
    let coverage = plans(Goal::Win)
        .invariant("the quiver holds nine", |s| s.arrows <= 9)
        .ends_with("no foe is left", |s| s.foes == 0)
        .max_steps(23)
        .max_cost(29)
        .max_search_steps(500)
        .run()
        .unwrap();
    assert_eq!((coverage.cases(), coverage.skipped()), (1000, 0));
}

#[test]
fn no_plan_comes_with_the_reason() {
    let failure = found(Fault::NoPlan, plans(Goal::WinWithoutFletching).run());
    assert_eq!(failure.state, archer(0, 1));
    assert_eq!(
        text(&failure),
        "
no plan: nothing achieves WinWithoutFletching
from:
  Archer { arrows: 0, foes: 1, tired: false }
tried:
  x WinWithoutFletching: won needs `s.foes == 0`
  > WinWithoutFletching: shoot
    x Shoot needs `s.arrows > 0`"
    );
}

#[test]
fn no_plan_shows_the_attempt_that_got_furthest() {
    let failure =
        found(Fault::NoPlan, check_plans(every(archer(1, 2)), Goal::WinWithoutFletching).run());
    assert_eq!(
        text(&failure),
        "
no plan: nothing achieves WinWithoutFletching
from:
  Archer { arrows: 1, foes: 2, tired: false }
furthest attempt:
    1. Shoot   arrows: 1 -> 0, foes: 2 -> 1
the state by then:
  Archer { arrows: 0, foes: 1, tired: false }
but then:
  Shoot needs `s.arrows > 0`
tried:
  x WinWithoutFletching: won needs `s.foes == 0`
  > WinWithoutFletching: shoot
    + Shoot
  x WinWithoutFletching: won needs `s.foes == 0`
  > WinWithoutFletching: shoot
    x Shoot needs `s.arrows > 0`"
    );
}

#[test]
fn a_plan_exists_under_an_assumption() {
    let coverage = plans(Goal::WinWithoutFletching).assume(|s| s.arrows >= s.foes).run().unwrap();
    assert!(coverage.cases() == 1000 && coverage.skipped() > 1024, "{coverage}");
}

#[test]
fn a_broken_invariant_marks_its_step_and_what_that_changed() {
    let check = plans(Goal::Win).invariant("keeps an arrow", |s| s.arrows > 0);
    let failure = found(Fault::InvariantBroken, check.run());
    assert_eq!((&failure.state, failure.at), (&archer(1, 1), Some(1)));
    assert_eq!(
        text(&failure),
        "
invariant broken: keeps an arrow
from:
  Archer { arrows: 1, foes: 1, tired: false }
plan:
    Win: shoot
  >   1. Shoot   arrows: 1 -> 0, foes: 1 -> 0
    Win: won
the state by then:
  Archer { arrows: 0, foes: 0, tired: false }"
    );
}

#[test]
fn an_invariant_holds_between_steps_and_not_just_at_the_end() {
    let check = unarmed(Goal::Win).invariant("never full", |s| s.arrows < 9);
    let failure = found(Fault::InvariantBroken, check.run());
    assert_eq!((failure.state, failure.at), (archer(0, 1), Some(1)));
}

#[test]
fn a_missed_goal_is_found() {
    let check = plans(Goal::Prepare).ends_with("few foes are left", |s| s.foes < 7);
    assert_eq!(found(Fault::GoalMissed, check.run()).state, archer(0, 7));
}

#[test]
fn bounds_on_length_and_cost_are_exact() {
    let long = found(Fault::TooLong, unarmed(Goal::Win).max_steps(22).run());
    assert_eq!((long.state, long.at), (archer(0, 20), Some(23)));
    let costly = found(Fault::TooCostly, unarmed(Goal::Win).max_cost(12).run());
    assert_eq!((costly.state, costly.at), (archer(0, 10), Some(11)));
}

#[test]
fn the_bound_on_search_steps_is_exact() {
    let mut planner = Planner::new();
    planner.plan(&archer(0, 12).unwrap(), Goal::Win).unwrap();
    let check = unarmed(Goal::Win).max_search_steps(planner.steps_taken());
    assert_eq!(found(Fault::SearchTooLong, check.run()).state, archer(0, 13));
}

#[test]
fn the_cheapest_plan_can_be_the_one_checked() {
    found(Fault::TooCostly, plans(Goal::Prepare).max_cost(3).run());
    plans(Goal::Prepare).cheapest().max_cost(3).assert();
}

#[test]
fn a_negative_cost_is_found_by_either_search() {
    for check in [plans(Goal::Jeer), plans(Goal::Jeer).cheapest()] {
        assert_eq!(found(Fault::BadCost, check.run()).state, archer(0, 6));
    }
}

#[test]
fn a_goal_may_depend_on_the_state() {
    let goal = |s: &Archer| if s.tired { Goal::WinWithoutFletching } else { Goal::Win };
    let failure = found(Fault::NoPlan, check_plans_for(any::<Archer>(), goal).seed(1).run());
    assert_eq!(failure.state, Some(Archer { arrows: 0, foes: 1, tired: true }));
}

#[test]
fn a_panic_in_an_effect_names_the_operator_and_the_steps_to_it() {
    let failure = found(Fault::Panicked, plans(Goal::ShowOff).assume(|s| s.foes < 5).run());
    assert_eq!((&failure.state, failure.at), (&archer(1, 1), Some(2)));
    assert!(failure.to_string().contains(concat!("\n  at ", file!(), ":")), "{failure}");
    assert_eq!(
        text(&failure),
        "
panicked in the effect of Volley: two arrows
from:
  Archer { arrows: 1, foes: 1, tired: false }
steps so far:
    1. Shoot   arrows: 1 -> 0, foes: 1 -> 0
  > 2. Volley
the state by then:
  Archer { arrows: 0, foes: 0, tired: false }"
    );
}

#[test]
fn a_panic_in_a_condition_names_the_method() {
    let failure = found(Fault::Panicked, plans(Goal::Judge).run());
    assert_eq!((&failure.state, failure.at), (&archer(0, 0), None));
    assert!(text(&failure).starts_with("\npanicked in the method `fair` of Judge: a foe\n"));
}

#[test]
fn a_panic_in_a_rule_names_the_rule() {
    let check = plans(Goal::Win).ends_with("odd", |s| [true; 3][usize::from(s.arrows)]);
    let failure = found(Fault::Panicked, check.run());
    assert!(text(&failure).starts_with("\npanicked in the test of \"odd\": index"), "{failure}");
}

#[test]
fn steps_from_elsewhere_are_held_to_the_same_rules() {
    let shots = |s: &Archer| vec![Act::Shoot; s.foes.into()];
    let check = || check_steps(any::<Archer>(), shots).seed(1);
    check().assume(|s| s.arrows >= s.foes).ends_with("won", |s| s.foes == 0).max_steps(9).assert();
    let failure = found(Fault::StepRejected, check().run());
    assert_eq!((failure.state, failure.at), (archer(0, 1), Some(1)));
    let failure = found(Fault::TooLong, check().assume(|s| s.arrows == 9).max_steps(4).run());
    assert_eq!(failure.state, archer(9, 5));
}

#[derive(Operator, Clone, Debug)]
#[operator(state = u32)]
enum Count {
    #[operator(effect = |n| *n += 1)]
    Up,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Count)]
enum Reach {
    #[method(there, when = |n| *n == 1000, then = [])]
    #[method(on, then = [Up, Thousand])]
    Thousand,
}

#[test]
fn a_runaway_search_is_reported_briefly() {
    let failure = found(Fault::SearchTooLong, check_plans(every([1001]), Reach::Thousand).run());
    assert!(failure.to_string().lines().count() < 50, "{failure}");
}

#[test]
fn a_long_plan_is_shown_around_its_marked_step() {
    let check = check_plans(every([0]), Reach::Thousand).invariant("small", |n| *n < 500);
    let report = text(&found(Fault::InvariantBroken, check.run()));
    assert!(report.contains("\n  >   500. Up   499 -> 500\n"), "{report}");
    assert!(report.contains("(959 lines left out)") && report.lines().count() < 60, "{report}");
}
