//! The cheapest round trip through some towns, with no heuristic. Unit: the search.

use std::sync::Arc;

use gumption::prelude::*;

use crate::dijkstra::Dijkstra;
use crate::inputs::random;
use crate::race::Race;

struct Map(Vec<(u8, u8)>);

impl Map {
    fn distance(&self, from: u8, to: u8) -> u32 {
        let (from, to) = (self.0[usize::from(from)], self.0[usize::from(to)]);
        u32::from(from.0.abs_diff(to.0)) + u32::from(from.1.abs_diff(to.1))
    }

    fn unseen(&self, seen: u32) -> impl Iterator<Item = u8> + use<> {
        (0..self.0.len() as u8).filter(move |town| seen >> town & 1 == 0)
    }

    fn is_all(&self, seen: u32) -> bool {
        seen == (1 << self.0.len()) - 1
    }
}

#[derive(WorldState, Clone)]
struct Trip {
    here: u8,
    seen: u32,
    #[state(constant)]
    map: Arc<Map>,
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Trip)]
enum Act {
    #[operator(
        effect = |s| (s.here, s.seen) = (town, s.seen | 1 << town),
        cost = |s| s.map.distance(s.here, town),
    )]
    Go { town: u8 },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(home, when = |s| s.map.is_all(s.seen), then = [Go { town: 0 }])]
    #[method(onward, each = |s| s.map.unseen(s.seen), then = |_, town| [Go { town }, Roam])]
    Roam,
}

pub fn run(size: usize, seed: u64) {
    assert!((1..32).contains(&size), "the towns seen are 32 bits");
    let map = Arc::new(Map(random(seed).take(size).map(|r| (r as u8, (r >> 8) as u8)).collect()));
    let start = Trip { here: 0, seen: 1, map: Arc::clone(&map) };
    let (mut dijkstra, mut planner) = (Dijkstra::new(), Planner::new());
    let map = &*map;
    Race::new(1)
        .enter("hand-written", || {
            let is_home = |(seen, here)| map.is_all(seen) && here == 0;
            let edges = |(seen, here): (u32, u8)| {
                let towns = map.unseen(if map.is_all(seen) { !1 } else { seen });
                towns.map(move |town| ((seen | 1 << town, town), map.distance(here, town)))
            };
            dijkstra.search((1, 0), is_home, edges).map_or(0, |(cost, _)| cost.into())
        })
        .enter("gumption", || {
            let plan = planner.cheapest(&start, Goal::Roam).expect("every tour is possible");
            assert!(plan.is_proven_cheapest());
            plan.cost() as u64
        })
        .run();
}
