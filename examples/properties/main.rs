//! What must be true of each example's AI: `cargo test --test properties`.

mod engage;
mod find_the_bug;
mod hot_reload;
mod river;
mod tower_guard;
mod villager;

use gumption_check::{Coverage, Failure, Fault};

#[track_caller]
fn found<S>(fault: Fault, result: Result<Coverage, Failure<S>>) -> Failure<S> {
    result.err().filter(|failure| failure.fault == fault).expect("this fault is found")
}
