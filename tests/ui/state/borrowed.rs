use gumption::prelude::*;

#[derive(WorldState, Clone)]
struct Guard<'a> {
    name: &'a str,
}

fn main() {}
