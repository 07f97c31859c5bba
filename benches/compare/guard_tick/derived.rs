//! The tree as derived types.

use gumption::bt::{Invert, Selector, Sequence};
use gumption::prelude::*;

use super::Npc;

pub type Tree = Selector<Root>;

const _: () = assert!(size_of::<Tree>() <= 32);

#[derive(Children, Default)]
pub struct Root {
    survive: Sequence<(Hurt, Selector<Survive>)>,
    fight: Sequence<Fight>,
    investigate: Sequence<(Noise, Work<9, 4>, Work<10, 2>)>,
    rest: Sequence<(Tired, Work<11, 3>)>,
    patrol: Work<12, 2>,
}

#[derive(Children, Default)]
struct Survive {
    heal: Sequence<Heal>,
    flee: Work<3, 4>,
}

#[derive(Children, Default)]
struct Heal {
    can: HasMedkit,
    hide: Selector<(InCover, Work<1, 2>)>,
    bandage: Work<2, 3>,
}

#[derive(Children, Default)]
struct Fight {
    see: EnemyVisible,
    alert: Selector<(Alarm, Work<4, 1>)>,
    attack: Selector<Attack>,
}

#[derive(Children, Default)]
struct Attack {
    shoot: Sequence<(HasAmmo, Invert<EnemyNear>, Work<5, 2>, Work<6, 1>)>,
    strike: Sequence<(EnemyNear, Invert<Tired>, Work<7, 1>)>,
    retreat: Work<8, 3>,
}

#[derive(Behavior, Default)]
#[behavior(context = Npc<'_>, halt = |_| *done = 0)]
#[behavior(tick = |npc| if npc.work(ID, TICKS, done) { Status::Success } else { Status::Running })]
pub struct Work<const ID: u8, const TICKS: u8> {
    done: u8,
}

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.health < 30)]
struct Hurt;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.medkits > 0)]
struct HasMedkit;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.in_cover)]
struct InCover;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.enemy_visible)]
struct EnemyVisible;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.alarm)]
struct Alarm;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.ammo > 0)]
struct HasAmmo;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.enemy_near)]
struct EnemyNear;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.tired)]
struct Tired;

#[derive(Behavior, Default)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.noise)]
struct Noise;
