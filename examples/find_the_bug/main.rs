//! Finds three faults in a ranger's AI: `cargo run --example find_the_bug`.
//!
//! Each check would be a `#[test]` that ends in `.assert()`. Here `.run()` returns its report.

pub mod ranger;

use gumption_check::prelude::*;
use gumption_check::{Coverage, Failure};
use ranger::{Goal, Ranger};

type Verdict = Result<Coverage, Failure<Ranger>>;

pub fn stays_out_of_debt() -> Verdict {
    check_plans(any::<Ranger>(), Goal::Live)
        .assume(|ranger| !ranger.wolf_near)
        .invariant("never in debt", |ranger| ranger.gold >= 0)
        .seed(1)
        .run()
}

/// There are few enough fights to try them all.
pub fn always_has_a_plan() -> Verdict {
    let rangers = every!(Ranger {
        health: 1..=100,
        gold: [0],
        potions: 0..=2,
        arrows: 0..=5,
        in_town: [false, true],
        wolf_near: [true],
    });
    check_plans(rangers, Goal::Live).run()
}

/// The assumption steps round the fault that the last check finds.
pub fn uses_all_that_it_knows() -> Verdict {
    check_plans(any::<Ranger>(), Goal::Live)
        .assume(|ranger| ranger.health != 50)
        .all_used()
        .seed(1)
        .run()
}

fn main() {
    for check in [stays_out_of_debt, always_has_a_plan, uses_all_that_it_knows] {
        match check() {
            Ok(coverage) => println!("passed: {coverage}\n"),
            Err(failure) => println!("{failure}\n"),
        }
    }
}
