//! Every search ends.

use gumption::htn::{Limits, PlanError, Search};
use gumption::prelude::*;

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u64)]
enum Act {
    #[operator(effect = |s| *s += 1)]
    Tick,
    #[operator(when = false)]
    Never(u64),
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Endless {
    #[method(again, then = [Tick, Counting])]
    #[method(stop, then = [])]
    Counting,
    #[method(deeper, then = [Nesting(_0 + 1), Tick])]
    Nesting(u64),
    #[method(any, each = 0.., then = |_, n| [Never(n)])]
    Bindings,
    #[method(any, each = 0_u64.., then = |_, _| [Never(0)])]
    LikeBindings,
    #[method(all, then = [..std::iter::repeat(Act::Tick)])]
    List,
    #[method(done, when = |s| *s == 10, then = [])]
    #[method(more, then = [Tick, Ten])]
    Ten,
}

#[test]
fn the_default_limits_end_a_runaway() {
    assert_eq!(Planner::new().plan(&0, Endless::Counting).unwrap_err(), PlanError::LimitReached);
}

#[test]
fn every_kind_of_runaway_reaches_either_limit() {
    let by_steps = Limits::DEFAULT.steps(50_000).memory(8 << 20);
    let by_memory = Limits::DEFAULT.steps(200_000).memory(100_000);
    for limits in [by_steps, by_memory] {
        let mut planner = Planner::with_limits(limits);
        for goal in [Endless::Counting, Endless::Nesting(0), Endless::Bindings, Endless::List] {
            assert_eq!(planner.plan(&0, goal).unwrap_err(), PlanError::LimitReached, "{goal:?}");
            assert!(planner.steps_taken() <= limits.steps + 1);
            assert_eq!(planner.par_plan(&0, goal).unwrap_err(), PlanError::LimitReached);
            assert_eq!(planner.explain(&0, goal).result.unwrap_err(), PlanError::LimitReached);
            let is_bounded = matches!(goal, Endless::Counting);
            assert_eq!(planner.cheapest(&0, goal).is_ok(), is_bounded, "{goal:?}");
            assert_eq!(planner.plan(&0, Endless::Ten).unwrap().steps().len(), 10);
        }
    }
}

#[test]
fn a_plan_is_never_cut_short_to_fit() {
    let plan = |steps| {
        let mut planner = Planner::with_limits(Limits::DEFAULT.steps(steps));
        planner.plan(&0, Endless::Ten).map(|plan| plan.steps().len())
    };
    assert_eq!((plan(20), plan(21)), (Err(PlanError::LimitReached), Ok(10)));
}

#[test]
fn a_slice_takes_its_steps_and_at_most_one_more() {
    for goal in [Endless::Counting, Endless::Nesting(0), Endless::Bindings] {
        let mut search = Search::new(&0, goal);
        for slice in 0..200 {
            let before = search.steps_taken();
            assert!(search.advance(slice).is_none());
            assert!((slice..=slice + 1).contains(&(search.steps_taken() - before)));
        }
    }
}

#[test]
fn with_a_table_a_slice_runs_over_by_at_most_a_batch_of_bindings() {
    let mut search = Search::new(&0, Endless::LikeBindings);
    let mut before = 0;
    while search.advance(100).is_none() {
        assert!(search.steps_taken() - before <= 100 + 2 * 4096);
        before = search.steps_taken();
    }
    assert_eq!(search.finish().unwrap_err(), PlanError::LimitReached);
    assert!((2 << 20..3 << 20).contains(&search.steps_taken()));
}

#[test]
fn slices_reach_the_memory_limit_at_the_same_step() {
    let steps_taken = |slice| {
        let limits = Limits::DEFAULT.memory(500_000);
        let mut search = Search::new(&0, Endless::Counting).with_limits(limits);
        while search.advance(slice).is_none() {}
        assert_eq!(search.finish().unwrap_err(), PlanError::LimitReached);
        search.steps_taken()
    };
    assert_eq!(steps_taken(1), steps_taken(u64::MAX));
}
