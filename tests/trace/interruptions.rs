//! Why trees and deciders halt their children.

use std::time::Duration;

use gumption::SimpleContext;
use gumption::bt::*;
use gumption::prelude::*;
use gumption::trace::History;

use crate::reasons;

type Cx = SimpleContext<u8, (), (), History>;

/// What is traced in the tick after the state goes from 0 to 1, and a second passes.
fn on_change(mut behavior: impl Behavior<Cx>) -> Vec<String> {
    let mut cx = SimpleContext::new(0).traced(History::default());
    assert_eq!(behavior.tick(&mut cx), Status::Running);
    cx.tracer.clear();
    cx.state = 1;
    cx.advance(Duration::from_secs(1));
    behavior.tick(&mut cx);
    reasons(&mut cx.tracer)
}

fn is(value: u8) -> impl Fn(&Cx) -> bool {
    move |cx| cx.state == value
}

#[test]
fn each_node_says_why_it_halts_a_child() {
    let (stay, second) = (run_forever, Duration::from_secs(1));
    for (traced, reason) in [
        (on_change(guard(is(0), stay())), "its guard no longer holds"),
        (on_change(timeout(second, stay())), "it timed out"),
        (on_change(reactive_sequence((condition(is(0)), stay()))), "an earlier child took over"),
        (on_change(race((stay(), wait(second)))), "the other children decided the result"),
        (
            on_change(priority((guard(is(0), stay()), otherwise(stay())))),
            "its guard no longer holds",
        ),
        (
            on_change(priority((guard(is(1), stay()), otherwise(stay())))),
            "an earlier branch took over",
        ),
    ] {
        assert_eq!(traced, [format!("interrupting: {reason}"), "-> Halted".into()]);
    }
}

#[test]
fn a_node_that_halts_nothing_or_is_halted_itself_gives_no_reason() {
    let second = Duration::from_secs(1);
    assert_eq!(on_change(parallel((succeed(), wait(second)))), [""; 0]);
    assert_eq!(on_change(selector((guard(is(1), fail()), wait(second)))), [""; 0]);
    let outer = on_change(timeout(second, priority((otherwise(run_forever()),))));
    assert_eq!(outer, ["interrupting: it timed out", "-> Halted", "-> Halted"]);
}

#[derive(Reasoner, Behavior, Clone, Debug, PartialEq)]
#[reasoner(state = u8)]
#[behavior(context = Cx)]
enum Want {
    #[consider(SumOfChildren, |_| 0.5)]
    #[behavior(tick = |_| Status::Running)]
    Sit,
    #[consider(SumOfChildren, |danger| f32::from(*danger))]
    #[behavior(tick = |_| Status::Failure)]
    Flee,
}

#[test]
fn a_decider_names_the_winner_and_says_what_else_counted() {
    let mut mind = Decider::<Want>::new().bonus(0.25);
    let sit = "Sit scores 0.5 (bonus of 0.25 while it runs)";
    assert_eq!(
        on_change(mind.clone()),
        [sit, "Flee scores 1", "interrupting: Flee won", "-> Halted"]
    );

    let mut cx = SimpleContext::new(1).traced(History::default());
    mind.tick(&mut cx);
    cx.tracer.clear();
    mind.tick(&mut cx);
    let barred = "Flee scores 1 (barred by a failure or a cooldown)";
    assert_eq!(reasons(&mut cx.tracer), ["Sit scores 0.5", barred]);
}
