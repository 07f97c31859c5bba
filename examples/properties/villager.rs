//! The villager's wants.

#[path = "../villager/village.rs"]
mod domain;

use std::time::Duration;

use gumption::HandOff;
use gumption::prelude::*;

use domain::{Villager, Want};
use gumption_check::prelude::*;

fn villagers() -> impl Strategy<Value = Villager> {
    let need = || 0.0..=1.0f32;
    let parts = (0.0..=100.0f32, need(), need(), need(), 0.0..24.0f32, any::<bool>(), 0..3u8);
    parts.prop_map(|(at, hunger, fatigue, loneliness, hour, wolf_near, ripe)| {
        let mut villager =
            Villager { at, hunger, fatigue, loneliness, hour, wolf_near, ..Villager::new() };
        villager.berries[0].ripe = ripe;
        villager
    })
}

#[test]
fn every_want_can_win_and_none_against_sense() {
    check_choices::<Want>(villagers())
        .rule("hides from wolves, and only then", |v, want| v.wolf_near == (*want == Want::Hide))
        .rule(
            "leaves bare bushes",
            |v, want| !matches!(*want, Want::Eat { bush } if v.berries[bush].ripe == 0),
        )
        .all_used()
        .seed(1)
        .assert();
}

#[test]
fn a_minimum_time_keeps_a_villager_steady_whatever_the_wolf_does() {
    const MINUTE: Duration = Duration::from_secs(60);
    let mind = || Decider::<Want>::new().bonus(0.2).min_run(30 * MINUTE).doing::<HandOff<Want>>();
    check_behavior(villagers(), mind)
        .frame(MINUTE)
        .ticks(100)
        .lasts(|_| 60)
        .change("a wolf comes or goes", |v| v.wolf_near = !v.wolf_near)
        .max_switches(1, 30)
        .cases(100)
        .seed(1)
        .assert();
}
