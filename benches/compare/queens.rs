//! The first way to place N queens: heavy backtracking under the first branch. Unit: the search.

use gumption::htn::{Plan, PlanError};
use gumption::prelude::*;

use crate::inputs::fold;
use crate::race::Race;

/// The squares of the next row that are attacked down a column or either diagonal.
#[derive(WorldState, Clone, Copy)]
struct Board {
    columns: u32,
    left: u32,
    right: u32,
    #[state(constant)]
    size: u32,
}

impl Board {
    fn is_free(&self, column: u32) -> bool {
        (self.columns | self.left | self.right) >> column & 1 == 0
    }

    fn with_queen(self, column: u32) -> Self {
        let bit = 1 << column;
        let (left, right) = ((self.left | bit) << 1, (self.right | bit) >> 1);
        Self { columns: self.columns | bit, left, right, ..self }
    }
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Board)]
enum Act {
    #[operator(effect = |s| *s = s.with_queen(column))]
    Put { column: u32 },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(done, when = |s| row == s.size, then = [])]
    #[method(
        try_column,
        each = |s| (0..s.size).filter(|&column| s.is_free(column)),
        then = |_, column| [Put { column }, Place { row: row + 1 }],
    )]
    Place { row: u32 },
}

fn by_hand(board: Board, row: u32, plan: &mut Vec<Act>) -> bool {
    if row == board.size {
        return true;
    }
    for column in 0..board.size {
        if board.is_free(column) {
            plan.push(Act::Put { column });
            if by_hand(board.with_queen(column), row + 1, plan) {
                return true;
            }
            plan.pop();
        }
    }
    false
}

fn checksum(steps: &[Act]) -> u64 {
    steps.iter().map(|&Act::Put { column }| u64::from(column) + 1).fold(0, fold)
}

fn checksum_of(plan: Result<&Plan<Goal>, PlanError>) -> u64 {
    match plan {
        Err(PlanError::NoPlan) => 0,
        plan => checksum(plan.expect("the search ends within its limits").steps()),
    }
}

pub fn run(size: usize, _seed: u64) {
    assert!(size <= 32, "a row is 32 bits");
    let board = Board { columns: 0, left: 0, right: 0, size: size as u32 };
    let (mut steps, mut planner, mut parallel) = (Vec::new(), Planner::new(), Planner::new());
    Race::new(1)
        .enter("hand-written", || {
            steps.clear();
            by_hand(board, 0, &mut steps);
            checksum(&steps)
        })
        .enter("gumption", || checksum_of(planner.plan(&board, Goal::Place { row: 0 })))
        .enter("gumption-parallel", || {
            checksum_of(parallel.par_plan(&board, Goal::Place { row: 0 }))
        })
        .run();
}
