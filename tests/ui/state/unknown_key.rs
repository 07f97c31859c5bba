use gumption::prelude::*;

#[derive(WorldState, Clone)]
struct Guard {
    #[state(const)]
    speed: u8,
}

fn main() {}
