//! Agents that come and go leave nothing behind. It counts every allocation, so it runs alone.

use std::alloc::System;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use gumption::HandOff;
use gumption::prelude::*;
use gumption_bevy::PlanningBudget;
use gumption_bevy::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(WorldState, Clone)]
struct Porter {
    load: Vec<u8>,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Porter)]
enum Act {
    #[operator(effect = |s| s.load.push(1))]
    Lift,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(full, when = |s| s.load.len() == 3, then = [])]
    #[method(more, then = [Lift, Fill])]
    Fill,
}

impl Species for Porter {
    type Brain = Runner<Goal, HandOff<Act>>;
    type Action = Act;
    type Params = ();
}

fn main() {
    const CROWD: usize = 100;
    const GENERATIONS: usize = 100;
    let mut app = App::new();
    app.add_plugins((TimePlugin, AgentPlugin::<Porter>::new(Update)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(PlanningBudget::<Porter>::new(1000));
    let porter = |_| Agent::new(Porter { load: Vec::new() }, Runner::new(Goal::Fill).doing());
    // Some are at work when they go, and some still wait to plan.
    let mut generation = |_| {
        let crowd: Vec<Entity> = app.world_mut().spawn_batch((0..CROWD).map(porter)).collect();
        (0..3).for_each(|_| app.update());
        let at_work = |&&porter: &&Entity| {
            app.world().get::<Agent<Porter>>(porter).is_some_and(|agent| agent.action().is_some())
        };
        assert!((1..CROWD).contains(&crowd.iter().filter(at_work).count()));
        crowd.into_iter().for_each(|porter| _ = app.world_mut().despawn(porter));
        app.update();
    };
    (0..20).for_each(&mut generation);
    let region = Region::new(ALLOCATOR);
    (0..GENERATIONS).for_each(&mut generation);
    let kept = region.change().bytes_allocated.saturating_sub(region.change().bytes_deallocated);
    // A thread may yet warm up a planner, but not a byte stays for each agent.
    assert!(kept < CROWD * GENERATIONS, "{kept} bytes were kept");
}
