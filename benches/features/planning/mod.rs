//! Planning and running plans, on shapes that the `compare` workloads do not have.

mod blocks;
mod large_domain;
mod large_states;
mod runner;
mod searches;
mod transport;

use divan::Bencher;
use gumption::htn::{Planner, State, Task};

/// Times a warm planner. A unit is one of `size`.
fn time_plan<T: Task>(bencher: Bencher, size: u32, state: State<T>, goal: T, has_plan: bool) {
    let mut planner = Planner::new();
    bencher.counter(size).bench_local(|| {
        assert_eq!(planner.plan(divan::black_box(&state), goal.clone()).is_ok(), has_plan);
    });
}
