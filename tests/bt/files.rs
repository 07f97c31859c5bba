//! What is said of a tree file that has a mistake, or is past a limit.

use gumption::bt::{Loaded, check_tree};
use gumption::prelude::*;
use serde_json::json;

use crate::written::{host, world_with};

fn mistakes(source: &str) -> String {
    let error = host().load(source).unwrap_err();
    error.as_slice().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The root starts at the second line's first column.
fn in_root(root: &str) -> String {
    mistakes(&format!("(root:\n{root})"))
}

/// Each line is some text, ` => `, and what is said of it.
fn table(said: fn(&str) -> String, lines: &str) {
    let line = |line: &str| {
        let text = line.trim().split_once(" => ").unwrap().0;
        format!("{text} => {}\n", said(text).replace('\n', " & "))
    };
    let expected: String = lines.trim().lines().map(|line| format!("{}\n", line.trim())).collect();
    let found: String = lines.trim().lines().map(line).collect();
    assert!(found == expected, "found:\n{found}");
}

#[test]
fn a_wrong_node_says_where() {
    table(
        in_root,
        r#"
        Sequence([Fail, Selecter([])]) => 2:17: unknown node `Selecter`; did you mean `Selector`?
        Invert(Patrol) => 2:8: unknown node `Patrol`; a leaf of the game's goes inside `Do`
        Do((name: "a", result: "S")) => 2:27: Unexpected missing field named `results` in `Leaf`; `Do` takes one of the game's leaves
        IfElse(Fail, Fail) => 2:1: `IfElse` takes three children, but has too few
        Timeout(1, Fail, Fail) => 2:1: `Timeout` takes seconds and one child, but has more
        Invert(Fail, Fail) => 2:14: Expected closing `)`; `Invert` takes one child
        Invert() => 2:8: Expected identifier; `Invert` takes one child
        Sequence(Fail) => 2:10: Expected opening `[`; `Sequence` takes a list of children
        Wait(-1) => 2:1: -1.0 seconds is negative, too long or no number
        Wait(NaN) => 2:1: NaN seconds is negative, too long or no number
        Repeat(1.5, Fail) => 2:9: Expected comma; `Repeat` takes a count and one child
        ParallelUntil(3, 1, [Fail, Fail]) => 2:1: a threshold is 3; it must be from 1 to the number of children, 2
        Weighted([1], Race([Fail, Fail])) => 2:1: there must be one weight for each child: 2, not 1
        Weighted([1, 0], ParallelUntil(2, 1, [Fail, Fail])) => 2:1: a threshold is 2; it must be from 1 to the number of children, 1
        Shuffled(Invert(Fail)) => 2:10: only a sequence, a selector, a parallel or a race can have its children shuffled
        Priority([Fail, Otherwise(Fail), Guard("bit0", Fail)]) => 2:11: a branch of `Priority` must be a `Guard` or an `Otherwise` & 2:17: `Otherwise` must come last, or the branches after it never run
        Switch("low", [Guard("bit0", Fail)]) => 2:16: a branch of `Switch` must be a `Case` or an `Otherwise`
        Sequence([Case(1, Fail), Named("a", Otherwise(Fail))]) => 2:11: `Case` must be a branch of a `Switch` & 2:26: `Otherwise` must be a branch of a `Priority` or a `Switch`
        Race([Condition("bit0 && lwo > 1"), Guard("1 +", Subtree("gone"))]) => 2:26: unknown input `lwo`; did you mean `low`? & 2:46: expected a value after `+` & 2:59: unknown subtree `gone`
        Condition("\tlwo") => 2:1: unknown input `lwo`; did you mean `low`?
        "#,
    );
}

#[test]
fn a_wrong_file_says_where() {
    table(
        mistakes,
        r#"
        Sequence([]) => 1:9: Expected struct `Tree` but found `Sequence`; a tree has a `root` node, and may have `subtrees`
        (subtrees: {}) => 1:14: the tree has no `root`
        (root: Fail, subtree: {}) => 1:14: unknown field `subtree`; a tree has a `root` node, and may have `subtrees`
        (root: Fail, root: Fail) => 1:14: `root` is repeated
        (root: Fail) Fail => 1:14: Non-whitespace trailing characters; a tree has a `root` node, and may have `subtrees`
        (root: Fail, subtrees: {"a": Fail, "a": Fail}) => 1:37: the subtree `a` is repeated
        (root: Subtree("flea"), subtrees: {"flee": Fail}) => 1:17: unknown subtree `flea`; did you mean `flee`?
        (root: Subtree("a"), subtrees: {"a": Invert(Subtree("b")), "b": Subtree("a")}) => 1:74: the subtree `a` contains itself; `a` uses `b` uses `a`
        (root: Fail, subtrees: {"unused": Subtree("unused")}) => 1:44: the subtree `unused` contains itself; `unused` uses `unused`
        (root: Fail, subtrees: {"unused": Condition("lwo")}) => 1:46: unknown input `lwo`; did you mean `low`?
        {"root": {"Sequense": []}} => 1:12: unknown node `Sequense`; did you mean `Sequence`?
        {"root": {"Condition": "lwo"}} => 1:25: unknown input `lwo`; did you mean `low`?
        {"root": {"Timeout": [1]}} => 1:12: `Timeout` takes seconds and one child, but has too few
        {"root": {"Invert": ["Fail", "Fail"]}} => 1:21: expected value; `Invert` takes one child
        {"root": {"Race": ["Fail",]}} => 1:27: trailing comma; `Race` takes a list of children
        "#,
    );
}

#[test]
fn an_error_shows_its_line() {
    let source = "\u{feff}(\r\n  // Café.\r\n  root: Guard(\"lwo > 1\", Fail),\r\n)\r\n";
    let shown = host().load(source).unwrap_err().in_file("guard.ron").to_string();
    let expected = "\
error: unknown input `lwo`
 --> guard.ron:3:16
  |
3 |   root: Guard(\"lwo > 1\", Fail),
  |                ^^^ did you mean `low`?";
    assert_eq!(shown, expected);
}

#[test]
fn any_format_loads_and_its_errors_give_a_path() {
    let load = |child| {
        let tree = json!({"root": {"Subtree": "a"}, "subtrees": {"a": {"Race": ["Fail", child]}}});
        host().load_from(tree).map_err(|error| error.to_string())
    };
    assert_eq!(load(json!({"Wait": 2})).unwrap().outline().children.len(), 2);
    assert_eq!(
        load(json!({"Condition": "lwo"})).unwrap_err(),
        "subtree `a` Race[1] Condition: unknown input `lwo`; did you mean `low`?"
    );
    assert_eq!(
        load(json!({"Wait": -2})).unwrap_err(),
        "subtree `a` Race[1] Wait: -2.0 seconds is negative, too long or no number"
    );
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    let ron = r#"(root: Race([Do((name: "é", results: "S")), Guard("bit0", Wait(1.5))]))"#;
    let json = r#"{"root": {"Race": [{"Do": {"name": "é", "results": "S"}}, {"Wait": 1.5}]}}"#;
    for whole in [ron, json] {
        assert!(host().load(whole).is_ok() && check_tree(whole).is_ok());
        for (end, _) in whole.char_indices() {
            assert!(host().load(&whole[..end]).unwrap_err().to_string().starts_with("error"));
            assert!(check_tree(&whole[..end]).is_err());
        }
    }
}

/// Trees `depth` deep: in RON, in JSON, and through subtrees.
fn nested(depth: usize) -> [String; 3] {
    let nest = |open: &str, leaf: &str, close: &str| {
        format!("{}{leaf}{}", open.repeat(depth - 1), close.repeat(depth - 1))
    };
    let link = |n| format!("\"{n}\": ForceSuccess(Subtree(\"{}\")),", n + 1);
    let links: String = (1..depth).map(link).collect();
    [
        format!("(root: {})", nest("ParallelUntil(1, 1, [", "Succeed", "])")),
        format!("{{\"root\": {}}}", nest("{\"ParallelUntil\": [1, 1, [", "\"Succeed\"", "]]}")),
        format!("(root: Subtree(\"1\"), subtrees: {{ {links} \"{depth}\": Succeed }})"),
    ]
}

#[test]
fn nesting_stops_at_128() {
    for source in nested(128) {
        assert_eq!(Loaded::default().tick(&mut world_with(&source)), Status::Success);
    }
    for source in [129, 20_000].into_iter().flat_map(nested) {
        assert!(mistakes(&source).ends_with("nodes nest over 128 deep"));
    }
}

#[test]
fn a_json_leaf_is_shown_the_same_however_it_is_spaced() {
    let shown =
        |leaf| check_tree(&format!(r#"{{"root": {{"Do": {leaf}}}}}"#)).unwrap().name.unwrap();
    assert_eq!(shown("{\n  \"Heal\" : [ 50 ]\n}"), r#"{"Heal":[50]}"#);
    assert_eq!(shown(r#""Patr\u006fl""#), "Patrol");
}

#[test]
fn a_leaf_cannot_nest_without_end() {
    let deep = "[".repeat(760) + &"]".repeat(760);
    assert!(check_tree(&format!("{{\"root\": {{\"Do\": {deep}}}}}")).is_ok());
    let leaf = "[".repeat(100_000) + &"]".repeat(100_000);
    assert!(check_tree(&format!("(root: Do({leaf}))")).is_err());
    assert!(check_tree(&format!("{{\"root\": {{\"Do\": {leaf}}}}}")).is_err());
}

#[test]
fn a_tree_has_at_most_a_million_nodes() {
    let times = |count, name| format!("Subtree({name:?}),").repeat(count);
    let tree = |extra| {
        let (root, row) = (times(999, "row"), times(1000, "one"));
        format!(
            r#"(root: Sequence([{root}{extra}]), subtrees: {{"row": Sequence([{row}]), "one": Succeed}})"#
        )
    };
    assert_eq!(Loaded::default().tick(&mut world_with(&tree(""))), Status::Success);
    let refusal = "this is over a million nodes once subtrees are expanded";
    assert_eq!(mistakes(&tree("Fail")), format!("1:8: {refusal}"));

    let double = |n| format!(r#""{n}": Race([Subtree("{0}"), Subtree("{0}")]),"#, n + 1);
    let doubles: String = (0..100).map(double).collect();
    let vast = format!(r#"(root: Subtree("0"), subtrees: {{ {doubles} "100": Fail }})"#);
    assert!(mistakes(&vast).ends_with(refusal));
}

#[test]
fn a_long_name_cannot_be_multiplied_without_end() {
    let (uses, name) = ("Subtree(\"a\"),".repeat(1000), "x".repeat(300_000));
    let source = format!(r#"(root: Race([{uses}]), subtrees: {{"a": Named("{name}", Fail)}})"#);
    assert_eq!(mistakes(&source), "1:8: this is over 256 MiB of text once subtrees are expanded");
}

#[test]
fn a_text_has_at_most_4_mib() {
    let padded = format!("(root: Fail){}", " ".repeat(4 << 20));
    assert_eq!(mistakes(&padded), "1:1: the text is over the limit of 4 MiB");
}
