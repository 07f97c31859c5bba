//! The script language.

mod errors;
mod expressions;
mod forms;
mod naive;
mod noise;

use gumption::WorldState;
use gumption::script::Diagnostics;
use gumption::utility::{Host, Script};
use proptest::test_runner::{Config, RngSeed};

#[derive(WorldState, Clone, Debug, Default)]
#[state(computed(double = |s| s.a * 2.0))]
struct Guard {
    a: f32,
    b: f32,
    c: f32,
    ammo: u8,
    alert: bool,
    müde: bool,
    name: String,
}

/// Each mistake on one line.
fn lines(error: &Diagnostics) -> Vec<String> {
    error.as_slice().iter().map(ToString::to_string).collect()
}

fn load(source: &str) -> Result<Script<Guard, &'static str>, Diagnostics> {
    let actions = ["idle", "chase", "shout", "wait"];
    actions.into_iter().fold(Host::new(), |host, name| host.action(name, name)).load(source)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
