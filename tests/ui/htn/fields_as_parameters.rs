mod guard;
use guard::{Guard, Operator};

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
enum Act {
    #[operator(effect = |s, rounds| s.ammo = rounds)]
    Load { rounds: u8 },
}

fn main() {}
