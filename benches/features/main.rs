//! `cargo bench --bench features -- [FILTER]` times each feature through each interface, at a small
//! size, a large one and ten times that. Throughput that stays level means that cost is linear.

mod loading;
mod outside;
mod planning;
mod saves;
mod tracing;
mod trees;
mod utility;

use std::time::Duration;

fn main() {
    divan::Divan::default().max_time(Duration::from_millis(700)).config_with_args().main();
}
