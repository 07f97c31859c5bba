//! A warm planner, and a runner that uses one, allocate nothing.

use std::alloc::System;
use std::sync::Arc;

use gumption::SimpleContext;
use gumption::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(WorldState, Clone)]
struct World {
    at: u32,
    noise: u32,
    marks: Vec<u8>,
    #[state(constant)]
    size: Arc<u32>,
}

#[derive(Operator, Clone, Debug)]
#[operator(state = World)]
enum Act {
    #[operator(effect = |s| (s.at, s.marks[0]) = (to, 1))]
    Go { to: u32 },
    #[operator(when = |s| s.at + 1 == *s.size)]
    Finish,
}

impl<C> Behavior<C> for Act {
    fn tick(&mut self, _: &mut C) -> Status {
        Status::Running
    }
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(finish, then = [Finish])]
    #[method(any, during = |s| s.marks[1] == 0, then = [Choose, Finish])]
    Backtrack,
    #[method(any, each = |s| 0..*s.size, then = |_, to| [Go { to }])]
    Choose,
    #[method(finish, then = [Finish])]
    #[method(any, each = |s| [0, s.at + 1], then = |_, to| [Go { to }, Loop])]
    Loop,
    #[method(last, then = [Nest, Finish])]
    Nested,
    #[method(more, then = [Nest, Choose])]
    #[method(none, then = [])]
    Nest,
}

fn allocations(mut work: impl FnMut()) -> usize {
    work();
    work();
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

/// The counts are global, so this binary has no test harness and no other thread.
fn main() {
    for marks in [2, 10_000] {
        let world = World { at: 0, noise: 0, marks: vec![0; marks], size: Arc::new(50) };
        let mut planner = Planner::new();
        assert!(allocations(|| drop(Planner::new().plan(&world, Goal::Backtrack))) > 0);
        for goal in [Goal::Backtrack, Goal::Loop, Goal::Nested] {
            assert_eq!(allocations(|| assert!(planner.plan(&world, goal).is_ok())), 0, "{goal:?}");
            assert_eq!(
                allocations(|| assert!(planner.cheapest(&world, goal).is_ok())),
                0,
                "{goal:?}"
            );
        }

        let mut cx = SimpleContext::new(world).lending(planner);
        let mut runner = Runner::new(Goal::Backtrack);
        assert_eq!(allocations(|| assert_eq!(runner.tick(&mut cx), Status::Running)), 0);
        let changing = || {
            cx.state.noise += 1;
            assert_eq!(runner.tick(&mut cx), Status::Running);
        };
        assert_eq!(allocations(changing), 0);
    }
}
