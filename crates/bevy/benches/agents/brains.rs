//! One guard, as a tree, as a decider and as a plan runner. Each runs in any context.

use gumption::bt::{Guard, Otherwise, Priority, guard, otherwise, priority};
use gumption::prelude::*;
use gumption::{Condition, HandOff, HasState, hand_off};
use gumption_bevy::Species;

/// The parameter makes a species for each brain.
#[derive(WorldState, Clone)]
pub struct Facts<const BRAIN: u8> {
    pub ammo: u8,
    pub hurt: bool,
    pub enemy_near: bool,
}

impl<const BRAIN: u8> Facts<BRAIN> {
    pub fn of(agent: usize) -> Self {
        let [ammo, hurt, enemy, ..] = (agent as u32).wrapping_mul(0x9E37_79B9).to_be_bytes();
        Self { ammo: ammo % 3, hurt: hurt < 40, enemy_near: enemy < 128 }
    }
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Facts<2>)]
pub enum Act {
    #[operator(when = |s| s.ammo > 0, effect = |s| s.ammo -= 1)]
    Shoot,
    #[operator(effect = |s| s.ammo = 3)]
    Reload,
    Aim,
    Hide,
    Patrol,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
pub enum Goal {
    #[method(survive, when = |s| s.hurt && s.enemy_near, then = [Hide])]
    #[method(fight, during = |s| s.enemy_near, then = [Arm, Aim, Shoot])]
    #[method(patrol, then = [Patrol])]
    Live,
    #[method(armed, when = |s| s.ammo > 0, then = [])]
    #[method(reload, then = [Reload])]
    Arm,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Facts<1>, default = Patrol)]
pub enum Want {
    #[consider(Product, |s| s.hurt, |s| s.enemy_near)]
    Hide,
    #[consider(Product, |s| s.enemy_near, |s| 0.4 + 0.1 * f32::from(s.ammo))]
    Shoot,
    #[consider(FixedScore { score: 0.2 })]
    Patrol,
}

pub struct Threatened {
    only_if_hurt: bool,
}

impl<C: HasState<State = Facts<0>>> Condition<C> for Threatened {
    fn holds(&self, cx: &C) -> bool {
        cx.state().enemy_near && (cx.state().hurt || !self.only_if_hurt)
    }
}

type Branch = Guard<Threatened, HandOff<Act>>;

impl Species for Facts<0> {
    type Brain = Priority<(Branch, Branch, Otherwise<HandOff<Act>>)>;
    type Action = Act;
    type Params = ();
}

pub fn tree() -> <Facts<0> as Species>::Brain {
    priority((
        guard(Threatened { only_if_hurt: true }, hand_off(Act::Hide)),
        guard(Threatened { only_if_hurt: false }, hand_off(Act::Shoot)),
        otherwise(hand_off(Act::Patrol)),
    ))
}

impl Species for Facts<1> {
    type Brain = Decider<Want, HandOff<Want>>;
    type Action = Want;
    type Params = ();
}

impl Species for Facts<2> {
    type Brain = Runner<Goal, HandOff<Act>>;
    type Action = Act;
    type Params = ();
}
