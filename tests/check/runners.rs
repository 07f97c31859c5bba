//! A plan runner in a world that gets in its way.

use gumption::prelude::*;
use gumption_check::prelude::*;
use gumption_check::{Disturbance, Property, Runs};

use crate::{found, text};

#[derive(WorldState, Arbitrary, Clone, Debug, Default, PartialEq)]
struct Thief {
    #[proptest(strategy = "0..=3u8")]
    picks: u8,
    #[proptest(value = "false")]
    inside: bool,
    #[proptest(value = "false")]
    noisy: bool,
    watched: bool,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Thief)]
enum Act {
    Sneak,
    #[operator(expect = |s| s.inside = true, timeout = std::time::Duration::from_secs(1))]
    Door,
    #[operator(expect = |s| (s.inside, s.noisy) = (true, true))]
    Window,
    #[operator(effect = |s| s.picks = s.picks.checked_sub(1).expect("a pick"))]
    Pick,
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[method(door, when = |s| !s.watched, during = |s| !s.watched, then = [Sneak, Door])]
    #[method(window, then = [Window])]
    #[method(give_up, then = [])]
    Enter,
    #[method(door, then = [Door])]
    #[method(lock, then = [Pick])]
    Force,
    #[method(long_way, when = |s| s.watched, then = [Sneak, Door])]
    #[method(short_way, then = [Window, Sneak, Door])]
    Overlap,
}

fn runs(goal: Goal) -> Property<Runs<Thief, Act>> {
    check_runner(any::<Thief>(), goal).assume(|s| !s.watched).cases(200).seed(1)
}

fn quiet() -> Property<Runs<Thief, Act>> {
    runs(Goal::Enter).invariant("is never heard", |s| !s.noisy)
}

#[test]
fn a_sound_runner_passes() {
    runs(Goal::Enter)
        .change("the watch changes", |s| s.watched = !s.watched)
        .without_failures()
        .max_delay(0)
        .ends_with("is inside", |s| s.inside)
        .finishes_within(3)
        .succeeds_within(3)
        .assert();
    quiet().max_disturbances(0).assert();
}

#[test]
fn a_failed_action_is_shrunk_to_the_earliest() {
    let failure = found(Fault::InvariantBroken, quiet().max_delay(0).run());
    assert_eq!(failure.state, Some(Thief::default()));
    assert_eq!((&failure.disturbances[..], failure.at), (&[(2, Disturbance::Fail)][..], Some(4)));
    assert_eq!(
        text(&failure),
        "
invariant broken: is never heard
from:
  Thief { picks: 0, inside: false, noisy: false, watched: false }
ticks:
    1     Sneak starts
    2     ! Sneak goes wrong
          Sneak fails
          plan ended: Sneak failed
    3     Window starts
  > 4     Window is done   inside: false -> true, noisy: false -> true
the state by then:
  Thief { picks: 0, inside: true, noisy: true, watched: false }"
    );
}

#[test]
fn a_delay_is_shrunk_to_the_shortest_that_times_out() {
    let failure = found(Fault::InvariantBroken, quiet().without_failures().run());
    assert_eq!(failure.disturbances, [(3, Disturbance::Delay(10))]);
    assert_eq!(
        text(&failure),
        "
invariant broken: is never heard
from:
  Thief { picks: 0, inside: false, noisy: false, watched: false }
ticks:
    1     Sneak starts
    2     Sneak succeeds
          Door starts
    3     ! Door is delayed by 10 ticks
    4-11  ...
    12    plan ended: Door timed out
          Door is halted
    13    Window starts
  > 14    Window is done   inside: false -> true, noisy: false -> true
the state by then:
  Thief { picks: 0, inside: true, noisy: true, watched: false }"
    );
}

#[test]
fn an_outside_change_is_shrunk_with_its_value() {
    let check = quiet().without_failures().max_delay(0);
    let check = check.change_with("guards", 0..100, |s, guards| s.watched = guards > 41);
    let failure = found(Fault::InvariantBroken, check.run());
    assert_eq!(failure.disturbances, [(2, Disturbance::Change("guards: 42".into()))]);
}

#[test]
fn a_change_that_breaks_an_invariant_is_not_held_against_the_behaviour() {
    quiet().without_failures().max_delay(0).change("a cat", |s| s.noisy = true).assert();
}

#[test]
fn a_fault_that_takes_two_failures_keeps_just_those() {
    let check = runs(Goal::Enter).ends_with("is inside", |s| s.inside).max_delay(0).cases(1000);
    let failure = found(Fault::GoalMissed, check.run());
    assert_eq!(failure.disturbances, [(2, Disturbance::Fail), (4, Disturbance::Fail)]);
}

#[test]
fn the_bounds_on_finishing_are_exact() {
    let calm = || runs(Goal::Enter).max_disturbances(0);
    calm().finishes_within(3).succeeds_within(3).assert();
    assert_eq!(found(Fault::Unfinished, calm().finishes_within(2).run()).at, Some(2));
    assert_eq!(found(Fault::Unfinished, calm().succeeds_within(2).run()).at, Some(2));
    calm().lasts(|_| 4).finishes_within(9).ticks(1).assert();
    found(Fault::Unfinished, calm().lasts(|_| 4).finishes_within(8).ticks(1).run());
}

#[test]
fn failing_finishes_but_does_not_succeed() {
    let hopeless = || runs(Goal::Overlap).effects(|_, _| false);
    hopeless().finishes_within(5).assert();
    found(Fault::Unfinished, hopeless().succeeds_within(100).run());
}

#[test]
fn a_runner_that_finds_no_plan_says_why() {
    let check =
        check_runner(every(crate::plans::archer(0, 1)), crate::plans::Goal::WinWithoutFletching);
    let failure = found(Fault::Unfinished, check.succeeds_within(5).run());
    assert_eq!(
        text(&failure),
        "
unfinished: no success after 5 undisturbed ticks
from:
  Archer { arrows: 0, foes: 1, tired: false }
ticks:
    1     cannot plan WinWithoutFletching: no plan
            x won: needs `s.foes == 0`
            x shoot: Shoot needs `s.arrows > 0`
          = the behaviour fails
  > 2-5   = the behaviour fails
the state by then:
  Archer { arrows: 0, foes: 1, tired: false }"
    );
}

#[test]
fn a_panic_in_a_fallback_names_its_operator() {
    let failure = found(Fault::Panicked, runs(Goal::Force).max_delay(0).run());
    assert_eq!(failure.state, Some(Thief::default()));
    assert_eq!(failure.disturbances, [(2, Disturbance::Fail)]);
    assert!(text(&failure).starts_with("\npanicked in the effect of Pick: a pick\n"), "{failure}");
}

#[test]
fn a_step_that_goes_on_into_a_better_plan_is_still_one_start() {
    let check = runs(Goal::Overlap).lasts(|_| 3).change("a guard", |s| s.watched = !s.watched);
    check.assert();
}

#[test]
fn methods_that_only_a_failure_reaches_are_covered() {
    let used = |check: Property<_>| {
        let coverage = check.assert();
        ["Enter: door", "Enter: window", "Enter: give_up", "Window"]
            .map(|name| coverage.share(name).unwrap() > 0.0)
    };
    assert_eq!(used(runs(Goal::Enter)), [true; 4]);
    assert_eq!(used(runs(Goal::Enter).max_disturbances(0)), [true, false, false, false]);
}

#[test]
fn listed_states_are_each_run_calmly_and_then_disturbed() {
    let thieves = || every!(Thief { picks: 0..=3, ..Thief::default() });
    assert_eq!(check_runner(thieves(), Goal::Enter).cases(10).run().unwrap().cases(), 14);
    let check = check_runner(thieves(), Goal::Enter).invariant("quiet", |s| !s.noisy).seed(1);
    assert_eq!(found(Fault::InvariantBroken, check.run()).state, Some(Thief::default()));
}
