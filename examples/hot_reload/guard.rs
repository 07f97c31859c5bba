//! A guard whose mind is a script.

use std::time::Duration;

use gumption::Rng;
use gumption::prelude::*;
use gumption::utility::{HasScript, Script};

/// Each field is an input of the script.
#[derive(WorldState, Clone, Debug)]
pub struct Guard {
    pub stamina: f32,
    pub enemy_near: bool,
}

/// The script's actions. The script is compiled in too, so a shipped game can use `Decider<Act>`
/// and leave the file behind.
#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Guard, script = "hot_reload/guard.uai")]
pub enum Act {
    Chase,
    Rest,
    Patrol,
}

/// What a guard borrows for one frame.
#[derive(Context)]
pub struct Frame<'a> {
    #[context(state)]
    pub guard: &'a mut Guard,
    #[context(clock)]
    pub now: Duration,
    #[context(rng)]
    pub rng: &'a mut Rng,
    pub script: &'a Script<Guard, Act>,
}

impl HasScript<Act> for Frame<'_> {
    fn script(&self) -> &Script<Guard, Act> {
        self.script
    }
}

impl Behavior<Frame<'_>> for Act {
    fn tick(&mut self, frame: &mut Frame<'_>) -> Status {
        let change = match self {
            Act::Chase => -0.08,
            Act::Rest => 0.1,
            Act::Patrol => -0.02,
        };
        frame.guard.stamina = (frame.guard.stamina + change).clamp(0.0, 1.0);
        Status::Running
    }
}
