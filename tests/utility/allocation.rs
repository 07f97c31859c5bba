//! A decision allocates nothing. The count is the whole process's, so this runs with no harness.

use std::alloc::System;

use gumption::prelude::*;
use gumption::utility::{Host, Loaded};
use gumption::{HasRng, SimpleContext};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(WorldState, Clone, Default)]
#[state(computed(appetite = |cat| cat.hunger * 2.0))]
struct Cat {
    hunger: f32,
    fun: f32,
    toys: u8,
    awake: bool,
}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = Cat, pick = gumption::utility::Weighted::<2> { cutoff: 0.9 })]
enum Derived {
    #[consider(Product, each = |_| (0..9).map(|toy| Play(toy)), |cat| (cat.fun * f32::from(_0)).fract())]
    Play(u8),
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Cat, script = "scripts/highest.uai")]
enum Scripted {
    Eat,
    Play,
    Stalk,
    Nap,
}

struct Busy;

impl<A: Reasoner> From<A> for Busy {
    fn from(_: A) -> Self {
        Self
    }
}

impl<C> Behavior<C> for Busy {
    fn tick(&mut self, _: &mut C) -> Status {
        Status::Running
    }
}

fn main() {
    let load = |source| Host::<Cat, Scripted>::of().load(source).unwrap();
    let (every_construct, plain) =
        (load(include_str!("scripts/highest.uai")), load(include_str!("scripts/first.uai")));
    let mut cx = SimpleContext::new(Cat::default()).lending(plain);
    let mut derived = Decider::<Derived>::new().doing::<Busy>();
    let mut loaded = Decider::<Loaded<Scripted>>::new().doing::<Busy>();
    let region = Region::new(ALLOCATOR);
    for _ in 0..1000 {
        (cx.state.hunger, cx.state.fun) = (cx.next_unit(), cx.next_unit());
        assert!(Scripted::select_with(&cx.state, &mut cx.rng).is_some());
        assert!(every_construct.select(&cx.state, &mut cx.rng).is_some());
        assert_eq!([derived.tick(&mut cx), loaded.tick(&mut cx)], [Status::Running; 2]);
    }
    assert_eq!(region.change().allocations, 0);
}
