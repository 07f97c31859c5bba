//! The blocks world: one hand restacks towers of blocks, moving each at most twice.

use std::sync::Arc;

use gumption::prelude::*;
use gumption::{HasRng, Rng};

pub type Block = u16;

/// What each block rests on. `None` is the table.
pub type Layout = Vec<Option<Block>>;

#[derive(WorldState, Clone, Debug)]
pub struct Blocks {
    pub below: Layout,
    is_clear: Vec<bool>,
    /// Whether the block and all under it are where they belong.
    is_settled: Vec<bool>,
    held: Option<Block>,
    #[state(constant)]
    pub goal: Arc<Layout>,
}

impl Blocks {
    pub fn new(below: Layout, goal: Layout) -> Self {
        let mut is_clear = vec![true; below.len()];
        below.iter().flatten().for_each(|&block| is_clear[usize::from(block)] = false);
        let is_settled = |block| {
            let mut tower =
                std::iter::successors(Some(block), |&at: &usize| below[at].map(usize::from));
            tower.all(|at| below[at] == goal[at])
        };
        let is_settled = (0..below.len()).map(is_settled).collect();
        Self { below, is_clear, is_settled, held: None, goal: Arc::new(goal) }
    }

    /// Random towers, to be made into other random towers.
    pub fn random(count: Block, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut towers = || {
            let mut order: Vec<_> = (0..count).collect();
            order.sort_by_cached_key(|_| rng.next_u64());
            let mut layout = vec![None; order.len()];
            for pair in order.windows(2).filter(|_| rng.next_in(0..8) > 0) {
                layout[usize::from(pair[1])] = Some(pair[0]);
            }
            layout
        };
        Self::new(towers(), towers())
    }

    fn goal_of(&self, block: Block) -> Option<Block> {
        self.goal[usize::from(block)]
    }

    fn has_room(&self, on: Option<Block>) -> bool {
        on.is_none_or(|on| self.is_clear[usize::from(on)])
    }

    fn is_final(&self, on: Option<Block>) -> bool {
        on.is_none_or(|on| self.is_settled[usize::from(on)])
    }

    /// The blocks that can be picked up, and have to be.
    fn loose(&self) -> impl Iterator<Item = Block> {
        let blocks = (0..).zip(self.is_clear.iter().zip(&self.is_settled));
        blocks.filter(|(_, (clear, settled))| **clear && !**settled).map(|(block, _)| block)
    }

    /// A block that can go straight to where it belongs, and where that is.
    pub fn ready(&self) -> Option<(Block, Option<Block>)> {
        let mut moves = self.loose().map(|block| (block, self.goal_of(block)));
        moves.find(|&(_, on)| self.has_room(on) && self.is_final(on))
    }

    /// A block that is in the way.
    pub fn obstacle(&self) -> Option<Block> {
        self.loose().find(|&block| self.below[usize::from(block)].is_some())
    }

    fn lift(&mut self, block: Block) {
        if let Some(below) = self.below[usize::from(block)].take() {
            self.is_clear[usize::from(below)] = true;
        }
        self.held = Some(block);
    }

    fn lay(&mut self, block: Block, on: Option<Block>) {
        if let Some(on) = on {
            self.is_clear[usize::from(on)] = false;
        }
        self.below[usize::from(block)] = on;
        self.is_settled[usize::from(block)] = self.goal_of(block) == on && self.is_final(on);
        self.held = None;
    }
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Blocks)]
pub enum Act {
    #[operator(when = |s| s.held.is_none() && s.has_room(Some(block)), effect = |s| s.lift(block))]
    Lift { block: Block },
    #[operator(when = |s| s.held == Some(block) && s.has_room(on), effect = |s| s.lay(block, on))]
    Lay { block: Block, on: Option<Block> },
}

#[derive(Task, Clone, Copy, Debug, PartialEq)]
#[task(operators = Act)]
pub enum Goal {
    #[method(build, each = Blocks::ready, then = |_, (block, on)| [Move { block, on }, Restack])]
    #[method(make_room, each = Blocks::obstacle, then = |_, block| [Move { block, on: None }, Restack])]
    #[method(done, when = |s| s.below == *s.goal, then = [])]
    Restack,

    #[method(by_hand, then = [Lift { block }, Lay { block, on }])]
    Move { block: Block, on: Option<Block> },
}
