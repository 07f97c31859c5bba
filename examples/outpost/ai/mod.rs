//! An agent's mind: a decider, whose choices start plan runners, whose steps start trees.

mod facts;
mod leaves;
mod plans;
mod trees;
mod wants;

use std::time::Duration;

pub use facts::Facts;
use gumption::prelude::*;
use gumption::utility::{Decider, Rethink};
use gumption::{Rng, Tracer};
pub use plans::Goal;
use serde::{Deserialize, Serialize};
use trees::Doing;
use wants::{Duty, Scheme};

use crate::world::{Body, Deed, Foe, Side};

/// Plans for one goal, and carries out each step as a tree.
type Pursuit = Runner<Goal, Doing>;

#[derive(Behavior, Clone, Debug, Serialize, Deserialize)]
pub enum Brain {
    Guard(Decider<Duty, Pursuit>),
    Intruder(Decider<Scheme, Pursuit>),
}

impl Brain {
    pub fn new(side: Side) -> Self {
        let rethink = Rethink::Every(Duration::from_millis(300));
        match side {
            Side::Guard => Self::Guard(Decider::new().rethink(rethink).bonus(0.1).doing()),
            Side::Intruder => Self::Intruder(Decider::new().rethink(rethink).bonus(0.05).doing()),
        }
    }
}

/// All that a brain can reach, borrowed for one turn.
#[derive(Context)]
pub struct Npc<'a> {
    #[context(state)]
    pub facts: &'a mut Facts,
    pub body: &'a mut Body,
    pub foe: Option<Foe>,
    pub deeds: &'a mut Vec<Deed>,
    #[context(clock)]
    pub now: Duration,
    #[context(rng)]
    pub rng: &'a mut Rng,
    #[context(lend)]
    pub planner: &'a mut Planner<Goal>,
    #[context(tracer)]
    pub tracer: Option<&'a mut dyn Tracer>,
}
