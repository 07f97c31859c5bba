use gumption::bt::*;
use gumption::prelude::*;
use gumption::{TraceEvent, Tracer};

use crate::spec::{Leaf, World, leaf};
use crate::{play, secs};

#[derive(Behavior, Default)]
#[behavior(condition = |world: &World| world.flags != 0)]
struct Alarm;

#[derive(Children)]
struct Choices<Idle = RunForever> {
    #[child(init = guard(Alarm, timeout(secs(1), leaf("fight", "R"))))]
    fight: Guard<Alarm, Timeout<Leaf>>,
    idle: Otherwise<Idle>,
}

#[test]
fn a_derived_struct_serves_as_branches_or_as_children() {
    let expected = ["=R", "fight:R=R", "halt(fight)=F"];
    assert_eq!(play(Priority::<Choices>::default(), "011"), expected);
    assert_eq!(play(Selector::<Choices<Fail>>::default(), "011"), ["=F", expected[1], expected[2]]);
}

#[test]
fn three_fields_make_an_if_else() {
    #[derive(Children, Default)]
    struct Choice(Alarm, RunForever, Fail);
    assert_eq!(play(IfElse::<Choice>::default(), "010"), ["=F", "=R", "=R"]);
}

#[test]
fn a_struct_may_have_more_children_than_a_tuple() {
    #[rustfmt::skip]
    #[derive(Children, Default)]
    struct Wide<S>(
        S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S,
        Alarm,
    );
    assert_eq!(play(Parallel::<Wide<Succeed>>::default(), "01"), ["=F", "=S"]);
}

#[test]
fn a_tree_may_contain_itself() {
    #[derive(Behavior)]
    #[behavior(context = World)]
    enum Node {
        Do(Leaf),
        All(Sequence<Vec<Node>>),
    }
    let inner = Node::All(sequence(vec![Node::Do(leaf("b", "R"))]));
    let tree = Node::All(sequence(vec![Node::Do(leaf("a", "S")), inner]));
    assert_eq!(play(tree, "..h"), ["a:S b:R=R", "b:R=R", "halt(b)"]);
}

#[test]
fn a_tree_of_closures_can_be_cloned_and_shown() {
    let tree = guard(|_: &World| true, sequence((action(|_: &mut World| true), succeed())));
    assert!(format!("{:?}", tree.clone()).contains("(Action { .. }, Succeed)"));
}

#[test]
fn a_trace_has_field_names_given_names_and_kinds() {
    #[derive(Default)]
    struct Log(String);

    impl Tracer for Log {
        fn record(&mut self, event: TraceEvent<'_>) {
            self.0 += &match event {
                TraceEvent::Enter { index, label } => format!("({index} {label} "),
                other => format!("{other:?})"),
            };
        }
    }

    #[derive(Context, Default)]
    struct Traced(#[context(tracer)] Log);

    #[derive(Children, Default)]
    struct Steps {
        r#try: Invert<Fail>,
        stay: RunForever,
    }

    let mut tree = selector((named("never", fail()), Box::new(Sequence::<Steps>::default())));
    let mut cx = Traced::default();
    tree.tick(&mut cx);
    let ticked = "(0 never Exit(Failure))(1 Sequence (0 try (0 Fail Exit(Failure))Exit(Success))\
        (1 stay Exit(Running))Exit(Running))";
    assert_eq!(std::mem::take(&mut cx.0.0), ticked);
    tree.halt(&mut cx);
    assert_eq!(cx.0.0, "(1 Sequence (1 stay Halted)Halted)");
}
