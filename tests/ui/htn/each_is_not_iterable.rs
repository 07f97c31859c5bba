mod guard;
use guard::*;

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(flee, each = |s| s.ammo, then = |_, to| [GoTo { to }])]
    Fight,
}

fn main() {
    let _ = Planner::new().plan(&Guard { ammo: 0, exits: vec![] }, Goal::Fight);
}
