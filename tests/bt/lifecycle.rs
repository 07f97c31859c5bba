//! Random trees of every kind of node, halted at random. Each node checks its own lifecycle.

use gumption::Behavior;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::spec::{Form, Kind, Spec, World};

/// With `memory`, it also has the nodes that remember something from one run to the next.
pub fn trees(memory: bool) -> impl Strategy<Value = Spec> {
    let leaves = prop_oneof![
        4 => ("[a-h]", "[RRSF]{1,8}").prop_map(|(name, results)| Kind::Leaf { name, results }),
        1 => (0..4_u8).prop_map(|bit| Kind::Condition { bit }),
        1 => (0..3_u64).prop_map(|seconds| Kind::Wait { seconds }),
    ];
    let leaves = leaves.prop_map(|kind| Spec { kind, children: Vec::new() });
    leaves.prop_recursive(5, 40, 3, move |child| {
        (vec(child, 1..=4), 0..4_u8, 0..4_usize).prop_flat_map(move |(children, n, m)| {
            let kinds = parents(children.len(), n, m, memory);
            select(kinds).prop_map(move |kind| Spec { kind, children: children.clone() })
        })
    })
}

/// The kinds of node that can have `count` children, with settings made from `n` and `m`.
fn parents(count: usize, n: u8, m: usize, memory: bool) -> Vec<Kind> {
    use Kind::*;
    let (seconds, times) = (n.into(), n.into());
    let mut kinds =
        vec![Sequence, Selector, ReactiveSequence, ReactiveSelector, Shuffled, Weighted];
    kinds.extend([Priority, Switch, Race]);
    kinds.push(Parallel { successes: usize::from(n) % count + 1, failures: m % count + 1 });
    kinds.extend(memory.then_some(ResumingSequence));
    kinds.extend((count == 3).then_some(IfElse));
    if count == 1 {
        kinds.extend([Guard { bit: n }, Invert, ForceSuccess, ForceFailure, OnEnd, Deferred]);
        kinds.extend([
            Repeat { times },
            Retry { times },
            UntilSuccess,
            UntilFailure,
            RepeatForever,
        ]);
        kinds.extend([Timeout { seconds }, Delay { seconds }, RestartAfter { seconds }]);
        if memory {
            kinds.extend([Cooldown { seconds }, Every { seconds }, RunLimit { runs: times }]);
        }
    }
    kinds
}

/// For each tick, the world's flags and whether a halt follows.
pub fn frames() -> impl Strategy<Value = Vec<(u8, bool)>> {
    vec((0..16_u8, prop::bool::weighted(0.15)), 1..20)
}

/// Plays the frames, and halts the tree at the end.
pub fn run(
    tree: &mut impl Behavior<World>,
    world: &mut World,
    frames: &[(u8, bool)],
) -> Vec<(char, Vec<String>)> {
    let play = |(&(flags, halt), number)| {
        world.flags = flags;
        let (status, mut events) = world.frame(tree);
        if status == 'R' && (halt || number == frames.len()) {
            tree.halt(world);
            events.append(&mut world.events);
        }
        (status, events)
    };
    frames.iter().zip(1..).map(play).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_start_has_one_end_and_tuples_run_as_vecs_do(spec in trees(true), frames in frames()) {
        let [listed, unrolled] = [Form::Vec, Form::Tuple].map(|form| {
            let mut world = World::default();
            (run(&mut spec.build(form), &mut world, &frames), world.running)
        });
        prop_assert!(listed.1.is_empty());
        prop_assert_eq!(listed, unrolled);
    }

    #[test]
    fn after_its_end_a_tree_is_as_new(spec in trees(false), before in frames(), after in frames()) {
        let (mut used, mut world) = (spec.build(Form::Tuple), World::default());
        run(&mut used, &mut world, &before);
        let new = run(&mut spec.build(Form::Tuple), &mut world.clone(), &after);
        prop_assert_eq!(run(&mut used, &mut world, &after), new);
    }
}
