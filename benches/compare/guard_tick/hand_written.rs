//! The tree as a state machine.

use super::Npc;
use crate::inputs::{Guard, fold};

/// The running action, and how many ticks it has left.
#[derive(Default)]
pub struct Machine {
    action: u8,
    left: u8,
}

impl Machine {
    #[inline]
    pub fn tick(&mut self, npc: &mut Npc<'_>) {
        if self.left == 0 {
            (self.action, self.left) = decide(npc.facts);
        }
        loop {
            npc.sum = fold(npc.sum, self.action.into());
            self.left -= 1;
            if self.left > 0 {
                return;
            }
            (self.action, self.left) = match self.action {
                1 => (2, 3),
                4 => fight(npc.facts),
                5 => (6, 1),
                9 => (10, 2),
                _ => return,
            };
        }
    }
}

#[inline]
fn decide(s: &Guard) -> (u8, u8) {
    match s {
        Guard { health: ..30, medkits: 0, .. } => (3, 4),
        Guard { health: ..30, in_cover: true, .. } => (2, 3),
        Guard { health: ..30, .. } => (1, 2),
        Guard { enemy_visible: true, alarm: true, .. } => fight(s),
        Guard { enemy_visible: true, .. } => (4, 1),
        Guard { noise: true, .. } => (9, 4),
        Guard { tired: true, .. } => (11, 3),
        _ => (12, 2),
    }
}

#[inline]
fn fight(s: &Guard) -> (u8, u8) {
    match s {
        Guard { enemy_near: false, ammo: 1.., .. } => (5, 2),
        Guard { enemy_near: true, tired: false, .. } => (7, 1),
        _ => (8, 3),
    }
}
