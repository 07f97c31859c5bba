//! What agents can see of one another during a frame.

use std::time::Duration;

use super::agent::{Agent, Side};
use super::map::{CELLS, Cell};

const FRAME_TIME: Duration = Duration::from_millis(100);

/// The world as the last frame left it. Agents only read it, so they can all take turns at once.
#[derive(Debug)]
pub struct Scene {
    pub frame: u64,
    pub alarm: bool,
    /// For each side, and each cell, one of that side's enemies who stands there.
    foes: [[Option<u32>; CELLS]; 2],
}

/// An enemy in view.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub id: u32,
    pub cell: Cell,
}

impl Scene {
    pub fn new(frame: u64, alarm: bool, agents: &[Agent]) -> Self {
        let mut foes = [[None; CELLS]; 2];
        for agent in agents.iter().filter(|agent| agent.facts.health > 0) {
            foes[1 - agent.facts.side as usize][agent.body.cell.index()] = Some(agent.id);
        }
        Self { frame, alarm, foes }
    }

    pub fn now(&self) -> Duration {
        FRAME_TIME.saturating_mul(self.frame.try_into().unwrap_or(u32::MAX))
    }

    pub fn nearest_foe(&self, side: Side, from: Cell) -> Option<Foe> {
        let foes = &self.foes[side as usize];
        from.view().iter().find_map(|&cell| Some(Foe { id: foes[cell.index()]?, cell }))
    }
}
