//! A run of steps, of which every eighth is first tried in a way that fails, over a state of 4 KB
//! and over one with `Vec`, `String` and `HashMap` fields. Unit: a step.

use std::collections::HashMap;
use std::fmt::Debug;
use std::marker::PhantomData;

use divan::Bencher;
use gumption::prelude::*;

use super::time_plan;

const SIZES: [u32; 3] = [10, 1_000, 10_000];

trait Store: WorldState + Debug {
    fn new() -> Self;
    fn add(&mut self, item: u32);
}

#[derive(WorldState, Clone, Debug)]
struct Grid([u32; 1024]);

impl Store for Grid {
    fn new() -> Self {
        Self([0; 1024])
    }

    fn add(&mut self, item: u32) {
        self.0[item as usize % 1024] += 1;
    }
}

#[derive(WorldState, Clone, Debug)]
struct Collections {
    name: String,
    recent: Vec<u32>,
    counts: HashMap<u32, u32>,
}

impl Store for Collections {
    fn new() -> Self {
        let counts = (0..16).map(|item| (item, 0)).collect();
        Self { name: "the quartermaster".into(), recent: vec![0; 8], counts }
    }

    fn add(&mut self, item: u32) {
        self.recent[item as usize % 8] = item;
        *self.counts.entry(item % 16).or_default() += 1;
    }
}

#[derive(Operator, Clone, Debug)]
#[operator(state = S)]
enum Act<S: Store> {
    #[operator(effect = |s| s.add(item))]
    Add { item: u32 },
    #[operator(when = divan::black_box(false))]
    Fail(PhantomData<S>),
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act<S>)]
enum Goal<S: Store> {
    #[method(done, when = left == 0, then = [])]
    #[method(hasty, when = left.is_multiple_of(8), then = [Add { item: 0 }, Fail(store)])]
    #[method(careful, when = left > 0, then = [Add { item: left }, Stock { left: left - 1, store }])]
    Stock { left: u32, store: PhantomData<S> },
}

/// Copies the state only where a method may fail.
#[divan::bench(types = [Grid, Collections], args = SIZES)]
fn hand_written<S: Store>(bencher: Bencher, size: u32) {
    let (start, mut state, mut saved, mut plan) = (S::new(), S::new(), S::new(), Vec::new());
    bencher.counter(size).bench_local(|| {
        state.assign(divan::black_box(&start));
        plan.clear();
        for left in (1..=size).rev() {
            if left.is_multiple_of(8) {
                saved.assign(&state);
                saved.add(0);
                divan::black_box(&saved);
            }
            state.add(left);
            plan.push(Act::<S>::Add { item: left });
        }
    });
}

#[divan::bench(types = [Grid, Collections], args = SIZES)]
fn derived<S: Store>(bencher: Bencher, size: u32) {
    time_plan(bencher, size, S::new(), Goal::Stock { left: size, store: PhantomData }, true);
}
