//! The trees' leaves, where the AI touches the game.

use gumption::HasRng;
use gumption::prelude::*;
use serde::{Deserialize, Serialize};

use super::Npc;
use crate::world::{Cell, Deed};

/// Hundredths of a cell a frame.
const WALKING: u8 = 35;
const RUNNING: u8 = 60;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.sees_foe)]
pub struct SeesFoe;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(condition = |npc: &Npc<'_>| npc.facts.alarm)]
pub struct Alarmed;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.travel(WALKING))]
pub struct Walk;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.travel(RUNNING))]
pub struct Run;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.chase())]
pub struct Chase;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.fire())]
pub struct Fire;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.hit())]
pub struct Hit;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.next_unit() < 0.2)]
pub struct TurnLock;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.deeds.push(Deed::RaiseAlarm))]
pub struct Detonate;

#[derive(Behavior, Clone, Debug, Default, Serialize, Deserialize)]
#[behavior(tick = |npc: &mut Npc<'_>| npc.deeds.push(Deed::Steal))]
pub struct Deliver;

impl Npc<'_> {
    fn travel(&mut self, speed: u8) -> Status {
        // Arrival waits for the senses, so that the facts show what the plan expected.
        if self.body.cell == self.body.destination {
            return Status::Success;
        }
        self.move_towards(self.body.destination, speed)
    }

    fn chase(&mut self) -> Status {
        match self.foe {
            None => Status::Failure,
            Some(_) if self.facts.foe_in_reach => Status::Success,
            Some(foe) => self.move_towards(foe.cell, RUNNING),
        }
    }

    fn move_towards(&mut self, goal: Cell, speed: u8) -> Status {
        self.body.stride += speed;
        if let Some(rest) = self.body.stride.checked_sub(100) {
            (self.body.cell, self.body.stride) = (self.body.cell.towards(goal), rest);
        }
        Status::Running
    }

    /// A shot that misses is still a shot. It fails only with nobody to shoot at.
    fn fire(&mut self) -> bool {
        let Some(foe) = self.foe else { return false };
        if self.next_unit() < 0.5 {
            self.deeds.push(Deed::Hurt { victim: foe.id, damage: 20 });
        }
        true
    }

    fn hit(&mut self) -> bool {
        let Some(foe) = self.foe.filter(|_| self.facts.foe_in_reach) else { return false };
        self.deeds.push(Deed::Hurt { victim: foe.id, damage: 15 });
        true
    }
}
