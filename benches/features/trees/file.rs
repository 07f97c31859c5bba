//! The wide tree as a file.

use super::bearable;

pub fn ron(duties: usize) -> String {
    let duty = |duty| {
        let bearable = bearable(duty);
        format!(
            r#"    Sequence([
        Condition("call == {duty}"),
        Invert(Condition("danger > {bearable}")),
        Do(Work(duty: {duty})),
    ]),
"#
        )
    };
    format!("(root: Selector([\n{}]))", (0..duties as u32).map(duty).collect::<String>())
}
