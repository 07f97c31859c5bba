//! The towers of Hanoi: deep recursion, a long plan, no backtracking. Unit: a step.

use gumption::prelude::*;

use crate::inputs::fold;
use crate::race::Race;

/// One bit for each disc on a peg. The smallest disc is bit 1.
#[derive(WorldState, Clone, Copy)]
struct Pegs([u32; 3]);

impl Pegs {
    fn can_move(&self, disc: u8, from: u8, to: u8) -> bool {
        let (bit, at_most) = (1 << disc, (2 << disc) - 1);
        self.0[usize::from(from)] & at_most == bit && self.0[usize::from(to)] & at_most == 0
    }

    fn move_disc(&mut self, disc: u8, from: u8, to: u8) {
        self.0[usize::from(from)] ^= 1 << disc;
        self.0[usize::from(to)] ^= 1 << disc;
    }
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Pegs)]
enum Act {
    #[operator(when = |s| s.can_move(disc, from, to), effect = |s| s.move_disc(disc, from, to))]
    Move { disc: u8, from: u8, to: u8 },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(nothing, when = discs == 0, then = [])]
    #[method(split, when = discs > 0, then = [
        Shift { discs: discs - 1, from, to: via, via: to },
        Move { disc: discs, from, to },
        Shift { discs: discs - 1, from: via, to, via: from },
    ])]
    Shift { discs: u8, from: u8, to: u8, via: u8 },
}

fn by_hand(pegs: &mut Pegs, plan: &mut Vec<Act>, disc: u8, from: u8, to: u8, via: u8) -> bool {
    if disc == 0 {
        return true;
    }
    if !by_hand(pegs, plan, disc - 1, from, via, to) || !pegs.can_move(disc, from, to) {
        return false;
    }
    pegs.move_disc(disc, from, to);
    plan.push(Act::Move { disc, from, to });
    by_hand(pegs, plan, disc - 1, via, to, from)
}

fn checksum(steps: &[Act]) -> u64 {
    let number = |&Act::Move { disc, from, to }: &Act| {
        u64::from(disc) * 9 + u64::from(from) * 3 + u64::from(to)
    };
    steps.iter().map(number).fold(0, fold)
}

pub fn run(size: usize, _seed: u64) {
    assert!(size <= 22, "more than 22 discs are past the default limits");
    let (discs, start) = (size as u8, Pegs([(2 << size) - 2, 0, 0]));
    let (mut steps, mut planner) = (Vec::new(), Planner::new());
    Race::new((1 << size) - 1)
        .enter("hand-written", || {
            steps.clear();
            assert!(by_hand(&mut { start }, &mut steps, discs, 0, 2, 1));
            checksum(&steps)
        })
        .enter("gumption", || {
            let goal = Goal::Shift { discs, from: 0, to: 2, via: 1 };
            checksum(planner.plan(&start, goal).expect("the towers can be moved").steps())
        })
        .run();
}
