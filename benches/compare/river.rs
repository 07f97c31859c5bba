//! The fewest crossings for missionaries and cannibals. The seed is the seats. Unit: the search.
//!
//! `gumption` offers the same loads as the hand-written search: those that end safely.
//! `gumption-example` is the river example, which offers every party that fits in the boat and
//! leaves it to the operators to refuse.

#[path = "../../examples/river/domain.rs"]
mod example;

use gumption::htn::{PlanError, State};
use gumption::prelude::*;

use crate::dijkstra::Dijkstra;
use crate::race::Race;

struct Puzzle {
    pairs: i32,
    loads: Vec<(i32, i32)>,
}

fn is_safe(missionaries: i32, cannibals: i32) -> bool {
    missionaries == 0 || missionaries >= cannibals
}

impl Puzzle {
    fn new(pairs: i32, seats: i32) -> Self {
        let loads = (0..=seats).flat_map(|m| (0..=seats - m).map(move |c| (m, c)));
        Self { pairs, loads: loads.filter(|&(m, c)| m + c > 0 && is_safe(m, c)).collect() }
    }

    /// Who can be on the near bank after a crossing. `way` is -1 if the boat is leaving it.
    fn crossings(&self, (m, c, way): (i32, i32, i32)) -> impl Iterator<Item = (i32, i32)> {
        let moved = self.loads.iter().map(move |(dm, dc)| (m + way * dm, c + way * dc));
        moved.filter(|&(m, c)| {
            let is_whole = (0..=self.pairs).contains(&m) && (0..=self.pairs).contains(&c);
            is_whole && is_safe(m, c) && is_safe(self.pairs - m, self.pairs - c)
        })
    }
}

#[derive(WorldState, Clone, Copy)]
struct River {
    /// Who belongs to the near bank.
    near: (i32, i32),
    way: i32,
    is_loaded: bool,
    #[state(constant)]
    puzzle: &'static Puzzle,
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = River)]
enum Act {
    #[operator(when = |s| !s.is_loaded, effect = |s| s.is_loaded = true, cost = 0)]
    Load,
    #[operator(when = |s| s.is_loaded, effect = |s| (s.near, s.way) = (near, -s.way))]
    Move { near: (i32, i32) },
    #[operator(when = |s| s.is_loaded, effect = |s| s.is_loaded = false, cost = 0)]
    Unload,
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(everyone_across, when = |s| s.near == (0, 0) && s.way == 1, then = [])]
    #[method(
        another_trip,
        each = |s| s.puzzle.crossings((s.near.0, s.near.1, s.way)),
        then = |_, near| [Transport { near }, Cross],
    )]
    Cross,
    #[method(by_boat, then = [Load, Move { near }, Unload])]
    Transport { near: (i32, i32) },
}

fn fewest<T: Task>(start: State<T>, goal: T) -> impl FnMut() -> u64 {
    let mut planner = Planner::new();
    move || match planner.cheapest(&start, goal.clone()) {
        Err(PlanError::NoPlan) => 0,
        plan => plan.expect("the search ends within its limits").cost() as u64,
    }
}

pub fn run(size: usize, seed: u64) {
    assert!((1..=30_000).contains(&size) && seed <= 1_000, "up to 30,000 pairs and 1,000 seats");
    let pairs = size as i32;
    let puzzle = &*Box::leak(Box::new(Puzzle::new(pairs, seed as i32)));
    let start = River { near: (pairs, pairs), way: -1, is_loaded: false, puzzle };
    let mut dijkstra = Dijkstra::new();
    Race::new(1)
        .enter("hand-written", || {
            let edges = |node: (i32, i32, i32)| {
                puzzle.crossings(node).map(move |(m, c)| ((m, c, -node.2), 1))
            };
            let found = dijkstra.search((pairs, pairs, -1), |node| node == (0, 0, 1), edges);
            found.map_or(0, |(crossings, _)| crossings.into())
        })
        .enter("gumption", fewest(start, Goal::Cross))
        .enter(
            "gumption-example",
            fewest(example::River::new(size as u16, seed as u16), example::Goal::Cross),
        )
        .run();
}
