//! Replays recorded ticks of random trees, from the file that `TREE_CASES` names.

#[path = "bt/spec.rs"]
mod spec;

use serde::Deserialize;
use spec::{Form, Spec, World};

#[derive(Deserialize)]
struct Case {
    tree: Spec,
    ticks: Vec<Tick>,
}

#[derive(Deserialize)]
struct Tick {
    events: Vec<String>,
    status: char,
}

#[test]
#[ignore = "needs a file of cases, named by TREE_CASES"]
fn every_recorded_tree_ticks_the_same() {
    let path = std::env::var("TREE_CASES").expect("TREE_CASES names the file of cases");
    let text = std::fs::read_to_string(path).unwrap();
    for (line, number) in text.lines().zip(1..) {
        let case: Case = serde_json::from_str(line).unwrap();
        for form in [Form::Vec, Form::Tuple] {
            let (mut tree, mut world) = (case.tree.build(form), World::default());
            for (Tick { status, events }, tick) in case.ticks.iter().zip(1..) {
                let recorded = (*status, events.clone());
                assert_eq!(
                    world.frame(&mut tree),
                    recorded,
                    "line {number}, tick {tick}, {form:?}"
                );
            }
        }
    }
    assert!(!text.is_empty(), "the file has no cases");
    println!("replayed {} trees", text.lines().count());
}
