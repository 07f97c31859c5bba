//! Crates to deliver: a large state of which each step changes little. Unit: a step.

use std::sync::Arc;

use gumption::prelude::*;

use crate::inputs::{fold, random};
use crate::race::Race;

const ON_TRUCK: u8 = 16;

#[derive(WorldState, Clone)]
struct Yard {
    truck: u8,
    crates: Vec<u8>,
    #[state(constant)]
    goals: Arc<[u8]>,
}

impl Yard {
    fn has(&self, item: u32) -> bool {
        (item as usize) < self.crates.len()
    }

    fn place(&self, item: u32) -> u8 {
        self.crates[item as usize]
    }

    fn goal(&self, item: u32) -> u8 {
        self.goals[item as usize]
    }
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Yard)]
enum Act {
    #[operator(effect = |s| s.truck = to)]
    Drive {
        to: u8,
    },
    #[operator(when = |s| s.place(item) == s.truck, effect = |s| s.crates[item as usize] = ON_TRUCK)]
    Pick {
        item: u32,
    },
    #[operator(when = |s| s.place(item) == ON_TRUCK, effect = |s| s.crates[item as usize] = s.truck)]
    Drop {
        item: u32,
    },
    Abandon {
        item: u32,
    },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(done, when = |s| !s.has(item), then = [])]
    #[method(there, when = |s| s.has(item) && s.place(item) == s.goal(item), then = [
        Deliver { item: item + 1 },
    ])]
    #[method(carry, when = |s| s.has(item), then = |s| [
        Drive { to: s.place(item) },
        Pick { item },
        Drive { to: s.goal(item) },
        Drop { item },
        Deliver { item: item + 1 },
    ])]
    #[method(abandon, when = |s| s.has(item), then = [Abandon { item }, Deliver { item: item + 1 }])]
    Deliver { item: u32 },
}

/// Knows that nothing fails, so it keeps no choices.
fn by_hand(yard: &mut Yard, plan: &mut Vec<Act>) {
    for item in 0..yard.crates.len() as u32 {
        let (place, goal) = (yard.place(item), yard.goal(item));
        if place != goal {
            let to = |to| Act::Drive { to };
            for step in [to(place), Act::Pick { item }, to(goal), Act::Drop { item }] {
                assert!(step.when(yard));
                step.effect(yard);
                plan.push(step);
            }
        }
    }
}

fn checksum(steps: &[Act]) -> u64 {
    let number = |step: &Act| match *step {
        Act::Drive { to } => u64::from(to) * 4,
        Act::Pick { item } => u64::from(item) * 4 + 1,
        Act::Drop { item } => u64::from(item) * 4 + 2,
        Act::Abandon { item } => u64::from(item) * 4 + 3,
    };
    steps.iter().map(number).fold(0, fold)
}

pub fn run(size: usize, seed: u64) {
    let nibbles = |shift: u32| random(seed).take(size).map(move |r| (r >> shift & 15) as u8);
    let start = Yard { truck: 0, crates: nibbles(0).collect(), goals: nibbles(4).collect() };
    let units = 4 * start.crates.iter().zip(&*start.goals).filter(|(at, goal)| at != goal).count();
    let (mut yard, mut steps, mut planner) = (start.clone(), Vec::new(), Planner::new());
    Race::new(units)
        .enter("hand-written", || {
            yard.assign(&start);
            steps.clear();
            by_hand(&mut yard, &mut steps);
            checksum(&steps)
        })
        .enter("gumption", || {
            checksum(planner.plan(&start, Goal::Deliver { item: 0 }).expect("a plan").steps())
        })
        .run();
}
