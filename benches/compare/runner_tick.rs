//! Runners whose state stays as it is, for 100 frames. Unit: one agent's tick.
//!
//! `hand-written` compares the state with the last one seen, and ticks the action directly.

use std::time::Duration;

use gumption::prelude::*;

use crate::guard_plan::{Act, Goal};
use crate::inputs::{Guard, fold, guards};
use crate::race::Race;

const FRAMES: usize = 100;

#[derive(Context)]
struct Npc<'a> {
    #[context(state)]
    guard: &'a mut Guard,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: &'a mut Planner<Goal>,
    checksum: &'a mut u64,
}

impl Behavior<Npc<'_>> for Act {
    fn tick(&mut self, npc: &mut Npc<'_>) -> Status {
        *npc.checksum = fold(*npc.checksum, *self as u64);
        Status::Running
    }
}

struct Direct {
    seen: Guard,
    action: Act,
}

impl Behavior<Npc<'_>> for Direct {
    fn tick(&mut self, npc: &mut Npc<'_>) -> Status {
        if self.seen.same(npc.guard) { self.action.tick(npc) } else { Status::Failure }
    }
}

fn frames<B>(mut guards: Vec<Guard>, brain: impl Fn(&Guard) -> B) -> impl FnMut() -> u64
where
    B: for<'a> Behavior<Npc<'a>>,
{
    let (mut brains, mut planner): (Vec<_>, _) =
        (guards.iter().map(brain).collect(), Planner::new());
    move || {
        let mut checksum = 0;
        for _ in 0..FRAMES {
            for (guard, brain) in guards.iter_mut().zip(&mut brains) {
                let (now, planner, checksum) = (Duration::ZERO, &mut planner, &mut checksum);
                brain.tick(&mut Npc { guard, now, planner, checksum });
            }
        }
        checksum
    }
}

pub fn run(size: usize, seed: u64) {
    let direct = |&seen: &Guard| {
        let action = Planner::new().plan(&seen, Goal::Root).expect("a plan").steps()[0];
        Direct { seen, action }
    };
    Race::new(size * FRAMES)
        .enter("hand-written", frames(guards(size, seed), direct))
        .enter("gumption", frames(guards(size, seed), |_| Runner::new(Goal::Root)))
        .run();
}
