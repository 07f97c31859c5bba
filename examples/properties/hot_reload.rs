//! The scripted guard, compiled in and loaded.

#[path = "../hot_reload/guard.rs"]
mod domain;

use gumption::prelude::*;
use gumption::utility::{Host, Loaded};

use domain::{Act, Frame, Guard};
use gumption_check::prelude::*;

fn guards() -> impl Strategy<Value = Guard> {
    (0.0..=1.0f32, any::<bool>()).prop_map(|(stamina, enemy_near)| Guard { stamina, enemy_near })
}

#[test]
fn it_chases_only_an_enemy_that_it_can_fight() {
    check_choices::<Act>(guards())
        .rule("chases when fit", |g, act| *act != Act::Chase || g.enemy_near && g.stamina > 0.3)
        .all_used()
        .seed(1)
        .assert();
}

#[test]
fn the_loaded_script_never_runs_it_into_the_ground() {
    let script = Host::of().load(include_str!("../hot_reload/guard.uai")).unwrap();
    let mind = || Decider::<Loaded<Act>>::new().bonus(0.3);
    check_behavior_in(guards(), mind, move |sim: &mut Sim<Guard>, call| {
        call.on(&mut Frame {
            guard: &mut sim.state,
            now: sim.now,
            rng: &mut sim.rng,
            script: &script,
        });
    })
    .change("an enemy comes or goes", |guard| guard.enemy_near = !guard.enemy_near)
    .invariant("has breath left", |guard| guard.stamina > 0.1)
    .cases(200)
    .seed(1)
    .assert();
}
