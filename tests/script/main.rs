//! The script language.

mod expressions;

use gumption::WorldState;
use gumption::script::Diagnostics;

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
