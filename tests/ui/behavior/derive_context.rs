use std::time::Duration;

use gumption::prelude::*;

#[derive(Context)]
struct Npc<'a> {
    #[context(clok)]
    time: Duration,
    #[context(clock)]
    now: Duration,
    #[context(clock)]
    then: Duration,
    #[context(rng)]
    rng: &'a gumption::Rng,
}

#[derive(Context)]
struct Seconds(#[context(clock)] f32);

fn main() {}
