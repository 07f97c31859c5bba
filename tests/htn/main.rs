//! Planning and running plans.

mod cheapest;
mod derives;
mod explain;
mod limits;
mod parallel;
mod random_domains;
#[path = "../../examples/river/domain.rs"]
mod river;
mod runner;
mod search;
mod shortcuts;
mod tabular;
mod threads;

use gumption::htn::{Planner, State, Task};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The steps of the first plan, which must exist and replay.
#[track_caller]
fn steps<T: Task>(state: &State<T>, goal: T) -> Vec<T::Operator> {
    let mut planner = Planner::new();
    let plan = planner.plan(state, goal).expect("there is a plan");
    plan.replay(state).expect("it replays");
    plan.steps().to_vec()
}
