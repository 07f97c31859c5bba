mod guard;
use guard::*;

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(shoot, when = |s| s.ammo, then = [Shoot])]
    Fight,
}

fn main() {
    let _ = Planner::new().plan(&Guard { ammo: 0, exits: vec![] }, Goal::Fight);
}
