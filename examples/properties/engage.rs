//! Both forms of the tree that engages an enemy.

#[path = "../engage/domain.rs"]
mod domain;

use domain::{Brain, Npc, inline_brain};
use gumption::prelude::*;
use gumption_check::prelude::*;

/// The part of an [`Npc`] that is the world's.
#[derive(WorldState, Arbitrary, Clone, Debug)]
struct Enemy {
    #[proptest(strategy = "0..=20u32")]
    distance: u32,
    #[proptest(strategy = "0..=5u32")]
    hp: u32,
    #[proptest(value = "false")]
    was_hit_from_afar: bool,
}

fn check<B: Behavior<Npc> + 'static>(brain: fn() -> B) {
    check_behavior_in(any::<Enemy>(), brain, |sim: &mut Sim<Enemy>, call| {
        let enemy = &mut sim.state;
        let mut npc = Npc { enemy_distance: enemy.distance, enemy_hp: enemy.hp, doing: "" };
        call.on(&mut npc);
        enemy.was_hit_from_afar = npc.enemy_hp < enemy.hp && npc.enemy_distance > 1;
        (enemy.distance, enemy.hp) = (npc.enemy_distance, npc.enemy_hp);
    })
    .change_with("the enemy moves", 0..=20u32, |enemy, to| enemy.distance = to)
    .invariant("strikes only within reach", |enemy| !enemy.was_hit_from_afar)
    .finishes_within(20)
    .cases(200)
    .seed(1)
    .assert();
}

#[test]
fn it_strikes_only_within_reach_and_always_gets_there() {
    check(inline_brain);
    check(Brain::default);
}
