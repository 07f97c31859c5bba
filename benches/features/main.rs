//! `cargo bench --bench features -- [FILTER]` times each feature through each interface, at a small
//! size, a large one and ten times that. Throughput that stays level means that cost is linear.

mod planning;

fn main() {
    divan::main();
}
