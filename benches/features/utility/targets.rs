//! A decision among 200 options, each scored for every foe. The size is the count of foes, and an
//! item is a score.

use std::hint::black_box;
use std::ops::ControlFlow;

use divan::Bencher;
use divan::counter::ItemsCount;
use gumption::utility::{Ballot, HighestScore, NoRng, OptionInfo, Pick, Reasoner, SumOfChildren};
use gumption::{HasRng, Rng};

use super::Targeted;

const OPTIONS: usize = 200;
const FOES: [usize; 3] = [10, 1_000, 10_000];

/// How much each option makes of distance and of threat.
pub const WEIGHTS: [[f32; 2]; OPTIONS] = {
    let (mut weights, mut option) = ([[0.0; 2]; OPTIONS], 0);
    while option < OPTIONS {
        weights[option] =
            [(option * 37 % 101 + 1) as f32 / 101.0, (option * 53 % 103) as f32 / 103.0];
        option += 1;
    }
    weights
};

pub struct Foe {
    pub distance: f32,
    pub threat: f32,
}

fn best(foes: &[Foe]) -> (usize, usize) {
    let (mut best, mut top) = ((0, 0), f32::NEG_INFINITY);
    for (option, [near, threatening]) in WEIGHTS.iter().enumerate() {
        for (place, foe) in foes.iter().enumerate() {
            let score = (1.0 - foe.distance * near) + foe.threat * threatening;
            if score > top {
                (best, top) = ((option, place), score);
            }
        }
    }
    best
}

#[derive(Clone, Debug, PartialEq)]
struct Attack(usize, usize);

impl Reasoner for Attack {
    type State = Vec<Foe>;
    type Choice = Self;
    type Rng = NoRng;
    const OPTIONS: &[OptionInfo] =
        &[OptionInfo { name: "Attack", appraisals: &["near", "threat"] }];

    fn rule() -> impl Pick<Self, NoRng> {
        HighestScore
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn offer(_: i32, foes: &Vec<Foe>, ballot: &mut impl Ballot<Self, NoRng>) -> ControlFlow<()> {
        for (option, [near, threatening]) in WEIGHTS.iter().enumerate() {
            for (place, foe) in foes.iter().enumerate() {
                let scores = [1.0 - foe.distance * near, foe.threat * threatening];
                let score = ballot.score(&SumOfChildren, 2, |child, _| scores[child]);
                ballot.offer(0, Self(option, place), score)?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn time(bencher: Bencher, count: usize, decide: impl Fn(&Vec<Foe>) -> (usize, usize)) {
    let mut rng = Rng::new(1);
    let foe = |_| Foe { distance: rng.next_unit(), threat: rng.next_unit() };
    let foes: Vec<_> = (0..count).map(foe).collect();
    assert_eq!(decide(&foes), best(&foes));
    bencher.counter(ItemsCount::new(OPTIONS * count)).bench_local(|| decide(black_box(&foes)));
}

#[divan::bench(args = FOES)]
fn hand_written(bencher: Bencher, count: usize) {
    time(bencher, count, |foes| best(foes));
}

#[divan::bench(args = FOES)]
fn hand_written_impl(bencher: Bencher, count: usize) {
    time(bencher, count, |foes| {
        Attack::select(foes).map(|Attack(option, foe)| (option, foe)).unwrap()
    });
}

#[divan::bench(args = FOES)]
fn derived(bencher: Bencher, count: usize) {
    time(bencher, count, |foes| Targeted::select(foes).unwrap().parts());
}
