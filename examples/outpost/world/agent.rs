//! One guard or intruder, and its turn in a frame.

use gumption::prelude::*;
use gumption::trace::Watch;
use gumption::{Rng, Tracer};
use serde::{Deserialize, Serialize};

use super::Scene;
use super::map::{Cell, Place};
use crate::ai::{Brain, Facts, Goal, Npc};

#[derive(WorldState, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Guard,
    Intruder,
}

impl Side {
    pub fn home(self) -> Place {
        match self {
            Self::Guard => Place::Barracks,
            Self::Intruder => Place::Camp,
        }
    }
}

/// What plans need not know. Keeping it out of the [`Facts`] saves checking a plan at each stride.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub cell: Cell,
    /// Where the current walk leads.
    pub destination: Cell,
    /// How far it is, in hundredths, towards the next cell.
    pub stride: u8,
}

/// Something that an agent does to others. The world applies it once all have had their turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Deed {
    Hurt { victim: u32, damage: u8 },
    RaiseAlarm,
    Steal,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agent {
    pub id: u32,
    pub facts: Facts,
    pub body: Body,
    pub deeds: Vec<Deed>,
    brain: Brain,
    /// Its own, so that the order in which agents take their turns changes nothing.
    rng: Rng,
    #[serde(skip)]
    watch: Watch<Facts>,
}

impl Agent {
    pub fn new(id: u32, side: Side, mut rng: Rng) -> Self {
        let (facts, body) = spawn(side, &mut rng);
        Self { id, facts, body, deeds: vec![], brain: Brain::new(side), rng, watch: Watch::new() }
    }

    pub fn take_turn<'a>(
        &'a mut self,
        scene: &'a Scene,
        planner: &'a mut Planner<Goal>,
        tracer: Option<&'a mut dyn Tracer>,
    ) {
        let Self { id, facts, body, deeds, brain, rng, watch } = self;
        let (side, foe) = (facts.side, scene.nearest_foe(facts.side, body.cell));
        facts.sense(body.cell, foe, scene.alarm);

        let name = format_args!("{side:?} {id}");
        let mut npc = Npc { facts, body, foe, deeds, now: scene.now(), rng, planner, tracer };
        if npc.facts.health > 0 {
            npc.enter_frame(scene.frame, name).tick(brain);
        } else {
            npc.enter_frame(scene.frame, name).halt(brain);
            (*npc.facts, *npc.body) = spawn(side, npc.rng);
        }
        watch.report(&mut npc);
    }
}

/// A fresh start, at home.
fn spawn(side: Side, rng: &mut Rng) -> (Facts, Body) {
    let cell = side.home().cell();
    (Facts::new(side, rng), Body { cell, destination: cell, stride: 0 })
}
