use gumption::bt::{Sequence, Succeed, priority, sequence, succeed};
use gumption::prelude::*;

#[derive(Context)]
struct Npc;

#[derive(Default)]
struct Attack;

#[derive(Children, Default)]
struct Engage {
    see: Succeed,
    hit: Attack,
}

#[derive(Children)]
struct Misspelt {
    #[child(int = succeed())]
    see: Succeed,
}

#[derive(Children)]
enum Either {}

fn main() {
    Sequence::<Engage>::default().tick(&mut Npc);
    sequence((succeed(), Attack)).tick(&mut Npc);
    priority((succeed(),)).tick(&mut Npc);
}
