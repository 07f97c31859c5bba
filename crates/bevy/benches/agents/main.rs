//! The plugin beside a hand-written system that ticks the same brains:
//! `cargo bench -p gumption-bevy [-- AGENTS]`.
//!
//! It prints each contender's name, checksum, nanoseconds per agent and frame, and ratio.

#![expect(unreachable_pub, reason = "its modules are not a library")]

mod brains;
#[path = "../../../../benches/compare/race.rs"]
mod race;

use std::alloc::System;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin};
use brains::{Facts, Goal};
use gumption::prelude::*;
use gumption::{Desk, Ticket};
use gumption_bevy::prelude::*;
use race::Race;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const FRAMES: usize = 20;

fn main() {
    let given: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    for agents in if given.is_empty() { vec![100, 5_000, 100_000] } else { given } {
        compare::<0>("tree", agents, brains::tree);
        compare::<1>("decider", agents, Decider::default);
        compare::<2>("runner", agents, || Runner::new(Goal::Live).doing());
    }
}

type Brain<const B: u8> = <Facts<B> as Species>::Brain;

#[derive(Component)]
struct ByHand<S: Species> {
    state: S,
    brain: S::Brain,
    desk: Desk<S::Action>,
}

#[derive(Context)]
struct Frame<'a, S: Species> {
    #[context(state)]
    state: &'a mut S,
    #[context(desk)]
    desk: &'a mut Desk<S::Action>,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: &'a mut Planner<Goal>,
}

/// It sends no notices, keeps no clock for each agent, and halts nothing on a despawn.
fn think_by_hand<S, const PARALLEL: bool>(mut agents: Query<&mut ByHand<S>>, time: Res<Time>)
where
    S: Species<Brain: for<'a> Behavior<Frame<'a, S>>>,
{
    let now = time.elapsed();
    let tick = |planner: &mut Planner<Goal>, agent: Mut<ByHand<S>>| {
        let ByHand { state, brain, desk } = agent.into_inner();
        brain.tick(&mut Frame { state, desk, now, planner });
    };
    if PARALLEL {
        agents.par_iter_mut().for_each_init(Planner::new, tick);
    } else {
        let mut planner = Planner::new();
        agents.iter_mut().for_each(|agent| tick(&mut planner, agent));
    }
}

/// What the benchmark needs of either component.
trait Cast<const B: u8>: Component<Mutability = bevy_ecs::component::Mutable> {
    fn facts(&mut self) -> &mut Facts<B>;
    fn ticket(&self) -> Option<Ticket>;
}

impl<const B: u8> Cast<B> for Agent<Facts<B>>
where
    Facts<B>: Species,
{
    fn facts(&mut self) -> &mut Facts<B> {
        &mut self.state
    }

    fn ticket(&self) -> Option<Ticket> {
        self.action().map(|(ticket, _)| ticket)
    }
}

impl<const B: u8> Cast<B> for ByHand<Facts<B>>
where
    Facts<B>: Species,
{
    fn facts(&mut self) -> &mut Facts<B> {
        &mut self.state
    }

    fn ticket(&self) -> Option<Ticket> {
        self.desk.running().next().map(|(ticket, _)| ticket)
    }
}

/// Runs an app for some frames, and gives the number of agents that are then at work.
fn job<const B: u8, C: Cast<B>>(
    mut app: App,
    agents: impl Iterator<Item = C>,
    all_change: bool,
) -> impl FnMut() -> u64 {
    app.add_plugins(TimePlugin).world_mut().spawn_batch(agents);
    if all_change {
        let flip = |mut agents: Query<&mut C>| {
            agents.iter_mut().for_each(|mut agent| agent.facts().enemy_near ^= true);
        };
        app.add_systems(PreUpdate, flip);
    }
    let mut query = app.world_mut().query::<&C>();
    move || {
        (0..FRAMES).for_each(|_| app.update());
        query.iter(app.world()).filter_map(C::ticket).count() as u64
    }
}

fn compare<const B: u8>(name: &str, count: usize, brain: fn() -> Brain<B>)
where
    Facts<B>: Species<Brain: for<'a> Behavior<Frame<'a, Facts<B>>>>,
{
    let plugin = |count, all_change| {
        let mut app = App::new();
        app.add_plugins(AgentPlugin::<Facts<B>>::new(Update));
        job(app, (0..count).map(move |agent| Agent::new(Facts::of(agent), brain())), all_change)
    };
    let by_hand = |parallel, all_change| {
        let mut app = App::new();
        match parallel {
            true => app.add_systems(Update, think_by_hand::<Facts<B>, true>),
            false => app.add_systems(Update, think_by_hand::<Facts<B>, false>),
        };
        let agent =
            move |agent| ByHand { state: Facts::of(agent), brain: brain(), desk: Desk::new() };
        job(app, (0..count).map(agent), all_change)
    };
    let bytes = |count| {
        let region = Region::new(ALLOCATOR);
        let mut frames = plugin(count, false);
        frames();
        region.change().bytes_allocated - region.change().bytes_deallocated
    };
    let each = (bytes(count) - bytes(0)) / count;
    let inline = size_of::<Agent<Facts<B>>>();
    println!("\n{count} {name}s: {inline} bytes in the component, {each} with its heap and Bevy's");
    for (frame, all_change) in [("a steady frame", false), ("a frame where all change", true)] {
        println!("{frame}");
        Race::new(count * FRAMES)
            .enter("hand-written", by_hand(true, all_change))
            .enter("hand-written-serial", by_hand(false, all_change))
            .enter("gumption-bevy", plugin(count, all_change))
            .run();
    }
}
