mod guard;
use guard::Operator;

#[derive(Operator, Clone, Debug)]
enum Act {
    Shoot,
}

fn main() {}
