use gumption::bt::*;
use gumption::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::damaged::damaged;
use crate::secs;
use crate::spec::{World, leaf};

#[derive(Behavior, Clone, Serialize, Deserialize)]
#[behavior(condition = |world: &World| world.now.as_secs() % 7 < 5)]
struct Daytime;

fn tree() -> impl Behavior<World> + Clone + Serialize + DeserializeOwned {
    let step = |name| sequence((leaf(name, "SSFS"), wait(secs(1))));
    let order = weighted(vec![1.0, 2.0], (step("a"), cooldown(secs(3), step("b")))).unwrap();
    let all = (
        resuming_sequence(shuffled(vec![step("c"), step("d"), step("e")])),
        priority((guard(Daytime, repeat(2, step("f"))), otherwise(every(secs(2), step("g"))))),
        if_else(Daytime, retry(2, selector(order)), run_limit(2, step("h"))),
        race((timeout(secs(3), until_failure(step("i"))), delay(secs(4), step("j")))),
        reactive_selector((invert(Daytime), named("k", step("k")))),
    );
    restart_after(secs(1), parallel(all).thresholds(3, 4).unwrap())
}

fn from<T: DeserializeOwned>(_like: &T, save: Value) -> Option<T> {
    serde_json::from_value(save).ok()
}

#[test]
fn a_tree_saved_and_loaded_every_tick_runs_the_same() {
    let (mut kept, mut loaded) = (tree(), tree());
    let (mut world, mut twin) = (World::default(), World::default());
    for _ in 0..60 {
        loaded = from(&kept, serde_json::to_value(&loaded).unwrap()).unwrap().clone();
        assert_eq!(twin.frame(&mut loaded), world.frame(&mut kept));
    }
}

#[test]
fn a_damaged_save_is_refused_or_runs_without_a_panic() {
    let (mut tree, mut world) = (tree(), World::default());
    world.frame(&mut tree);
    world.frame(&mut tree);
    let saves = damaged(&serde_json::to_value(&tree).unwrap());
    let loaded: Vec<_> = saves.into_iter().filter_map(|save| from(&tree, save)).collect();
    assert!(loaded.len() > 200);
    for mut tree in loaded {
        let mut world = world.clone();
        tree.clone().halt(&mut world);
        (0..12).for_each(|_| _ = world.frame(&mut tree));
    }
}

#[test]
fn a_place_past_the_last_child_starts_afresh() {
    let tree = sequence((leaf("a", "S"), leaf("b", "S")));
    let mut save = serde_json::to_value(&tree).unwrap();
    save["running"] = 3.into();
    assert_eq!(crate::play(from(&tree, save).unwrap(), "h."), ["", "a:S b:S=S"]);
}
