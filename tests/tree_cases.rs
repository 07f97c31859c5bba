//! Replays recorded ticks of random trees, from the file that `TREE_CASES` names.

#[path = "bt/spec.rs"]
mod spec;
#[path = "bt/written.rs"]
mod written;

use gumption::bt::Loaded;
use serde::Deserialize;
use spec::{Form, Node, Spec, World};
use written::{Format, world_with};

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
        let built = |form| (case.tree.build(form), World::default());
        let loaded =
            |format| (Box::new(Loaded::default()) as Node, world_with(&case.tree.write(format)));
        for (form, (mut tree, mut world)) in [
            ("vectors", built(Form::Vec)),
            ("tuples", built(Form::Tuple)),
            ("RON", loaded(Format::Ron)),
            ("JSON", loaded(Format::Json)),
        ] {
            for (Tick { status, events }, tick) in case.ticks.iter().zip(1..) {
                let recorded = (*status, events.clone());
                assert_eq!(world.frame(&mut tree), recorded, "line {number}, tick {tick}, {form}");
            }
        }
    }
    assert!(!text.is_empty(), "the file has no cases");
    println!("replayed {} trees", text.lines().count());
}
