//! Writes a domain too large to keep as source: `TASKS` tasks (200 if unset), and the same search
//! as hand-written functions.

use std::fmt::Write;
use std::{env, fs, path::Path};

pub fn write(out: &Path) -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=TASKS");
    let tasks: usize = env::var("TASKS").map_or(Ok(200), |tasks| tasks.parse())?;
    let (mut operators, mut goals, mut by_hand) = (String::new(), String::new(), String::new());
    for task in 0..tasks {
        let (needs, flips) = (task * 7 % 64, task * 13 % 64);
        writeln!(
            operators,
            "#[operator(when = |s| s >> {needs} & 3 > 0, effect = |s| *s ^= 1 << {flips})] A{task},"
        )?;
        let subtasks = [1, 2, 3].map(|child| Some(3 * task + child).filter(|&child| child < tasks));
        let lists = [[subtasks[0], subtasks[1]], [subtasks[2], None], [None, None]];
        writeln!(
            by_hand,
            "pub fn t{task}(s: u64, p: &mut Vec<Act>, rest: Rest<'_>) -> bool {{ false"
        )?;
        for (method, list) in lists.iter().enumerate() {
            let when = format!("s >> {} & 3 > 0", (task + 20 * method) % 63);
            let (list, act) = (list.iter().flatten(), (task + method) % tasks);
            let names: String = list.clone().map(|subtask| format!("T{subtask}, ")).collect();
            writeln!(goals, "#[method(m{method}, when = |s| {when}, then = [{names}A{act}])]")?;
            let last = format!("take(Act::A{act}, s, p, rest)");
            let calls =
                list.rfold(last, |rest, subtask| format!("t{subtask}(s, p, &|s, p| {rest})"));
            writeln!(by_hand, "|| {when} && {calls}")?;
        }
        writeln!(goals, "T{task},")?;
        writeln!(by_hand, "}}")?;
    }
    let source = format!(
        "#[derive(Operator, Clone, Copy, Debug, PartialEq)] #[operator(state = u64)] pub enum Act {{ {operators} }}
        #[derive(Task, Clone, Copy, Debug)] #[task(operators = Act)] pub enum Goal {{ {goals} }}"
    );
    fs::write(out.join("large_domain.rs"), source)?;
    Ok(fs::write(out.join("large_domain_by_hand.rs"), by_hand)?)
}
