use gumption::prelude::*;

#[derive(Clone)]
struct Map;

#[derive(WorldState, Clone)]
struct Guard {
    map: Map,
}

fn main() {}
