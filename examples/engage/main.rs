//! One tree, written with derives and without: `cargo run --example engage`.

mod domain;

use domain::{Brain, Npc, inline_brain};
use gumption::prelude::*;

fn main() {
    show("With derives", Brain::default());
    show("Without", inline_brain());
}

fn show(title: &str, mut brain: impl Behavior<Npc>) {
    println!("{title}:");
    let mut npc = Npc { enemy_distance: 3, enemy_hp: 2, doing: "" };
    for frame in 1..=6 {
        let status = brain.tick(&mut npc);
        println!("  frame {frame}: {} ({status:?})", npc.doing);
    }
}
