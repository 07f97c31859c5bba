mod guard;
use guard::Task;

#[derive(Task, Clone, Debug)]
enum Goal {
    #[method(shoot, then = [])]
    Fight,
}

fn main() {
}
