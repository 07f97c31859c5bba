mod guard;
use guard::{Guard, Operator};

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
enum Act {
    #[operator(precondition = |s| s.ammo > 0)]
    Shoot,
}

fn main() {}
