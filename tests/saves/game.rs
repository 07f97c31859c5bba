//! A game with all that a save must carry: a decider over a runner and a tree, with searches that
//! span ticks, failed steps, timers, cooldowns, random orders and tickets.

use std::time::Duration;

use gumption::bt::*;
use gumption::prelude::*;
use gumption::utility::Rethink;
use gumption::{HasRng, Notice, SimpleContext};
use serde::{Deserialize, Serialize};

pub const FRAME: Duration = Duration::from_millis(100);

#[derive(WorldState, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Smith {
    pub ingots: u8,
    pub forge_lit: bool,
    pub fatigue: f32,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = Smith)]
pub enum Act {
    #[operator(when = |s| s.forge_lit && s.ingots < 3, effect = |s| s.ingots += 1)]
    Smelt,
    #[operator(when = |s| s.ingots < 3, effect = |s| s.ingots += 1, timeout = 3 * FRAME)]
    Buy,
    #[operator(when = |s| s.ingots >= 3, expect = |s| s.ingots = 0)]
    Forge,
    Eat,
    Sleep,
}

#[derive(Task, Clone, Debug, Serialize, Deserialize)]
#[task(operators = Act)]
pub enum Goal {
    #[method(forge, then = [Forge])]
    #[method(smelt, during = |s| s.forge_lit, then = [Smelt, Sword])]
    #[method(buy, then = [Buy, Sword])]
    Sword,
}

#[derive(Reasoner, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reasoner(state = Smith, default = Work)]
pub enum Want {
    #[consider(SumOfChildren, |s| s.fatigue)]
    Rest,
    #[consider(FixedScore { score: 0.5 })]
    Work,
}

#[derive(Children, Clone, Debug, Serialize, Deserialize)]
pub struct Rest {
    #[child(init = selector(shuffled((
        cooldown(40 * FRAME, hand_off(Act::Eat)),
        cooldown(FRAME, hand_off(Act::Sleep)),
    ))))]
    refresh: Selector<Shuffled<Comforts>>,
    #[child(init = wait(2 * FRAME))]
    linger: Wait,
}

type Comforts = (Cooldown<HandOff<Act>>, Cooldown<HandOff<Act>>);

#[derive(Behavior, Clone, Debug, Serialize, Deserialize)]
pub enum Doing {
    Work(Runner<Goal, HandOff<Act>>),
    Rest(Repeat<Sequence<Rest>>),
}

impl From<Want> for Doing {
    fn from(want: Want) -> Self {
        match want {
            Want::Work => Self::Work(Runner::new(Goal::Sword).budget(6).doing()),
            Want::Rest => Self::Rest(repeat(2, Sequence::default())),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    pub brain: Decider<Want, Doing>,
    pub cx: SimpleContext<Smith, Planner<Goal>, Act>,
}

pub type Frame = (Status, Vec<Notice<Act>>);

impl Game {
    pub fn new(seed: u64) -> Self {
        let brain = Decider::new().rethink(Rethink::Every(3 * FRAME)).min_run(5 * FRAME);
        let cx = SimpleContext::new(Smith::default()).seeded(seed);
        let brain = brain.cooldown(Want::Rest, 20 * FRAME).doing();
        Self { brain, cx: cx.lending(Planner::new()).with_desk() }
    }

    pub fn frame(&mut self) -> Frame {
        let Self { brain, cx } = self;
        cx.advance(FRAME);
        cx.state.fatigue += 0.02 * cx.next_unit();
        cx.state.forge_lit ^= cx.next_unit() < 0.1;
        let status = brain.tick(cx);
        let notices = std::iter::from_fn(|| cx.desk.next_notice()).collect();
        let running = cx.desk.running().next().map(|(ticket, &act)| (ticket, act));
        if let Some((ticket, act)) = running.filter(|_| cx.next_unit() < 0.35) {
            let went_well = cx.next_unit() < 0.9;
            cx.desk.finish(ticket, went_well);
            match act {
                Act::Forge if went_well => cx.state.ingots = 0,
                Act::Eat | Act::Sleep => cx.state.fatigue *= 0.7,
                _ => {}
            }
        }
        (status, notices)
    }

    pub fn play(&mut self, frames: usize) -> Vec<Frame> {
        (0..frames).map(|_| self.frame()).collect()
    }

    pub fn after(seed: u64, frames: usize) -> Self {
        let mut game = Self::new(seed);
        game.play(frames);
        game
    }
}
