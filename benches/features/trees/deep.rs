//! A tick of nested reactive sequences, each of a test and the next. Every eighth tick one test
//! fails, which halts all below it. The size is the depth, and an item is a tick.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use gumption::bt::{Host, Loaded, condition, reactive_sequence, run_forever};
use gumption::prelude::*;

use super::{Cx, Facts, TICKS, Work};

/// A file may nest 128 deep.
const DEPTHS: [u32; 3] = [3, 12, 120];

fn time(bencher: Bencher, depth: u32, mut tick: impl FnMut(Facts) -> Status) {
    let call = |frame| if frame % 8 == 0 { frame / 8 * 7 % depth } else { depth };
    let calls: Vec<_> = (0..TICKS as u32).map(call).collect();
    bencher.counter(ItemsCount::new(TICKS)).bench_local(|| {
        for &call in &calls {
            let expected = if call < depth { Status::Failure } else { Status::Running };
            assert_eq!(tick(black_box(Facts { call, danger: 0 })), expected);
        }
    });
}

fn time_tree(bencher: Bencher, depth: u32, tree: impl Behavior<Cx>) {
    let mut tree = black_box(tree);
    time(bencher, depth, |facts| tree.tick(&mut Cx::new(facts)));
}

fn level(level: u32, below: impl Behavior<Cx>) -> impl Behavior<Cx> {
    reactive_sequence((condition(move |cx: &Cx| cx.state.call != level), below))
}

#[divan::bench(args = DEPTHS)]
fn hand_written(bencher: Bencher, depth: u32) {
    let levels: Vec<_> = black_box((0..depth).collect());
    time(bencher, depth, |facts| {
        if levels.iter().all(|&level| facts.call != level) {
            Status::Running
        } else {
            Status::Failure
        }
    });
}

/// One type cannot nest 120 deep.
#[divan::bench(args = [3, 12])]
fn combinators(bencher: Bencher, depth: u32) {
    fn three(first: u32, below: impl Behavior<Cx>) -> impl Behavior<Cx> {
        level(first, level(first + 1, level(first + 2, below)))
    }
    match depth {
        3 => time_tree(bencher, depth, three(0, run_forever())),
        _ => time_tree(bencher, depth, three(0, three(3, three(6, three(9, run_forever()))))),
    }
}

#[divan::bench(args = DEPTHS)]
fn boxes(bencher: Bencher, depth: u32) {
    let leaf: Box<dyn Behavior<Cx>> = Box::new(run_forever());
    time_tree(bencher, depth, (0..depth).rfold(leaf, |below, at| Box::new(level(at, below))));
}

#[divan::bench(args = DEPTHS)]
fn loaded(bencher: Bencher, depth: u32) {
    let level = |below, at| format!(r#"ReactiveSequence([Condition("call != {at}"), {below}])"#);
    let root = (0..depth).rfold(String::from("RunForever"), level);
    let tree = Host::<Facts, Work>::new().load(&format!("(root: {root})")).unwrap();
    let (mut agent, mut cx) = (Loaded::new(&tree), Cx::default().lending(tree));
    time(bencher, depth, |facts| {
        cx.state = facts;
        agent.tick(&mut cx)
    });
}
