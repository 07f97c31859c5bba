use std::collections::BTreeMap;

use gumption::bt::*;

use crate::spec::{World, leaf};
use crate::{flag, play};

#[test]
fn sequences_and_selectors_resume_and_go_on_in_the_same_tick() {
    let tree = sequence((condition(flag(0)), leaf("a", "RS"), leaf("b", "RF")));
    assert_eq!(play(tree, "10.."), ["a:R=R", "a:S b:R=R", "b:F=F", "=F"]);
    let tree = selector([leaf("a", "F"), leaf("b", "RRS")]);
    assert_eq!(play(tree, "..hh."), ["a:F b:R=R", "b:R=R", "halt(b)", "", "a:F b:S=S"]);
}

#[test]
fn empty_composites_end_at_once() {
    let tree = sequence((sequence(()), reactive_sequence(()), resuming_sequence(()), parallel(())));
    assert_eq!(play(tree, "."), ["=S"]);
    let tree = selector((selector(shuffled(())), reactive_selector(()), priority(()), race(())));
    assert_eq!(play(tree, "."), ["=F"]);
}

#[test]
fn a_reactive_composite_halts_the_later_child_after_the_earlier_one_ticks() {
    let tree = reactive_selector((leaf("a", "FRF"), leaf("b", "R")));
    assert_eq!(play(tree, "..."), ["a:F b:R=R", "a:R halt(b)=R", "a:F b:R=R"]);
    let tree = reactive_sequence((condition(flag(0)), leaf("b", "R")));
    assert_eq!(play(tree, "10"), ["b:R=R", "halt(b)=F"]);
}

#[test]
fn priority_halts_the_old_branch_before_it_ticks_the_new() {
    let tree = priority((guard(flag(0), leaf("a", "RF")), guard(flag(1), leaf("b", "R"))));
    let expected = ["b:R=R", "halt(b) a:R=R", "a:F=F", "b:R=R", "halt(b)=F"];
    assert_eq!(play(tree, "23320"), expected);
}

#[test]
fn a_switch_follows_its_value() {
    let cases = (case(1, leaf("a", "R")), case(2, leaf("b", "S")), otherwise(leaf("c", "R")));
    let tree = switch(|world: &World| world.flags, cases);
    let expected = ["a:R=R", "a:R=R", "halt(a) b:S=S", "c:R=R", "c:R=R", "halt(c)"];
    assert_eq!(play(tree, "11278h"), expected);
}

#[test]
fn if_else_picks_once_a_run() {
    let tree = if_else(leaf("if", "RSF"), leaf("then", "RS"), leaf("else", "F"));
    assert_eq!(play(tree, "...."), ["if:R=R", "if:S then:R=R", "then:S=S", "if:F else:F=F"]);
}

#[test]
fn a_resuming_sequence_keeps_its_place_until_it_succeeds() {
    let tree = resuming_sequence((leaf("a", "S"), leaf("b", "FRS")));
    assert_eq!(play(tree, ".h.h.."), ["a:S b:F=F", "", "b:R=R", "halt(b)", "b:S=S", "a:S b:S=S"]);
}

#[test]
fn a_parallel_stops_the_moment_that_it_is_decided() {
    let three = || (leaf("a", "R"), leaf("b", "RF"), leaf("c", "SR"));
    assert_eq!(play(parallel(three()), ".."), ["a:R b:R c:S=R", "a:R b:F halt(a)=F"]);
    let one_success = parallel(three()).thresholds(1, 3).unwrap();
    assert_eq!(play(one_success, "."), ["a:R b:R c:S halt(a) halt(b)=S"]);
    let out_of_reach = parallel(three()).thresholds(3, 3).unwrap();
    assert_eq!(play(out_of_reach, "..")[1], "a:R b:F halt(a)=F");
    let tree = race((leaf("a", "R"), leaf("b", "RF"), leaf("c", "R")));
    assert_eq!(play(tree, "..")[1], "a:R b:F halt(a) halt(c)=F");
}

/// How often each order of leaves comes up in 6,000 runs.
fn orders(mut tree: impl gumption::Behavior<World>) -> BTreeMap<String, u32> {
    let (mut counts, mut world) = (BTreeMap::new(), World::default());
    for _ in 0..6000 {
        world.frame(&mut tree);
        *counts.entry(std::mem::take(&mut world.ticked).concat()).or_default() += 1;
    }
    counts
}

#[test]
fn every_shuffled_order_is_as_likely() {
    let counts = orders(sequence(shuffled(["a", "b", "c"].map(|name| leaf(name, "S")))));
    assert!(counts.keys().eq(["abc", "acb", "bac", "bca", "cab", "cba"]));
    assert!(counts.values().all(|count| count.abs_diff(1000) < 120), "{counts:?}");
}

#[test]
fn a_weighted_order_follows_its_weights_and_leaves_out_zero() {
    let children = (leaf("a", "F"), leaf("b", "F"), leaf("c", "F"));
    let counts = orders(selector(weighted([1.0, 0.0, 5.0], children).unwrap()));
    assert!(counts.keys().eq(["ac", "ca"]));
    assert!(counts["ac"].abs_diff(1000) < 120, "{counts:?}");
}

#[test]
fn impossible_thresholds_and_weights_are_refused() {
    let pair = || (succeed(), fail());
    let thresholds = |s, f| parallel(pair()).thresholds(s, f).unwrap_err().to_string();
    let range = "it must be from 1 to the number of children, 2";
    assert_eq!(thresholds(3, 1), format!("a threshold is 3; {range}"));
    assert_eq!(thresholds(1, 0), format!("a threshold is 0; {range}"));
    let weights = |weights: &[f32]| weighted(weights, pair()).unwrap_err().to_string();
    assert_eq!(weights(&[1.0]), "there must be one weight for each child: 2, not 1");
    assert_eq!(weights(&[0.0, 0.0]), "no weight is above zero, so no child could run");
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let message = format!("the weight at index 1 is {bad}; it must be finite and not negative");
        assert_eq!(weights(&[1.0, bad]), message);
    }
}

#[test]
fn a_long_list_keeps_its_place() {
    let mut children = vec![leaf("a", "S"); 300];
    children.push(leaf("b", "RS"));
    assert_eq!(play(sequence(children), "..")[1], "b:S=S");
}
