//! Carries out the river plan in a world that does not keep to it: `cargo run --example ferryman`.
//!
//! One crossing runs aground and times out, so the runner fails and starts again. Later a passenger
//! wanders back over a ford, so it replans.

#[path = "river/domain.rs"]
mod domain;

use std::time::Duration;

use domain::{Act, Goal, Party, River};
use gumption::prelude::*;

const FRAME: Duration = Duration::from_secs(1);
/// A crossing that is under way at this time gets stuck.
const LOW_TIDE: Duration = Duration::from_secs(85);
const PASSENGER_GETS_BORED: Duration = Duration::from_secs(240);

#[derive(Context)]
struct Ferry {
    #[context(state)]
    river: River,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: Planner<Goal>,
}

impl Ferry {
    fn say(&self, news: impl std::fmt::Display) {
        println!("{:4}s  {}  {news}", self.now.as_secs(), self.river);
    }
}

/// A step of the plan, while it takes its time.
struct Chore {
    step: Act,
    time_left: Duration,
    is_aground: bool,
}

impl Start<Act, Ferry> for Chore {
    fn start(step: Act, ferry: &mut Ferry) -> Self {
        ferry.say(step);
        let seconds = if step == Act::Move { 20 } else { 3 };
        Self { step, time_left: Duration::from_secs(seconds), is_aground: false }
    }
}

impl Behavior<Ferry> for Chore {
    fn tick(&mut self, ferry: &mut Ferry) -> Status {
        if self.step == Act::Move && ferry.now == LOW_TIDE {
            ferry.say("! the boat runs aground");
            self.is_aground = true;
        }
        if self.is_aground {
            return Status::Running;
        }
        self.time_left = self.time_left.saturating_sub(FRAME);
        if self.time_left.is_zero() { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, ferry: &mut Ferry) {
        ferry.say(format_args!("! {} is called off", self.step));
    }
}

/// A cannibal walks from the far bank to the near one, if that eats nobody.
fn wander_off(river: &mut River) -> bool {
    let cannibal = Party { missionaries: 0, cannibals: 1 };
    let near = river.near.with(cannibal);
    let Some(far) = river.far.without(cannibal).filter(|_| near.is_safe()) else { return false };
    (river.near, river.far) = (near, far);
    true
}

fn main() {
    let mut ferry = Ferry { river: River::new(3, 2), now: Duration::ZERO, planner: Planner::new() };
    let mut ferryman = Runner::new(Goal::Cross).doing::<Chore>();
    let mut has_wandered = false;
    loop {
        if !has_wandered && ferry.now >= PASSENGER_GETS_BORED && wander_off(&mut ferry.river) {
            ferry.say("! a cannibal wanders back over the ford");
            has_wandered = true;
        }
        match (ferryman.tick(&mut ferry), ferryman.last_ending()) {
            (Status::Success, _) => break,
            (Status::Failure, Some(why)) => ferry.say(format_args!("! {why}; starting again")),
            _ => {}
        }
        ferry.now += FRAME;
    }
    ferry.say("everyone is across");
}
