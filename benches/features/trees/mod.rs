//! A tick of a wide tree. The size is its count of duties, each of five nodes, and an item is a tick.

pub mod by_hand;
mod deep;
pub mod file;
pub mod typed;

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use gumption::bt::{Host, Loaded, action, condition, invert, selector, sequence};
use gumption::prelude::*;
use gumption::{HasRng, HasState, Rng, SimpleContext};
use serde::{Deserialize, Serialize};
use typed::{Numbered, Ten};

pub const DUTIES: [usize; 3] = [10, 100, 1_000];
const TICKS: usize = 256;

#[derive(WorldState, Clone, Default)]
pub struct Facts {
    /// The duty that is called for.
    pub call: u32,
    pub danger: u32,
}

/// A duty is done when it is called for, unless the danger is above what it can bear.
fn bearable(duty: u32) -> u32 {
    60 + duty % 40
}

/// Takes one to three ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    duty: u32,
    #[serde(default)]
    done: u32,
}

impl Work {
    fn on(duty: u32) -> Self {
        Self { duty, done: 0 }
    }
}

impl<C> Behavior<C> for Work {
    fn tick(&mut self, _: &mut C) -> Status {
        self.done += 1;
        if self.done <= self.duty % 3 {
            return Status::Running;
        }
        self.done = 0;
        Status::Success
    }

    fn halt(&mut self, _: &mut C) {
        self.done = 0;
    }
}

type Cx = SimpleContext<Facts>;

/// Times a tree, having checked that it gives the statuses of the hand-written code.
pub fn time<L, T>(
    bencher: Bencher,
    duties: usize,
    mut cx: SimpleContext<Facts, L, (), T>,
    mut tick: impl FnMut(&mut SimpleContext<Facts, L, (), T>) -> Status,
) {
    let mut rng = Rng::new(1);
    let mut draw = |end| rng.next_in(0..end) as u32;
    let frames: Vec<_> =
        (0..TICKS).map(|_| Facts { call: draw(duties), danger: draw(100) }).collect();
    let mut expected = by_hand::Machine::new(duties);
    for facts in &frames {
        cx.state = facts.clone();
        assert_eq!(tick(&mut cx), expected.tick(facts));
    }
    bencher.counter(ItemsCount::new(TICKS)).bench_local(|| {
        for facts in &frames {
            cx.state = facts.clone();
            black_box(tick(black_box(&mut cx)));
        }
    });
}

fn time_tree(bencher: Bencher, duties: usize, tree: impl Behavior<Cx>) {
    let mut tree = black_box(tree);
    time(bencher, duties, Cx::default(), |cx| tree.tick(cx));
}

#[divan::bench(args = DUTIES)]
fn hand_written(bencher: Bencher, duties: usize) {
    let mut machine = black_box(by_hand::Machine::new(duties));
    time(bencher, duties, Cx::default(), |cx| machine.tick(&cx.state));
}

#[divan::bench(args = DUTIES)]
fn derived(bencher: Bencher, duties: usize) {
    match duties {
        10 => time_tree(bencher, duties, Ten::<typed::Duty>::numbered(0)),
        100 => time_tree(bencher, duties, typed::Hundred::numbered(0)),
        _ => time_tree(bencher, duties, Ten::<typed::Hundred>::numbered(0)),
    }
}

#[divan::bench(args = DUTIES)]
fn hand_written_impl(bencher: Bencher, duties: usize) {
    time_tree(
        bencher,
        duties,
        selector((0..duties as u32).map(by_hand::Duty::new).collect::<Vec<_>>()),
    );
}

fn inline_duty(duty: u32) -> impl Behavior<Cx> {
    let (mut work, bearable) = (Work::on(duty), bearable(duty));
    sequence((
        condition(move |cx: &Cx| cx.state().call == duty),
        invert(condition(move |cx: &Cx| cx.state().danger > bearable)),
        action(move |cx: &mut Cx| work.tick(cx)),
    ))
}

#[divan::bench(args = DUTIES)]
fn combinators(bencher: Bencher, duties: usize) {
    fn ten<B: Behavior<Cx>>(first: u32, make: fn(u32) -> B) -> impl Behavior<Cx> {
        let at = |place| make(10 * first + place);
        selector((at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9)))
    }
    let hundred = |first| ten(first, |first| ten(first, inline_duty));
    match duties {
        10 => time_tree(bencher, duties, ten(0, inline_duty)),
        100 => time_tree(bencher, duties, hundred(0)),
        _ => time_tree(bencher, duties, ten(0, hundred)),
    }
}

#[divan::bench(args = DUTIES)]
fn vec(bencher: Bencher, duties: usize) {
    time_tree(bencher, duties, typed::flat(duties));
}

#[divan::bench(args = DUTIES)]
fn vec_of_boxes(bencher: Bencher, duties: usize) {
    let boxed = |duty| Box::new(inline_duty(duty)) as Box<dyn Behavior<Cx>>;
    time_tree(bencher, duties, selector((0..duties as u32).map(boxed).collect::<Vec<_>>()));
}

#[divan::bench(args = DUTIES)]
fn loaded(bencher: Bencher, duties: usize) {
    let tree = Host::<Facts, Work>::new().load(&file::ron(duties)).unwrap();
    let mut agent = Loaded::new(&tree);
    time(bencher, duties, Cx::default().lending(tree), |cx| agent.tick(cx));
}
