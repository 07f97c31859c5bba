//! HTN: which steps reach a goal.

use std::time::Duration;

use gumption::prelude::*;
use serde::{Deserialize, Serialize};

use super::facts::{CLIP, FULL_HEALTH, Facts, SPARE_CLIPS};
use crate::world::Place;

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = Facts)]
pub enum Act {
    #[operator(expect = |s| s.at = Some(to), timeout = Duration::from_secs(30))]
    GoTo { to: Place },
    #[operator(effect = Facts::move_to_next_post)]
    LookAround,
    #[operator(when = |s| s.ammo > 0, effect = |s| s.ammo -= 1)]
    Shoot,
    #[operator(when = |s| s.clips > 0, effect = |s| (s.ammo, s.clips) = (CLIP, s.clips - 1))]
    Reload,
    #[operator(when = |s| s.sees_foe)]
    Strike,
    #[operator(effect = |s| (s.ammo, s.clips, s.has_bandage) = (CLIP, SPARE_CLIPS, true))]
    Restock,
    #[operator(when = |s| s.has_bandage, effect = |s| (s.health, s.has_bandage) = (80, false))]
    Bandage,
    #[operator(effect = |s| s.health = FULL_HEALTH)]
    Rest,
    #[operator(effect = |s| s.has_loot = true)]
    PickLock,
    #[operator(effect = |s| s.has_loot = true)]
    BlowSafe,
    #[operator(when = |s| s.has_loot, effect = |s| s.has_loot = false)]
    Stash,
}

#[derive(Task, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[task(operators = Act)]
pub enum Goal {
    #[method(ranged, during = |s| !s.foe_in_reach, then = [Arm, Shoot])]
    #[method(melee, then = [Strike])]
    Fight,
    #[method(loaded, when = |s| s.ammo > 0, then = [])]
    #[method(reload, then = [Reload])]
    Arm,

    #[method(first_aid, during = |s| !s.sees_foe, then = [Bandage])]
    #[method(retreat, then = |s| [Reach { place: s.side.home() }, Rest])]
    Recover,
    #[method(at_armoury, then = [Reach { place: Place::Armoury }, Restock])]
    Resupply,

    #[method(next_post, then = |s| [Reach { place: s.next_post }, LookAround])]
    Patrol,
    #[method(in_person, then = [Reach { place: Place::Vault }, LookAround])]
    SearchVault,

    #[method(and_get_away, then = [GetLoot, Reach { place: Place::Camp }, Stash, Restock])]
    Steal,
    #[method(carrying, when = |s| s.has_loot, then = [])]
    #[method(from_vault, then = [Reach { place: Place::Vault }, OpenSafe])]
    GetLoot,
    // A lock that will not give fails its step, and the runner plans again without it.
    #[method(quietly, during = |s| !s.alarm, then = [PickLock])]
    #[method(loudly, then = [BlowSafe])]
    OpenSafe,

    #[method(already_there, when = |s| s.at == Some(place), then = [])]
    #[method(on_foot, then = [GoTo { to: place }])]
    Reach { place: Place },
}
