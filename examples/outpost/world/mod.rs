//! The game. The whole of it is one plain value: clone it to roll back, serialise it to save.

mod agent;
mod map;
mod scene;

use std::fmt;

use agent::Agent;
pub use agent::{Body, Deed, Side};
use gumption::prelude::*;
use gumption::{HasRng, Rng, Tracer};
pub use map::{Cell, Place};
use rayon::prelude::*;
pub use scene::Foe;
use scene::Scene;
use serde::{Deserialize, Serialize};

/// How many frames an alarm rings for.
const ALARM_FRAMES: u64 = 80;
/// Fewer agents than this are not worth handing to another thread.
const AGENTS_PER_JOB: usize = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    frame: u64,
    alarm_until: u64,
    agents: Vec<Agent>,
    pub tally: Tally,
}

/// What has happened so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub thefts: u64,
    pub alarms: u64,
    pub guards_down: u64,
    pub intruders_down: u64,
}

impl World {
    pub fn new(agents: u32, seed: u64) -> Self {
        let mut seeds = Rng::new(seed);
        let agents = (0..agents).map(|id| {
            let side = if id % 3 == 2 { Side::Intruder } else { Side::Guard };
            Agent::new(id, side, Rng::new(seeds.next_u64()))
        });
        Self { frame: 0, alarm_until: 0, agents: agents.collect(), tally: Tally::default() }
    }

    /// Runs a frame on the current rayon pool. The number of threads changes nothing.
    pub fn step(&mut self) {
        let scene = self.scene();
        let agents = self.agents.par_iter_mut().with_min_len(AGENTS_PER_JOB);
        agents.for_each_init(Planner::new, |planner, agent| agent.take_turn(&scene, planner, None));
        self.settle();
    }

    /// Runs the same frame on this thread, so that one tracer hears the agents in turn.
    pub fn step_traced(&mut self, tracer: &mut dyn Tracer) {
        let (scene, mut planner) = (self.scene(), Planner::new());
        for agent in &mut self.agents {
            agent.take_turn(&scene, &mut planner, Some(&mut *tracer));
        }
        self.settle();
    }

    /// FNV-1a over a save, so it covers every brain as well as every body.
    pub fn checksum(&self) -> u64 {
        let save = serde_json::to_vec(self).expect("a world has only plain data");
        let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        save.iter().fold(0xcbf2_9ce4_8422_2325, mix)
    }

    fn scene(&self) -> Scene {
        Scene::new(self.frame, self.frame < self.alarm_until, &self.agents)
    }

    /// Applies what the agents did to one another, always in the same order.
    fn settle(&mut self) {
        for doer in 0..self.agents.len() {
            while let Some(deed) = self.agents[doer].deeds.pop() {
                self.apply(deed);
            }
        }
        self.frame += 1;
    }

    fn apply(&mut self, deed: Deed) {
        match deed {
            Deed::Hurt { victim, damage } => {
                let facts = &mut self.agents[victim as usize].facts;
                let falls = u64::from((1..=damage).contains(&facts.health));
                facts.health = facts.health.saturating_sub(damage);
                match facts.side {
                    Side::Guard => self.tally.guards_down += falls,
                    Side::Intruder => self.tally.intruders_down += falls,
                }
            }
            Deed::RaiseAlarm => {
                self.tally.alarms += u64::from(self.frame >= self.alarm_until);
                self.alarm_until = self.frame + ALARM_FRAMES;
            }
            Deed::Steal => self.tally.thefts += 1,
        }
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let guards = self.agents.iter().filter(|agent| agent.facts.side == Side::Guard).count();
        let intruders = self.agents.len() - guards;
        let Tally { thefts, alarms, guards_down, intruders_down } = self.tally;
        writeln!(f, "{guards} guards and {intruders} intruders, after {} frames", self.frame)?;
        writeln!(f, "thefts: {thefts}, alarms: {alarms}")?;
        write!(f, "guards down: {guards_down}, intruders down: {intruders_down}")
    }
}
