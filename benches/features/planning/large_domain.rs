//! A domain of 200 tasks and 200 operators, planned from 1,000 states. Unit: a plan.

#![allow(dead_code, clippy::all, reason = "the code is generated")]

use divan::Bencher;
use gumption::prelude::*;
use gumption::{HasRng, Rng};

include!(concat!(env!("OUT_DIR"), "/large_domain.rs"));
include!(concat!(env!("OUT_DIR"), "/large_domain_by_hand.rs"));

type Rest<'a> = &'a dyn Fn(u64, &mut Vec<Act>) -> bool;

#[inline]
fn take(act: Act, mut state: u64, plan: &mut Vec<Act>, rest: Rest<'_>) -> bool {
    if !act.when(&state) {
        return false;
    }
    act.effect(&mut state);
    plan.push(act);
    rest(state, plan) || plan.pop().is_none()
}

/// States that have a plan, in which both searches agree.
fn states() -> Vec<u64> {
    let (mut rng, mut planner) = (Rng::new(1), Planner::new());
    let has_plan = |state: &u64| {
        let Ok(plan) = planner.plan(state, Goal::T0) else { return false };
        let mut steps = Vec::new();
        assert!(t0(*state, &mut steps, &|_, _| true) && steps == plan.steps());
        true
    };
    std::iter::repeat_with(|| rng.next_u64() | rng.next_u64()).filter(has_plan).take(1000).collect()
}

#[divan::bench]
fn hand_written(bencher: Bencher) {
    let (states, mut steps) = (states(), Vec::new());
    bencher.counter(states.len()).bench_local(|| {
        for &state in &states {
            steps.clear();
            assert!(t0(state, &mut steps, &|_, _| true));
        }
    });
}

#[divan::bench]
fn derived(bencher: Bencher) {
    let (states, mut planner) = (states(), Planner::new());
    bencher.counter(states.len()).bench_local(|| {
        assert!(states.iter().all(|state| planner.plan(state, Goal::T0).is_ok()));
    });
}
