//! A decision among options of two to five appraisals, under five considerations. The size is the
//! count of options, and an item is an option scored. Only a loaded script goes up to 2,000, which
//! would take the others long to build.

mod by_hand;
pub mod source;
mod targets;

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use gumption::prelude::*;
use gumption::utility::{Host, Loaded};
use gumption::{HasRng, Rng, SimpleContext};
use targets::{Foe, WEIGHTS};

include!(concat!(env!("OUT_DIR"), "/reasoners.rs"));

const COMPILED: [usize; 2] = [20, 200];
const LOADED: [usize; 3] = [20, 200, 2_000];

#[derive(WorldState, Clone, Default)]
pub struct Senses {
    health: f32,
    ammo: f32,
    distance: f32,
    threat: f32,
    fatigue: f32,
    hunger: f32,
    fear: f32,
}

/// A host whose actions are the options' numbers.
pub fn host(options: usize) -> Host<Senses, usize> {
    (0..options).fold(Host::new(), |host, option| host.action(&format!("act{option}"), option))
}

fn agents() -> Vec<Senses> {
    let mut rng = Rng::new(1);
    let senses = |_| {
        let [health, ammo, distance, threat, fatigue, hunger, fear] =
            source::INPUTS.map(|_| rng.next_unit());
        Senses { health, ammo, distance, threat, fatigue, hunger, fear }
    };
    (0..512).map(senses).collect()
}

/// Times `decide`, having checked that it chooses as the script does.
fn time(bencher: Bencher, options: usize, mut decide: impl FnMut(&Senses) -> usize) {
    let (agents, script) = (agents(), host(options).load(&source::script(options)).unwrap());
    for senses in &agents {
        assert_eq!(
            script.select(senses, &mut Rng::new(0)).unwrap().single(),
            Some(&decide(senses))
        );
    }
    let items = ItemsCount::new(agents.len() * options);
    bencher
        .counter(items)
        .bench_local(|| black_box(&agents).iter().map(&mut decide).sum::<usize>());
}

#[divan::bench(args = COMPILED)]
fn hand_written(bencher: Bencher, options: usize) {
    match options {
        20 => time(bencher, options, of_20::hand_written),
        _ => time(bencher, options, of_200::hand_written),
    }
}

#[divan::bench(args = COMPILED)]
fn derived(bencher: Bencher, options: usize) {
    match options {
        20 => time(bencher, options, |senses| of_20::Derived::select(senses).unwrap() as usize),
        _ => time(bencher, options, |senses| of_200::Derived::select(senses).unwrap() as usize),
    }
}

#[divan::bench(args = COMPILED)]
fn compiled_script(bencher: Bencher, options: usize) {
    match options {
        20 => time(bencher, options, |senses| of_20::Scripted::select(senses).unwrap() as usize),
        _ => time(bencher, options, |senses| of_200::Scripted::select(senses).unwrap() as usize),
    }
}

#[divan::bench(args = LOADED)]
fn loaded_script(bencher: Bencher, options: usize) {
    let (script, mut rng) = (host(options).load(&source::script(options)).unwrap(), Rng::new(0));
    time(bencher, options, |senses| *script.select(senses, &mut rng).unwrap().single().unwrap());
}

/// Runs until it is halted.
struct Busy;

impl<C> Behavior<C> for Busy {
    fn tick(&mut self, _: &mut C) -> Status {
        Status::Running
    }
}

macro_rules! busy_from {
    ($($choice:ty),*) => {$(
        impl From<$choice> for Busy {
            fn from(_: $choice) -> Self {
                Self
            }
        }
    )*};
}
busy_from!(of_20::Derived, of_200::Derived, usize);

/// Times a decider whose state is new every tick.
fn time_decider<L>(
    bencher: Bencher,
    options: usize,
    lent: L,
    mut decider: impl Behavior<SimpleContext<Senses, L>>,
) {
    let (agents, mut cx) = (agents(), SimpleContext::new(Senses::default()).lending(lent));
    bencher.counter(ItemsCount::new(agents.len() * options)).bench_local(|| {
        for senses in &agents {
            cx.state = senses.clone();
            assert_eq!(decider.tick(&mut cx), Status::Running);
        }
    });
}

#[divan::bench(args = COMPILED)]
fn derived_decider(bencher: Bencher, options: usize) {
    match options {
        20 => time_decider(bencher, options, (), Decider::<of_20::Derived>::new().doing::<Busy>()),
        _ => time_decider(bencher, options, (), Decider::<of_200::Derived>::new().doing::<Busy>()),
    }
}

#[divan::bench(args = LOADED)]
fn loaded_decider(bencher: Bencher, options: usize) {
    let script = host(options).load(&source::script(options)).unwrap();
    time_decider(bencher, options, script, Decider::<Loaded<usize>>::new().doing::<Busy>());
}

#[divan::bench(args = LOADED)]
fn explained(bencher: Bencher, options: usize) {
    let (script, senses) = (host(options).load(&source::script(options)).unwrap(), &agents()[0]);
    bencher
        .counter(ItemsCount::new(options))
        .bench_local(|| script.explain(senses, &mut Rng::new(0)));
}
