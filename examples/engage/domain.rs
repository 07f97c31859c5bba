//! If the enemy is visible, move to it and attack it. Otherwise look around.

use gumption::bt::{Selector, Sequence, action, condition, selector, sequence};
use gumption::prelude::*;

#[derive(Context)]
pub struct Npc {
    pub enemy_distance: u32,
    pub enemy_hp: u32,
    pub doing: &'static str,
}

impl Npc {
    fn sees_enemy(&self) -> bool {
        self.enemy_hp > 0 && self.enemy_distance <= 10
    }

    fn move_to_enemy(&mut self) -> Status {
        if self.enemy_distance <= 1 {
            return Status::Success;
        }
        self.doing = "moves closer";
        self.enemy_distance -= 1;
        Status::Running
    }

    fn attack(&mut self) {
        self.doing = "attacks";
        self.enemy_hp = self.enemy_hp.saturating_sub(1);
    }

    fn look_around(&mut self) {
        self.doing = "looks around";
    }
}

/// Without derives: quick to write.
pub fn inline_brain() -> impl Behavior<Npc> {
    selector((
        sequence((condition(Npc::sees_enemy), action(Npc::move_to_enemy), action(Npc::attack))),
        action(Npc::look_around),
    ))
}

/// With derives: a type that can be a field or a component, whose nodes have names in a trace.
pub type Brain = Selector<Choices>;

#[derive(Children, Default)]
pub struct Choices {
    engage: Sequence<Engage>,
    idle: LookAround,
}

#[derive(Children, Default)]
struct Engage {
    see: EnemyVisible,
    close_in: MoveToEnemy,
    hit: Attack,
}

#[derive(Behavior, Default)]
#[behavior(context = Npc, condition = Npc::sees_enemy)]
struct EnemyVisible;

#[derive(Behavior, Default)]
#[behavior(context = Npc, tick = Npc::move_to_enemy)]
struct MoveToEnemy;

#[derive(Behavior, Default)]
#[behavior(context = Npc, tick = Npc::attack)]
struct Attack;

#[derive(Behavior, Default)]
#[behavior(context = Npc, tick = Npc::look_around)]
struct LookAround;
