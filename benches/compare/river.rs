//! The fewest crossings for the river example's domain. The seed is the seats. Unit: the search.

#[path = "../../examples/river/domain.rs"]
mod domain;

use domain::{Goal, River};
use gumption::htn::{PlanError, Planner};

use crate::dijkstra::Dijkstra;
use crate::race::Race;

pub fn run(size: usize, seed: u64) {
    assert!(size <= 30_000 && seed <= 30_000, "the example takes up to 30,000 pairs");
    let (pairs, seats) = (size as i32, seed as i32);
    let is_safe = |m: i32, c: i32| m == 0 || m >= c;
    let loads = (0..=seats).flat_map(|m| (0..=seats - m).map(move |c| (m, c)));
    let loads: Vec<_> = loads.filter(|&(m, c)| m + c > 0 && is_safe(m, c)).collect();
    let is_allowed = |&(m, c, _): &(i32, i32, i32)| {
        let is_whole = (0..=pairs).contains(&m) && (0..=pairs).contains(&c);
        is_whole && is_safe(m, c) && is_safe(pairs - m, pairs - c)
    };
    let (mut dijkstra, mut planner) = (Dijkstra::new(), Planner::new());
    Race::new(1)
        .enter("hand-written", || {
            let edges = |(m, c, way): (i32, i32, i32)| {
                let moved = loads.iter().map(move |(dm, dc)| (m + way * dm, c + way * dc, -way));
                moved.filter(is_allowed).map(|next| (next, 1))
            };
            let found = dijkstra.search((pairs, pairs, -1), |node| node == (0, 0, 1), edges);
            found.map_or(0, |(crossings, _)| crossings.into())
        })
        .enter("gumption", || {
            match planner.cheapest(&River::new(size as u16, seed as u16), Goal::Cross) {
                Err(PlanError::NoPlan) => 0,
                plan => plan.expect("the search ends within its limits").cost() as u64,
            }
        })
        .run();
}
