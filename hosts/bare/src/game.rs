//! A miner whose decider picks between a plan and a tree, in a world of random events.

use core::time::Duration;

use gumption::bt::{Sequence, Shuffled, Wait, sequence, shuffled, wait};
use gumption::prelude::*;
use gumption::{HandOff, HasRng, Save, SimpleContext, hand_off};
use serde::{Deserialize, Serialize};

#[derive(WorldState, Clone, Default, Serialize, Deserialize)]
struct Miner {
    fatigue: f32,
    has_pick: bool,
    ore: u8,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = Miner)]
enum Act {
    #[operator(effect = |s| s.has_pick = true)]
    FetchPick,
    #[operator(when = |s| s.has_pick, effect = |s| s.ore += 1)]
    Dig,
    #[operator(effect = |s| s.ore = 0)]
    Sell,
    Eat,
    Sleep,
}

#[derive(Task, Clone, Debug, Serialize, Deserialize)]
#[task(operators = Act)]
enum Goal {
    #[method(sell, when = |s| s.ore >= 3, then = [Sell])]
    #[method(dig, then = [Dig, Mine])]
    #[method(equip, when = |s| !s.has_pick, then = [FetchPick, Mine])]
    Mine,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reasoner(state = Miner, default = Work)]
enum Want {
    #[consider(SumOfChildren, |s| Response::logistic(8.0, 0.6).at(s.fatigue))]
    Rest,
    #[consider(FixedScore { score: 0.5 })]
    Work,
}

#[derive(Behavior, Serialize, Deserialize)]
enum Doing {
    Work(Runner<Goal, HandOff<Act>>),
    Rest(Sequence<(Sequence<Shuffled<Needs>>, Wait)>),
}

type Needs = (HandOff<Act>, HandOff<Act>);

impl From<Want> for Doing {
    fn from(want: Want) -> Self {
        match want {
            Want::Work => Self::Work(Runner::new(Goal::Mine).doing()),
            Want::Rest => Self::Rest(sequence((
                sequence(shuffled((hand_off(Act::Eat), hand_off(Act::Sleep)))),
                wait(Duration::from_millis(300)),
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    brain: Decider<Want, Doing>,
    cx: SimpleContext<Miner, Planner<Goal>, Act>,
}

impl Game {
    pub fn new(seed: u32) -> Self {
        let cx = SimpleContext::new(Miner::default()).seeded(seed.into());
        let brain = Decider::new().bonus(0.2).doing();
        Self { brain, cx: cx.lending(Planner::new()).with_desk() }
    }

    /// Plays one frame. Gives the action under way, counting from 1, or 0 for none.
    pub fn frame(&mut self) -> u32 {
        let Self { brain, cx } = self;
        cx.advance(Duration::from_millis(100));
        cx.state.fatigue += 0.03 * cx.next_unit();
        cx.state.has_pick &= cx.next_unit() > 0.05;
        brain.tick(cx);
        let Some((ticket, &act)) = cx.desk.running().next() else { return 0 };
        if cx.next_unit() < 0.4 {
            cx.desk.finish(ticket, Outcome::Success);
            cx.state.fatigue *= if act == Act::Sleep { 0.2 } else { 1.0 };
        }
        act as u32 + 1
    }

    /// Saves the game and goes on from the save. Gives a hash of the save's bytes.
    pub fn reload(&mut self) -> u32 {
        let save = Save::new(self, &()).expect("a game can be saved");
        *self = save.load(&()).expect("a new save loads");
        save.as_bytes()
            .iter()
            .fold(0, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    }
}
