//! Loaded trees as they run: beside their compiled twins, through reloads, and from saves.

use gumption::bt::{Loaded, Tree};
use gumption::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::lifecycle::{frames, run, trees};
use crate::spec::{Form, Kind, Leaf, Node, Spec, Trace, World};
use crate::written::{Format, host, world_with};

type Agent = Loaded<u8, Leaf>;

/// Random trees, less the nodes that take Rust code.
fn loadable() -> impl Strategy<Value = Spec> {
    fn lowest(mut spec: Spec) -> Spec {
        spec.children.pop().map_or(spec, lowest)
    }
    fn strip(Spec { kind, mut children }: Spec) -> Spec {
        match kind {
            Kind::OnEnd | Kind::Deferred => strip(children.remove(0)),
            _ => Spec { kind, children: children.into_iter().map(strip).collect() },
        }
    }
    // Untraced, these are run by a short cut, so some trees have little else.
    let ends = select(vec![Kind::Sequence, Kind::Selector])
        .prop_map(|kind| Spec { kind, children: Vec::new() });
    let plain = prop_oneof![1 => ends, 4 => trees(true).prop_map(lowest), 1 => trees(true)];
    let plain = plain.prop_recursive(4, 24, 3, |child| {
        (vec(child, 1..4), 0..5_usize).prop_map(|(children, pick)| {
            let kinds = [
                Kind::Sequence,
                Kind::Selector,
                Kind::Invert,
                Kind::ForceSuccess,
                Kind::ForceFailure,
            ];
            Spec {
                kind: kinds[if children.len() == 1 { pick } else { pick % 2 }].clone(),
                children,
            }
        })
    });
    prop_oneof![trees(true), plain].prop_map(strip)
}

fn restored(agent: &Agent) -> Agent {
    serde_json::from_str(&serde_json::to_string(agent).unwrap()).unwrap()
}

/// Sets each number in a save, but for the fingerprint, to the next of `numbers`.
fn damage(save: &mut Value, numbers: &mut impl Iterator<Item = u64>) {
    match save {
        Value::Number(_) => *save = numbers.next().unwrap().into(),
        Value::Bool(flag) => *flag = numbers.next().unwrap() > 2,
        Value::Array(items) => items.iter_mut().for_each(|item| damage(item, numbers)),
        Value::Object(fields) => (fields.iter_mut().filter(|(name, _)| *name != "fingerprint"))
            .for_each(|(_, field)| damage(field, numbers)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_gives_the_trace_of_its_compiled_twin(spec in loadable(), frames in frames()) {
        let traced = |world| World { trace: Some(Trace::default()), ..world };
        let mut world = traced(World::default());
        let compiled = run(&mut spec.build(Form::Tuple), &mut world, &frames);
        for format in [Format::Ron, Format::Json] {
            let mut twin = traced(world_with(&spec.write(format)));
            prop_assert_eq!(&run(&mut Agent::default(), &mut twin, &frames), &compiled);
            prop_assert_eq!(&twin.trace, &world.trace);
        }
    }

    #[test]
    fn a_tracer_may_come_and_go(spec in loadable(), frames in frames(), traced: u32) {
        let mut twins: [(Node, _); 2] = [
            (spec.build(Form::Tuple), World::default()),
            (Box::new(Agent::default()), world_with(&spec.write(Format::Ron))),
        ];
        for (number, (flags, halt)) in frames.into_iter().enumerate() {
            let [compiled, loaded] = twins.each_mut().map(|(tree, world)| {
                (world.flags, world.trace) = (flags, (traced >> number & 3 == 0).then(Trace::default));
                let frame = world.frame(tree);
                if halt && frame.0 == 'R' {
                    tree.halt(world);
                }
                (frame, world.trace.take(), world.events.clone())
            });
            prop_assert_eq!(compiled, loaded);
        }
    }

    #[test]
    fn a_save_or_a_clone_goes_on_as_the_agent_does(spec in loadable(), ticks in 0..8, after in frames()) {
        let (mut agent, mut world) = (Agent::default(), world_with(&spec.write(Format::Ron)));
        (0..ticks).for_each(|_| _ = world.frame(&mut agent));
        // The next session of the game has the same tree from another file.
        let mut later = World { tree: world_with(&spec.write(Format::Json)).tree, ..world.clone() };
        let saved = run(&mut restored(&agent), &mut later, &after);
        let cloned = run(&mut agent.clone(), &mut world.clone(), &after);
        let expected = run(&mut agent, &mut world, &after);
        prop_assert_eq!((&saved, &cloned), (&expected, &expected));
    }

    #[test]
    fn a_damaged_save_never_panics(
        spec in loadable(),
        numbers in vec(prop_oneof![1..6_u64, Just(999_999_999)], 1..9),
        after in frames(),
    ) {
        let (mut agent, mut world) = (Agent::default(), world_with(&spec.write(Format::Ron)));
        world.frame(&mut agent);
        let mut save = serde_json::to_value(&agent).unwrap();
        damage(&mut save, &mut numbers.into_iter().cycle());
        let mut damaged: Agent = serde_json::from_value(save).unwrap();
        prop_assert_eq!(run(&mut damaged, &mut world, &after).len(), after.len());
    }
}

const PAIR: &str = r#"(root: Sequence([
    RunLimit(1, Do((name: "once", results: "S"))),
    Parallel([Do((name: "a", results: "R")), Do((name: "b", results: "R"))]),
]))"#;
const OTHER: &str = r#"(root: Do((name: "c", results: "R")))"#;

fn events(world: &mut World, agent: &mut Agent) -> String {
    world.frame(agent).1.join(" ")
}

fn started() -> (Agent, World) {
    let (mut agent, mut world) = (Agent::default(), world_with(PAIR));
    assert_eq!(events(&mut world, &mut agent), "once:S a:R b:R");
    (agent, world)
}

fn tree(world: &mut World) -> &mut Tree<u8, Leaf> {
    world.tree.as_mut().unwrap()
}

#[test]
fn a_reload_halts_what_was_running_and_forgets_it() {
    let (mut agent, mut world) = started();
    tree(&mut world).reload(PAIR).unwrap();
    assert_eq!(events(&mut world, &mut agent), "halt(a) halt(b) once:S a:R b:R");
    tree(&mut world).reload(OTHER).unwrap();
    assert_eq!(events(&mut world, &mut agent), "halt(a) halt(b) c:R");
    assert_eq!(events(&mut world, &mut agent), "c:R");
}

#[test]
fn a_halt_after_a_reload_reaches_the_old_leaves_once() {
    let (mut agent, mut world) = started();
    tree(&mut world).reload(OTHER).unwrap();
    agent.halt(&mut world);
    assert_eq!(events(&mut world, &mut agent), "halt(a) halt(b) c:R");
}

#[test]
fn a_failed_reload_changes_nothing() {
    let (mut agent, mut world) = started();
    for broken in ["(root: Sequence([", r#"(root: Condition("nonsense"))"#, ""] {
        assert!(tree(&mut world).reload(broken).is_err());
        assert_eq!(events(&mut world, &mut agent), "a:R b:R");
    }
}

#[test]
fn a_save_of_another_tree_halts_its_leaves_and_restarts() {
    let (agent, _) = started();
    let alike = PAIR.replace("\"once\"", "\"first\"");
    for (source, expected) in [(OTHER, "c:R"), (&alike, "first:S a:R b:R")] {
        let found = events(&mut world_with(source), &mut restored(&agent));
        assert_eq!(found, format!("halt(a) halt(b) {expected}"));
    }
}

#[test]
fn a_save_outlives_comments_and_unused_subtrees() {
    let edited = PAIR.replace(
        "(root:",
        "// Edited.\n(subtrees: {\"spare\": Do((name: \"\", results: \"\"))}, root:",
    );
    assert_eq!(events(&mut world_with(&edited), &mut restored(&started().0)), "a:R b:R");
}

#[test]
fn a_save_with_a_part_missing_restarts() {
    for part in ["places", "lists", "kept"] {
        let mut save = serde_json::to_value(started().0).unwrap();
        save["memory"][part].as_array_mut().unwrap().pop().unwrap();
        let found = events(&mut world_with(PAIR), &mut serde_json::from_value(save).unwrap());
        assert_eq!(found, "halt(a) halt(b) once:S a:R b:R");
    }
}

#[test]
fn a_restored_agent_can_be_halted_first() {
    let (mut agent, mut world) = (restored(&started().0), world_with(PAIR));
    agent.halt(&mut world);
    // Its run limit is spent, so the save was taken up.
    assert_eq!(world.frame(&mut agent), ('F', vec!["halt(a)".into(), "halt(b)".into()]));
}

#[test]
fn each_use_of_a_subtree_and_each_agent_has_its_own_memory() {
    let mut world = world_with(
        r#"(
            root: Sequence([Subtree("once"), Subtree("once")]),
            subtrees: { "once": RunLimit(1, Do((name: "a", results: "S"))) },
        )"#,
    );
    let mut agents = [Agent::default(), Agent::new(tree(&mut world))];
    for expected in ["a:S a:S", ""] {
        agents.iter_mut().for_each(|agent| assert_eq!(events(&mut world, agent), expected));
    }
}

#[test]
fn a_subtree_can_be_a_branch_or_be_shuffled() {
    let mut world = world_with(
        r#"(
            root: Priority([Subtree("alarm"), Otherwise(Weighted([0, 1], Subtree("pair")))]),
            subtrees: {
                "alarm": Named("inner", Guard("bit0 && low < 2", Do((name: "run", results: "R")))),
                "pair": Race([Fail, Do((name: "idle", results: "R"))]),
            },
        )"#,
    );
    let mut agent = Agent::default();
    let found = [0, 1, 3].map(|flags| {
        world.flags = flags;
        events(&mut world, &mut agent)
    });
    assert_eq!(found, ["idle:R", "halt(idle) run:R", "halt(run) idle:R"]);
    let outline = Behavior::<World>::outline(&agent);
    let names: Vec<_> = outline.children.iter().map(|child| child.name.as_deref()).collect();
    assert_eq!(names, [Some("alarm"), Some("pair")]);
}

#[test]
fn one_tree_serves_many_threads() {
    let tree = host().load(PAIR).unwrap();
    std::thread::scope(|scope| {
        for mut agent in [Agent::new(&tree), Agent::default()] {
            let mut world = World { tree: Some(tree.clone()), ..World::default() };
            scope.spawn(move || assert_eq!(events(&mut world, &mut agent), "once:S a:R b:R"));
        }
    });
}
