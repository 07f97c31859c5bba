//! The guard who fights while he can, and then makes for a tower.

#[path = "../tower_guard/domain.rs"]
mod domain;

use domain::{FRAME, Guard, brain};
use gumption::prelude::*;
use gumption_check::prelude::*;

/// The part of a [`Guard`] that changes.
#[derive(WorldState, Arbitrary, Clone, Debug)]
struct Post {
    #[proptest(strategy = "5..=40u32")]
    hp: u32,
    #[proptest(strategy = "-30.0..=30.0f32")]
    at: f32,
    #[proptest(strategy = "enemies()")]
    enemy_at: Option<f32>,
}

fn enemies() -> impl Strategy<Value = Option<f32>> {
    proptest::option::of(-30.0..=30.0f32)
}

#[test]
fn he_never_fights_to_the_death_or_leaves_the_wall() {
    check_behavior_in(any::<Post>(), brain, |sim: &mut Sim<Post>, call| {
        let Post { hp, at, enemy_at } = sim.state;
        let mut guard = Guard { now: sim.now, hp, at, enemy_at, ..Guard::on_duty() };
        call.on(&mut guard);
        sim.state = Post { hp: guard.hp, at: guard.at, enemy_at };
    })
    .frame(FRAME)
    .ticks(150)
    .change_with("the enemy moves", enemies(), |post, to| post.enemy_at = to)
    .invariant("lives", |post| post.hp >= 5)
    .invariant("stays on the wall", |post| post.at.abs() <= 30.0)
    .cases(200)
    .seed(1)
    .assert();
}
