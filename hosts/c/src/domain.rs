//! A guard that patrols, fights and restocks. The engine carries out every step.

use std::time::Duration;

use gumption::prelude::*;

const DEPOT: u32 = 0;
const POSTS: u32 = 3;

#[derive(WorldState, Clone, Default)]
pub struct Facts {
    pub post: u32,
    pub ammo: u32,
    pub enemy_near: bool,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Facts)]
pub enum Act {
    #[operator(expect = |s| s.post = post, timeout = Duration::from_secs(20))]
    GoTo { post: u32 },
    #[operator(when = |s| s.ammo > 0, expect = |s| s.ammo -= 1)]
    Shoot,
    #[operator(when = |s| s.post == DEPOT, expect = |s| s.ammo = 3)]
    Restock,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
pub enum Goal {
    #[method(fight, during = |s| s.enemy_near, then = [Arm, Shoot])]
    #[method(patrol, then = |s| [GoTo { post: s.post % POSTS + 1 }])]
    Guard,
    #[method(armed, when = |s| s.ammo > 0, then = [])]
    #[method(restock, then = [GoTo { post: DEPOT }, Restock])]
    Arm,
}
