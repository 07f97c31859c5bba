use std::time::Duration;

use gumption::bt::{sequence, succeed, wait};
use gumption::prelude::*;

#[derive(Context)]
struct Npc;

fn main() {
    sequence((succeed(), wait(Duration::ZERO))).tick(&mut Npc);
}
