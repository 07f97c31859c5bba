use gumption::prelude::*;

#[derive(WorldState, Clone)]
struct Guard {
    ammo: u8,
    name: String,
}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = Guard, script = "mistakes.uai")]
enum Act {
    DoChase,
}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = Guard, script = "missing.uai")]
enum Lost {}

fn main() {}
