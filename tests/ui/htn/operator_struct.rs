mod guard;
use guard::{Guard, Operator};

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
struct Shoot;

fn main() {}
