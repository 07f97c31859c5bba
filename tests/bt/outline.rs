//! What a tree says that it is made of.

use std::time::Duration;

use gumption::bt::*;
use gumption::prelude::*;
use gumption::{Outline, SimpleContext};

fn shape(tree: &impl Behavior<SimpleContext<u8>>) -> String {
    fn show(Outline { kind, name, children, .. }: &Outline) -> String {
        let name = name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let children: Vec<_> = children.iter().map(show).collect();
        format!("{name}{kind}({})", children.join(", ")).replace("()", "")
    }
    show(&tree.outline())
}

#[test]
fn every_node_lists_its_children() {
    let (time, yes) = (Duration::ZERO, |_: &SimpleContext<u8>| true);
    let decorated =
        timeout(time, delay(time, cooldown(time, retry(2, invert(guard(yes, fail()))))));
    assert_eq!(shape(&decorated), "Timeout(Delay(Cooldown(Retry(Invert(Guard(Fail))))))");
    let lists = selector((
        sequence(vec![fail(), fail()]),
        race(shuffled((succeed(), Box::new(invert(fail()))))),
    ));
    assert_eq!(shape(&lists), "Selector(Sequence(Fail, Fail), Race(Succeed, Invert(Fail)))");
    let branches = priority((guard(yes, named("nap", wait(time))), otherwise(succeed())));
    assert_eq!(shape(&branches), "Priority(nap: Wait, Succeed)");
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = u8)]
enum Want {
    #[consider(FixedScore { score: 0.5 })]
    Nap,
}

impl From<Want> for Doze {
    fn from(_: Want) -> Self {
        Self
    }
}

#[derive(Behavior, Default)]
#[behavior(context = SimpleContext<u8>, tick = |_| ())]
struct Doze;

#[derive(Children, Default)]
struct Day {
    first: Doze,
    then: Decider<Want, Doze>,
}

#[derive(Behavior, Default)]
struct Brain(Sequence<Day>);

#[test]
fn derived_types_and_options_have_names() {
    assert_eq!(
        shape(&Brain::default()),
        "Brain: Sequence(first: Doze, then: Decider(Nap: option))"
    );
}
