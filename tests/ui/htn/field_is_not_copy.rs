mod guard;
use guard::{Guard, Operator};

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
enum Act {
    #[operator(when = |s| name.len() < s.exits.len())]
    Call { name: String },
}

fn main() {}
