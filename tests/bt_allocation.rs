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
    compiled();
    loaded_once_warm();
}

#[derive(serde::Deserialize, Clone, Debug)]
struct Count;

impl<L> Behavior<SimpleContext<u32, L>> for Count {
    fn tick(&mut self, cx: &mut SimpleContext<u32, L>) -> Status {
        cx.state += 1;
        Status::Success
    }
}

fn loaded_once_warm() {
    let source = r#"(root: RepeatForever(Parallel([
        Shuffled(Sequence([Wait(1), Do(Count)])),
        Weighted([1, 2], Selector([Fail, Timeout(1, RunForever)])),
        Priority([Guard("count < 0", Fail), Otherwise(Named("rest", Cooldown(1, Succeed)))]),
    ])))"#;
    let tree = Host::<u32, Count>::new().input("count", |count| *count).load(source).unwrap();
    let (mut agent, mut cx) = (Loaded::new(&tree), SimpleContext::new(0).lending(&tree));
    let mut allocations = || {
        let region = Region::new(ALLOCATOR);
        for _ in 0..1000 {
            agent.tick(&mut cx);
            cx.advance(Duration::from_millis(500));
        }
        region.change().allocations
    };
    allocations();
    assert_eq!(allocations(), 0);
    assert!(cx.state > 100);
}

fn compiled() {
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
