//! The blocks example. Unit: a block.

#[path = "../../../examples/blocks/domain.rs"]
mod domain;

use divan::Bencher;
use domain::{Act, Blocks, Goal};
use gumption::prelude::*;

use super::time_plan;

const SIZES: [u16; 3] = [100, 1_000, 10_000];

#[divan::bench(args = SIZES)]
fn hand_written(bencher: Bencher, size: u16) {
    let start = Blocks::random(size, 1);
    let (mut blocks, mut plan) = (start.clone(), Vec::new());
    bencher.counter(size).bench_local(|| {
        blocks.assign(&start);
        plan.clear();
        while let Some((block, on)) = blocks.ready().or_else(|| Some((blocks.obstacle()?, None))) {
            for step in [Act::Lift { block }, Act::Lay { block, on }] {
                assert!(step.when(&blocks));
                step.effect(&mut blocks);
                plan.push(step);
            }
        }
        assert_eq!(blocks.below, *blocks.goal);
    });
}

#[divan::bench(args = SIZES)]
fn derived(bencher: Bencher, size: u16) {
    time_plan(bencher, size.into(), Blocks::random(size, 1), Goal::Restack, true);
}
