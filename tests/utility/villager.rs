//! The `villager` example's reasoner.

use gumption::prelude::*;

use crate::village::{Villager, Want};

fn want(change: impl FnOnce(&mut Villager)) -> Want {
    let mut villager = Villager { hunger: 0.0, ..Villager::new() };
    change(&mut villager);
    Want::select(&villager).unwrap()
}

#[test]
fn each_need_has_its_turn() {
    assert_eq!(want(|_| {}), Want::Work);
    assert_eq!(want(|v| v.hunger = 0.9), Want::Eat { bush: 0 });
    assert_eq!(want(|v| (v.hunger, v.berries[0].ripe) = (0.9, 0)), Want::Eat { bush: 1 });
    assert_eq!(want(|v| (v.loneliness, v.at) = (1.0, 60.0)), Want::Visit { friend: 0 });
    assert_eq!(want(|v| (v.fatigue, v.hour) = (0.7, 12.0)), Want::Work);
    assert_eq!(want(|v| (v.fatigue, v.hour) = (0.7, 23.0)), Want::Sleep);
    assert_eq!(want(|v| (v.hunger, v.wolf_near) = (1.0, true)), Want::Hide);
}
