mod guard;
use guard::*;

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[task(include)]
    Fight,
}

fn main() {
    let _ = Planner::new().plan(&Guard { ammo: 0, exits: vec![] }, Goal::Fight);
}
