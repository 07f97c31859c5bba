mod guard;
use guard::*;

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(walk, then = [Travle { to: 1 }])]
    Fight,
    #[method(walk, then = [GoTo { to }])]
    Travel { to: u8 },
}

fn main() {
    let _ = Planner::new().plan(&Guard { ammo: 0, exits: vec![] }, Goal::Fight);
}
