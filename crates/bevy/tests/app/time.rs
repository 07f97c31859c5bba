use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use gumption::bt::*;
use gumption_bevy::prelude::*;

use crate::rig::*;

/// How many frames a one-second timer takes to run out, the one that starts it included.
fn frames_to_wake(mut app: App) -> usize {
    let sleeper = app.spawn(npc(sequence((wait(10 * FRAME), hand_off("wake")))));
    let is_awake = |_: &usize| {
        app.update();
        app.doing::<Npc>(sleeper).is_some()
    };
    (1..100).find(is_awake).unwrap()
}

#[test]
fn timers_follow_the_speed_of_game_time() {
    for (speed, frames) in [(1.0, 11), (2.0, 6), (0.5, 21)] {
        let mut app = app::<Npc>();
        app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        assert_eq!(frames_to_wake(app), frames);
    }
}

#[test]
fn timers_keep_time_when_agents_think_only_in_some_frames() {
    let mut app = app::<Npc>();
    let every_fifth = |mut frame: Local<u32>| {
        *frame += 1;
        *frame % 5 == 1
    };
    app.configure_sets(Update, AgentSystems::Think.run_if(every_fifth));
    assert_eq!(frames_to_wake(app), 11);
}

fn counter() -> Agent<Npc> {
    npc(action(|cx: &mut Cx<Npc>| cx.state.count += 1))
}

#[test]
fn nobody_thinks_or_ages_in_a_pause() {
    let mut app = app::<Npc>();
    let agent = app.spawn(counter());
    app.frames(2);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.frames(20);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.update();
    let agent = app.agent::<Npc>(agent);
    assert_eq!((agent.state.count, agent.age()), (3, 3 * FRAME));
}

#[test]
fn in_the_fixed_schedule_agents_think_once_a_step() {
    let mut app = app_with::<Npc>(FixedUpdate, |_| ());
    let agent = app.insert_resource(Time::<Fixed>::from_duration(FRAME / 4)).spawn(counter());
    app.frames(3);
    let agent = app.agent::<Npc>(agent);
    assert_eq!((agent.state.count, agent.age()), (12, 3 * FRAME));
}
