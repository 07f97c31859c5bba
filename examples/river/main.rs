//! Plans the missionaries and cannibals puzzle: `cargo run --release --example river`.

mod domain;

use std::error::Error;
use std::io::{Write, stdout};

use clap::{Parser, value_parser};
use domain::{Act, Goal, River};
use gumption::htn::{PlanError, Planner};

/// Plans how missionaries and cannibals can cross a river.
#[derive(Parser)]
struct Args {
    /// How many missionaries there are, and as many cannibals
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u16).range(..=30_000))]
    pairs: u16,
    /// How many fit in the boat
    #[arg(long, default_value_t = 2)]
    seats: u16,
    /// How many threads to search on; 0 is one for each core
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u16).range(..=256))]
    threads: u16,
    /// Find the fewest crossings, and not just the first plan
    #[arg(long)]
    cheapest: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build_global()?;

    let river = River::new(args.pairs, args.seats);
    let mut planner = Planner::new();
    let found = if args.cheapest {
        planner.cheapest(&river, Goal::Cross)
    } else {
        planner.par_plan(&river, Goal::Cross)
    };

    let mut out = stdout().lock();
    writeln!(out, "{:19}{river}", "")?;
    match found {
        Ok(plan) => {
            for (number, (step, after)) in (1..).zip(plan.states()) {
                writeln!(out, "{number:4}. {step:12} {after}")?;
            }
            if args.cheapest && !plan.is_proven_cheapest() {
                writeln!(out, "the search reached its limit, so there may be a shorter plan")?;
            }
            let crossings = plan.steps().iter().filter(|step| **step == Act::Move).count();
            writeln!(out, "crossings: {crossings}")?;
        }
        Err(PlanError::NoPlan) => writeln!(out, "no plan")?,
        Err(error) => return Err(error.to_string().into()),
    }
    Ok(())
}
