//! `cargo bench --bench compare -- [WORKLOAD SIZE [SEED]]` times Gumption beside hand-written Rust
//! and its peers. With no arguments it runs every workload at its usual sizes.

mod dijkstra;
mod guard_check;
mod guard_plan;
mod guard_score;
mod guard_tick;
mod haul;
mod inputs;
mod queens;
mod race;
mod river;
mod runner_tick;
mod tour;
mod towers;

use std::process::ExitCode;

struct Workload {
    name: &'static str,
    /// Takes the size and the seed.
    run: fn(usize, u64),
    usual: &'static [(usize, u64)],
}

const WORKLOADS: &[Workload] = &[
    Workload { name: "guard-plan", run: guard_plan::run, usual: &[(100_000, 1)] },
    Workload { name: "guard-check", run: guard_check::run, usual: &[(10_000, 1)] },
    Workload { name: "towers", run: towers::run, usual: &[(16, 1), (22, 1)] },
    Workload { name: "haul", run: haul::run, usual: &[(10_000, 1), (1_000_000, 1)] },
    Workload { name: "queens", run: queens::run, usual: &[(28, 1)] },
    Workload { name: "tour", run: tour::run, usual: &[(16, 1)] },
    Workload { name: "river", run: river::run, usual: &[(1000, 4)] },
    Workload { name: "runner-tick", run: runner_tick::run, usual: &[(1000, 1), (100_000, 1)] },
    Workload { name: "guard-score", run: guard_score::run, usual: &[(100_000, 1)] },
    Workload { name: "guard-tick", run: guard_tick::run, usual: &[(1000, 1), (100_000, 1)] },
];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if args.is_empty() {
        for workload in WORKLOADS {
            for &(size, seed) in workload.usual {
                println!("# {} {size} {seed}", workload.name);
                (workload.run)(size, seed);
            }
        }
    } else if let Some((workload, size, seed)) = parse(&args) {
        (workload.run)(size, seed);
    } else {
        let names: Vec<_> = WORKLOADS.iter().map(|workload| workload.name).collect();
        eprintln!("usage: cargo bench --bench compare -- [{} SIZE [SEED]]", names.join("|"));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn parse(args: &[String]) -> Option<(&'static Workload, usize, u64)> {
    let (name, size, seed) = match args {
        [name, size] => (name, size, "1"),
        [name, size, seed] => (name, size, seed.as_str()),
        _ => return None,
    };
    let workload = WORKLOADS.iter().find(|workload| workload.name == name)?;
    Some((workload, size.parse().ok()?, seed.parse().ok()?))
}
