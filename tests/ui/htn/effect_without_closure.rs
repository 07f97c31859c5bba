mod guard;
use guard::{Guard, Operator};

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
enum Act {
    #[operator(effect = s.ammo -= 1)]
    Shoot,
}

fn main() {}
