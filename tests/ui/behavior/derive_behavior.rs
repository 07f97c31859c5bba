use gumption::prelude::*;

#[derive(Behavior)]
enum Doing {
    Idle,
    #[behavior(tik = |_| true)]
    Walk,
    #[behavior(halt = |_| {})]
    Run,
}

#[derive(Behavior)]
#[behavior(condition = |npc| npc.hp > 10)]
struct Healthy;

#[derive(Behavior)]
#[behavior(context = (), condition = |_| true, tick = |_| true)]
struct Both;

fn main() {}
