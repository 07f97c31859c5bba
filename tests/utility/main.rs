//! Utility AI.

mod compiled;
mod curves;
mod decider;
mod derive;
mod loaded;
mod nesting;
mod rig;
mod scoring;
#[path = "../../examples/villager/village.rs"]
mod village;
mod villager;

use gumption::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(WorldState, Clone, Debug, Default)]
#[state(computed(appetite = |cat| cat.hunger * 2.0))]
struct Cat {
    hunger: f32,
    fun: f32,
    toys: u8,
    awake: bool,
}

fn cat(hunger: f32, fun: f32) -> Cat {
    Cat { hunger, fun, ..Cat::default() }
}

/// Scored by `hunger` and `fun`, against a default of 0.25.
#[derive(Reasoner, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reasoner(state = Cat, default = Nap)]
enum Want {
    #[consider(SumOfChildren, |cat| cat.hunger)]
    Eat,
    #[consider(SumOfChildren, |cat| cat.fun)]
    Play,
    #[consider(FixedScore { score: 0.25 })]
    Nap,
}
