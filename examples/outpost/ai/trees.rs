//! Behaviour trees: how each step is carried out, frame by frame.

use std::time::Duration;

use gumption::bt::{
    Guard, Otherwise, Priority, Retry, Sequence, Timeout, Wait, retry, timeout, wait,
};
use gumption::prelude::*;
use serde::{Deserialize, Serialize};

use super::Npc;
use super::leaves::{Alarmed, Chase, Deliver, Detonate, Fire, Hit, Run, SeesFoe, TurnLock, Walk};
use super::plans::Act;

/// The step that is under way.
#[derive(Behavior, Clone, Debug, Serialize, Deserialize)]
pub enum Doing {
    Travel(Priority<Travel>),
    Shoot(Sequence<Shoot>),
    Strike(Sequence<Strike>),
    PickLock(Retry<Sequence<PickLock>>),
    BlowSafe(Sequence<BlowSafe>),
    Stash(Deliver),
    /// A step that only takes time. The runner writes its effect.
    Busy(Wait),
}

impl Start<Act, Npc<'_>> for Doing {
    fn start(step: Act, npc: &mut Npc<'_>) -> Self {
        match step {
            Act::GoTo { to } => {
                npc.body.destination = to.cell();
                Self::Travel(Priority::default())
            }
            Act::Shoot => Self::Shoot(Sequence::default()),
            Act::Strike => Self::Strike(Sequence::default()),
            Act::PickLock => Self::PickLock(retry(3, Sequence::default())),
            Act::BlowSafe => Self::BlowSafe(Sequence::default()),
            Act::Stash => Self::Stash(Deliver),
            Act::Reload => Self::Busy(wait(millis(800))),
            Act::Bandage | Act::Restock => Self::Busy(wait(millis(1_500))),
            Act::LookAround | Act::Rest => Self::Busy(wait(millis(4_000))),
        }
    }
}

#[derive(Children, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Travel {
    hurry: Guard<Alarmed, Run>,
    stroll: Otherwise<Walk>,
}

#[derive(Children, Clone, Debug, Serialize, Deserialize)]
pub struct Shoot {
    see: SeesFoe,
    #[child(init = wait(millis(700)))]
    aim: Wait,
    fire: Fire,
}

#[derive(Children, Clone, Debug, Serialize, Deserialize)]
pub struct Strike {
    #[child(init = timeout(millis(3_000), Chase))]
    close_in: Timeout<Chase>,
    #[child(init = wait(millis(500)))]
    wind_up: Wait,
    hit: Hit,
}

#[derive(Children, Clone, Debug, Serialize, Deserialize)]
pub struct PickLock {
    #[child(init = wait(millis(900)))]
    feel_pins: Wait,
    turn: TurnLock,
}

#[derive(Children, Clone, Debug, Serialize, Deserialize)]
pub struct BlowSafe {
    #[child(init = wait(millis(1_200)))]
    set_charge: Wait,
    detonate: Detonate,
}

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}
