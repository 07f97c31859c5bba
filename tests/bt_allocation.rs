//! Making and ticking a tree allocates nothing. It has no harness, whose threads would be counted.

use std::alloc::System;
use std::time::Duration;

use gumption::SimpleContext;
use gumption::bt::*;
use gumption::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let second = Duration::from_secs(1);
    let mut cx = SimpleContext::new(0_u32);
    let region = Region::new(ALLOCATOR);
    let count = action(|cx: &mut SimpleContext<u32>| cx.state += 1);
    let mut tree = repeat_forever(parallel((
        sequence(shuffled((wait(second), count))),
        selector(weighted([1.0, 2.0], (fail(), timeout(second, run_forever()))).unwrap()),
        priority((otherwise(named("rest", cooldown(second, succeed()))),)),
    )));
    for _ in 0..1000 {
        tree.tick(&mut cx);
        cx.advance(second / 2);
    }
    assert_eq!(region.change().allocations, 0);
    assert!(cx.state > 100);
}
