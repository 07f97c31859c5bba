//! Saves from before a patch that changed the domain, the tree or the script.

use std::time::Duration;

use gumption::bt::*;
use gumption::htn::Ending;
use gumption::prelude::*;
use gumption::utility::{Host, Loaded};
use gumption::{Desk, Notice, Save, SaveError, SimpleContext};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

fn reloaded<New: Serialize + DeserializeOwned>(
    old: &(impl Serialize + DeserializeOwned),
) -> Result<New, SaveError> {
    Save::new(old, &()).unwrap().load(&())
}

/// The notices as text: `+Walk` for a start and `-Walk` for a halt.
fn told<A: Clone + std::fmt::Debug>(desk: &mut Desk<A>) -> String {
    let word = |notice| match notice {
        Notice::Started(_, action) => format!("+{action:?}"),
        Notice::Halted(_, action) => format!("-{action:?}"),
    };
    std::iter::from_fn(|| desk.next_notice()).map(word).collect::<Vec<_>>().join(" ")
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = u8)]
enum Act {
    Walk,
    Knock,
    Climb,
}

type Cx<T> = SimpleContext<u8, Planner<T>, Act>;

/// A module with a `Goal` that has these methods.
macro_rules! version {
    ($name:ident: $(#[$method:meta])*) => {
        mod $name {
            use super::*;

            #[derive(Task, Clone, Debug, Serialize, Deserialize)]
            #[task(operators = Act)]
            pub(super) enum Goal {
                $(#[$method])*
                Enter,
            }
        }
    };
}

version!(shipped: #[method(door, then = [Walk, Knock])]);
version!(fallback_added: #[method(door, then = [Walk, Knock])] #[method(window, then = [Climb])]);
version!(first_added: #[method(window, then = [Climb])] #[method(door, then = [Walk, Knock])]);
version!(steps_changed: #[method(door, then = [Climb, Walk])]);
version!(step_added: #[method(door, then = [Climb, Walk, Knock])]);
version!(barred: #[method(door, when = |keys| *keys > 0, then = [Walk, Knock])]);

/// Saves `old` after a tick, and gives its first tick and notices as a runner for `New`.
fn patched<Old, New>(old: Old) -> (Runner<New, HandOff<Act>>, Status, String)
where
    Old: Task<Operator = Act> + Serialize + DeserializeOwned,
    New: Task<Operator = Act> + Serialize + DeserializeOwned,
{
    let mut cx: Cx<Old> = SimpleContext::new(0).lending(Planner::new()).with_desk();
    let mut runner = Runner::new(old).doing::<HandOff<Act>>();
    runner.tick(&mut cx);
    told(&mut cx.desk);
    let (mut runner, mut cx): (Runner<New, HandOff<Act>>, Cx<New>) =
        reloaded(&(runner, cx)).unwrap();
    let status = runner.tick(&mut cx);
    (runner, status, told(&mut cx.desk))
}

#[test]
fn a_plan_that_the_new_domain_bears_out_goes_on() {
    let (runner, _, told) = patched::<_, fallback_added::Goal>(shipped::Goal::Enter);
    assert_eq!((runner.remaining(), &*told), (&[Act::Walk, Act::Knock][..], ""));
}

#[test]
fn any_other_plan_is_halted_and_made_anew() {
    fn check<New: Task<Operator = Act> + Serialize + DeserializeOwned>(expected: &str) {
        let (runner, _, told) = patched::<_, New>(shipped::Goal::Enter);
        assert_eq!(told, expected);
        assert!(matches!(runner.last_ending(), Some(Ending::Outdated)));
    }
    check::<first_added::Goal>("-Walk +Climb");
    check::<steps_changed::Goal>("-Walk +Climb");
    check::<step_added::Goal>("-Walk +Climb");
    check::<barred::Goal>("-Walk");
}

#[test]
fn a_runner_that_had_no_plan_finds_the_one_that_a_patch_allows() {
    assert_eq!(patched::<_, shipped::Goal>(barred::Goal::Enter).2, "+Walk");
    assert_eq!(patched::<_, barred::Goal>(barred::Goal::Enter).1, Status::Failure);
}

#[test]
fn variants_that_have_moved_are_not_mistaken_for_each_other() {
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Act")]
    enum Inserted {
        Walk,
        Explode,
        Knock,
    }
    assert_eq!(
        reloaded::<HandOff<Inserted>>(&hand_off(Act::Knock)).err(),
        Some(SaveError::Outdated)
    );
    assert!(reloaded::<HandOff<Inserted>>(&hand_off(Act::Walk)).is_ok());
}

#[test]
fn a_tree_of_another_shape_is_outdated() {
    macro_rules! children {
        ($name:ident: $($child:ident),*) => {
            #[derive(Children, Serialize, Deserialize)]
            #[serde(rename = "Steps")]
            struct $name {
                $(#[child(init = hand_off(Act::Walk))] $child: HandOff<Act>),*
            }
        };
    }
    children!(Shipped: approach, enter);
    children!(Same: approach, enter);
    children!(Swapped: enter, approach);
    children!(Shorter: approach);
    children!(Longer: approach, enter, sit);

    let mut tree = Sequence::<Shipped>::default();
    tree.tick(&mut SimpleContext::new(()).with_desk());
    assert!(reloaded::<Sequence<Same>>(&tree).is_ok());
    let errors = [
        reloaded::<Sequence<Swapped>>(&tree).err(),
        reloaded::<Sequence<Shorter>>(&tree).err(),
        reloaded::<Sequence<Longer>>(&tree).err(),
        reloaded::<Selector<Shipped>>(&tree).err(),
        reloaded::<Sequence<(Succeed, Fail)>>(&sequence((fail(), succeed()))).err(),
    ];
    assert_eq!(errors, [const { Some(SaveError::Outdated) }; 5]);
}

#[test]
fn a_tree_of_the_same_shape_built_otherwise_is_outdated() {
    let tree = |acts: [Act; 2], seconds| {
        timeout(Duration::from_secs(seconds), sequence(Vec::from(acts.map(hand_off))))
    };
    let shipped = tree([Act::Walk, Act::Knock], 5);
    let save = Save::new(&shipped, &shipped).unwrap();
    let load = |fresh| save.load::<Timeout<Sequence<Vec<HandOff<Act>>>>>(&fresh).err();
    assert_eq!(load(tree([Act::Walk, Act::Knock], 5)), None);
    assert_eq!(load(tree([Act::Walk, Act::Knock], 6)), Some(SaveError::Outdated));
    assert_eq!(load(tree([Act::Walk, Act::Climb], 5)), Some(SaveError::Outdated));
    assert_eq!(load(tree([Act::Knock, Act::Walk], 5)), Some(SaveError::Outdated));
}

#[test]
fn a_decider_follows_its_action_into_a_changed_script_or_halts_it() {
    type Mind = Decider<Loaded<Act>, HandOff<Act>>;
    let option = |act: &str, score| format!("\n = Do{act} : FixedScore(score: {score})\n -> {act}");
    let context = |options: &[String]| {
        let host = Host::<u8, _>::new().action("walk", Act::Walk).action("climb", Act::Climb);
        SimpleContext::new(0)
            .lending(host.load(&format!("+{}", options.concat())).unwrap())
            .with_desk()
    };
    let (mut mind, mut cx) = (Mind::default(), context(&[option("walk", 2), option("climb", 1)]));
    mind.tick(&mut cx);
    assert_eq!(told(&mut cx.desk), "+Walk");
    let saved = (mind, cx.desk);
    for (options, expected) in [
        (vec![option("climb", 1), option("walk", 2)], ""),
        (vec![option("walk", 2), option("climb", 3)], "-Walk +Climb"),
        (vec![option("climb", 1)], "-Walk +Climb"),
    ] {
        let (mut mind, desk): (Mind, _) = reloaded(&saved).unwrap();
        let mut cx = SimpleContext { desk, ..context(&options) };
        mind.tick(&mut cx);
        assert_eq!(told(&mut cx.desk), expected);
    }
}

#[test]
fn a_decider_whose_options_have_moved_does_the_best_one() {
    macro_rules! wants {
        ($name:ident: $($option:ident $score:literal),*) => {
            #[derive(Reasoner, Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[reasoner(state = u8)]
            enum $name {
                $(#[consider(FixedScore { score: $score })] $option),*
            }
        };
    }
    wants!(Shipped: Eat 2.0, Nap 1.0);
    wants!(Moved: Play 0.5, Nap 1.0, Eat 2.0);
    let mut cx = SimpleContext::new(0).with_desk();
    let mut mind = Decider::<Shipped>::new().doing::<HandOff<Shipped>>();
    mind.tick(&mut cx);
    // JSON names its variants, so plain serde loads this.
    let json = serde_json::to_string(&(mind, cx)).unwrap();
    let (mut mind, mut cx): (Decider<Moved, HandOff<Moved>>, SimpleContext<u8, (), Moved>) =
        serde_json::from_str(&json).unwrap();
    mind.tick(&mut cx);
    assert_eq!(cx.desk.running().map(|(_, want)| want).collect::<Vec<_>>(), [&Moved::Eat]);
}
