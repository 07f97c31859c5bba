//! The river crossing, as `river` plans it and `ferryman` runs it.

#[path = "../river/domain.rs"]
mod domain;

use domain::{Act, Goal, Party, River};
use gumption_check::prelude::*;

use crate::found;

fn is_safe(river: &River) -> bool {
    river.near.is_safe() && river.aboard.is_safe() && river.far.is_safe()
}

fn is_whole(river: &River) -> bool {
    let all = river.near.with(river.aboard).with(river.far);
    all.missionaries == all.cannibals
}

/// Two seats carry up to three pairs, three seats up to five, and four seats any number.
fn has_solution(river: &River) -> bool {
    let pairs = river.near.missionaries;
    pairs == 0 || river.seats >= 4 || river.seats >= 2 && pairs < 2 * river.seats
}

fn rivers() -> impl Iterator<Item = River> {
    (0..=12).flat_map(|pairs| (0..=6).map(move |seats| River::new(pairs, seats)))
}

#[test]
fn everyone_crosses_uneaten_whenever_that_is_possible() {
    check_plans(every(rivers()), Goal::Cross)
        .assume(has_solution)
        .invariant("nobody is eaten", is_safe)
        .invariant("nobody is lost", is_whole)
        .invariant("the boat floats", |r| r.aboard.missionaries + r.aboard.cannibals <= r.seats)
        .ends_with("everyone is across", River::is_crossed)
        .assert();
    for river in rivers().filter(|river| !has_solution(river)) {
        found(Fault::NoPlan, check_plans(every([river]), Goal::Cross).run());
    }
}

#[test]
fn the_classic_puzzle_takes_eleven_crossings() {
    let classic = || check_plans(every([River::new(3, 2)]), Goal::Cross).cheapest();
    classic().max_cost(11).assert();
    found(Fault::TooCostly, classic().max_cost(10).run());
}

#[test]
fn the_ferryman_gets_everyone_across_through_delays_and_halts() {
    check_runner(every([River::new(3, 2)]), Goal::Cross)
        .invariant("nobody is eaten", is_safe)
        .invariant("nobody is lost", is_whole)
        .ends_with("everyone is across", River::is_crossed)
        .succeeds_within(100)
        .all_used()
        .cases(50)
        .seed(1)
        .assert();
}

fn ferrying(parties: [(u16, u16); 11]) -> impl Iterator<Item = Act> {
    parties.into_iter().flat_map(|(missionaries, cannibals)| {
        [Act::Load { party: Party { missionaries, cannibals } }, Act::Move, Act::Unload]
    })
}

#[test]
fn a_published_plan_is_rejected_in_its_third_crossing() {
    let check = |parties| {
        check_steps(every([River::new(3, 2)]), move |_| ferrying(parties))
            .invariant("nobody is eaten", is_safe)
            .ends_with("everyone is across", River::is_crossed)
    };
    #[rustfmt::skip]
    let (right, published) = (
        [(1, 1), (1, 0), (0, 2), (0, 1), (2, 0), (1, 1), (2, 0), (0, 1), (0, 2), (0, 1), (0, 2)],
        [(1, 1), (1, 0), (1, 1), (1, 0), (2, 0), (1, 1), (2, 0), (1, 0), (1, 1), (1, 0), (1, 1)],
    );
    check(right).assert();
    let failure = found(Fault::StepRejected, check(published).run());
    assert_eq!(failure.at, Some(9));
    let report = failure.to_string().replace("\n    ", " ");
    let meeting = "aboard: Party { missionaries: 1, cannibals: 1 }, \
                   far: Party { missionaries: 0, cannibals: 1 }, boat_is_near: false";
    assert!(
        report.starts_with("step rejected: Unload needs") && report.contains(meeting),
        "{failure}"
    );
}
