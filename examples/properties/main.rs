//! What must be true of each example's AI: `cargo test --test properties`.

mod blocks;
mod engage;
mod find_the_bug;
mod hot_reload;
mod outpost;
mod river;
mod tower_guard;
mod villager;

// The outpost's modules name each other from the crate's root.
#[path = "../outpost/ai/mod.rs"]
mod ai;
#[expect(dead_code, reason = "the checker stands in for the game")]
#[path = "../outpost/world/mod.rs"]
mod world;

use gumption_check::{Coverage, Failure, Fault};

#[track_caller]
fn found<S>(fault: Fault, result: Result<Coverage, Failure<S>>) -> Failure<S> {
    result.err().filter(|failure| failure.fault == fault).expect("this fault is found")
}
