//! Restacks random towers of blocks: `cargo run --release --example blocks -- --blocks 1000`.

mod domain;

use clap::Parser;
use domain::{Blocks, Goal};
use gumption::htn::{PlanError, Planner};

/// Plans how to restack random towers of blocks.
#[derive(Parser)]
struct Args {
    /// How many blocks there are
    #[arg(long, default_value_t = 5)]
    blocks: u16,
    /// Picks the towers
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<(), PlanError> {
    let args = Args::parse();
    let mut planner = Planner::new();
    let plan = planner.plan(&Blocks::random(args.blocks, args.seed), Goal::Restack)?;
    if args.blocks <= 10 {
        println!("{plan}");
    }
    println!("moves: {}", plan.steps().len() / 2);
    Ok(())
}
