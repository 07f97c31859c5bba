//! Guards and intruders at an outpost: `cargo run --release --example outpost`.
//!
//! Utility picks each agent's goal, HTN plans it, and behaviour trees carry out the steps. `ai` has
//! one file for each of the three, and `world` is the game that they play.

mod ai;
mod world;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use gumption::Save;
use gumption::trace::Recorder;
use world::World;

/// Raise it when old saves should no longer load.
const REVISION: u32 = 1;

/// Simulates guards and intruders at an outpost.
#[derive(Parser)]
struct Args {
    /// How many agents there are; every third is an intruder
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u32).range(..=1_000_000))]
    agents: u32,
    /// How many frames to run, at ten to a second of game time
    #[arg(long, default_value_t = 900)]
    frames: u32,
    /// Where the random numbers start
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many threads to tick agents on; 0 is one for each core
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u16).range(..=256))]
    threads: u16,
    /// Record every decision to this file, for `gumption view`
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Save the whole world before this frame, and go on from the save
    #[arg(long, value_name = "FRAME")]
    reload_at: Option<u32>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(
        args.reload_at.is_none_or(|frame| frame < args.frames),
        "--reload-at must be less than --frames, which is {}",
        args.frames
    );
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build_global()?;

    let mut recorder = match &args.trace {
        Some(path) => {
            Some(Recorder::create(path).with_context(|| format!("cannot create {path:?}"))?)
        }
        None => None,
    };
    let mut world = World::new(args.agents, args.seed);
    let started = Instant::now();
    for frame in 0..args.frames {
        if args.reload_at == Some(frame) {
            let save = Save::new(&world, &REVISION)?;
            world = save.load(&REVISION)?;
            eprintln!("reloaded at frame {frame}, from {} bytes", save.as_bytes().len());
        }
        match &mut recorder {
            Some(recorder) => world.step_traced(recorder),
            None => world.step(),
        }
    }
    let per_frame = started.elapsed() / args.frames.max(1);
    recorder.map(Recorder::finish).transpose().context("cannot write the trace")?;

    let mut out = stdout().lock();
    writeln!(out, "{world}")?;
    writeln!(out, "time per frame: {per_frame:.1?}")?;
    writeln!(out, "checksum: {:016x}", world.checksum())?;
    Ok(())
}
