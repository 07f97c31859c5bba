//! Runs a guard on a script that you can edit meanwhile: `cargo run --example hot_reload`.

mod guard;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use guard::{Act, Frame, Guard};
use gumption::Rng;
use gumption::prelude::*;
use gumption::utility::{Host, Loaded, read_file};

const FRAME: Duration = Duration::from_millis(250);

#[derive(Parser)]
struct Options {
    /// The script to watch
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/hot_reload/guard.uai"))]
    script: PathBuf,
    /// How many frames to run, at four a second
    #[arg(long, default_value_t = 240)]
    frames: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { script: path, frames } = Options::parse();
    let mut source = read_file(&path)?;
    let mut script = Host::of().load(&source).map_err(|error| error.in_file(path.display()))?;
    println!("watching {}", path.display());

    let mut mind = Decider::<Loaded<Act>>::new().bonus(0.3);
    let (mut guard, mut rng) = (Guard { stamina: 1.0, enemy_near: false }, Rng::new(1));
    for frame in 0..frames {
        // An editor may take the file away for a moment as it saves.
        if let Some(saved) = read_file(&path).ok().filter(|saved| *saved != source) {
            source = saved;
            match script.reload(&source) {
                Ok(()) => println!("reloaded\n{}", script.explain(&guard, &mut rng)),
                Err(error) => println!("{}\nthe old script runs on", error.in_file(path.display())),
            }
        }
        guard.enemy_near = frame % 24 >= 16;
        mind.tick(&mut Frame {
            guard: &mut guard,
            now: frame * FRAME,
            rng: &mut rng,
            script: &script,
        });
        if let Some(action) = mind.running() {
            println!("stamina {:.2}  enemy {:5}  {action:?}", guard.stamina, guard.enemy_near);
        }
        std::thread::sleep(FRAME);
    }
    Ok(())
}
