//! The guards of `hosts/c`, from their making to their end, with a new plan every 32 ticks. The size
//! is their count, and an item is one's tick.

#[path = "../../../hosts/c/src/domain.rs"]
mod domain;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use divan::Bencher;
use divan::counter::ItemsCount;
use domain::{Act, Facts, Goal};
use gumption::prelude::*;
use gumption::{HandOff, SimpleContext};

use super::{build, run, scratch};

const GUARDS: [usize; 3] = [10, 1_000, 10_000];
const TICKS: usize = 1_000_000;

static ENGINE: LazyLock<PathBuf> = LazyLock::new(|| {
    let (library, engine) = (build("gumption-c-host"), scratch("frames"));
    run(Command::new("cc")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-O2", "-I../hosts/c", "features/outside/frames.c", "-lguard"])
        .arg(format!("-L{}", library.display()))
        .arg(format!("-Wl,-rpath,{}", library.display()))
        .arg("-o")
        .arg(&engine));
    engine
});

#[divan::bench(args = GUARDS)]
fn from_c(bencher: Bencher, guards: usize) {
    let mut engine = Command::new(&*ENGINE);
    engine.args([guards, TICKS / guards].map(|number| number.to_string()));
    bencher.counter(ItemsCount::new(TICKS)).bench_local(|| run(&mut engine));
}

#[divan::bench(args = GUARDS)]
fn from_rust(bencher: Bencher, guards: usize) {
    bencher.counter(ItemsCount::new(TICKS)).bench_local(|| {
        let guard = |_| {
            let cx = SimpleContext::new(Facts::default()).lending(Planner::<Goal>::new());
            (Runner::new(Goal::Guard).doing::<HandOff<Act>>(), cx.with_desk::<Act>())
        };
        let mut agents: Vec<_> = (0..guards).map(guard).collect();
        for frame in 0..TICKS / guards {
            for (place, (brain, cx)) in agents.iter_mut().enumerate() {
                let enemy_near = (frame + place) / 32 % 2 == 1;
                cx.state = Facts { post: 1, ammo: 1, enemy_near };
                cx.advance(Duration::from_secs(1) / 64);
                brain.tick(cx);
                let (_, act) = cx.desk.running().next().unwrap();
                assert_eq!(*act == Act::Shoot, enemy_near);
            }
        }
    });
}
