//! What a runner tells a tracer.

use std::time::Duration;

use gumption::prelude::*;
use gumption::trace::History;
use gumption::{SimpleContext, TraceEvent, Tracer};

use crate::reasons;

#[derive(WorldState, Clone, Default)]
struct Thief {
    has_key: bool,
    is_seen: bool,
    is_armed: bool,
    count: u32,
}

type Cx = SimpleContext<Thief, Planner<Goal>, (), Option<History>>;

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Thief)]
enum Act {
    #[operator(when = |s| s.has_key)]
    Unlock,
    #[operator(timeout = Duration::from_secs(5))]
    Climb,
    Kick,
    #[operator(cost = |_| 9)]
    TakeKnife,
    #[operator(effect = |s| s.is_armed = true)]
    TakeGun,
    #[operator(when = |s| s.is_armed)]
    Shoot,
    #[operator(effect = |s| s.count += 1)]
    Count,
}

impl<C> Behavior<C> for Act {
    fn tick(&mut self, _: &mut C) -> Status {
        if *self == Self::Kick { Status::Failure } else { Status::Running }
    }
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[method(door, then = [Unlock])]
    #[method(window, during = |s| !s.is_seen, then = [Climb])]
    #[method(force, then = [Kick])]
    Enter,
    #[method(armed, then = [Take, Shoot])]
    Attack,
    #[method(knife, then = [TakeKnife])]
    #[method(gun, then = [TakeGun])]
    Take,
    #[method(done, when = |s| s.count == 3_000, then = [])]
    #[method(more, when = |s| s.count < 3_000, then = [Count, Tally])]
    Tally,
    #[method(long_way, then = [Tally, Unlock])]
    #[method(short_way, then = [Climb])]
    Detour,
}

fn context() -> Cx {
    SimpleContext::new(Thief::default()).lending(Planner::new()).traced(Some(History::default()))
}

fn tick(runner: &mut Runner<Goal>, cx: &mut Cx) -> Vec<String> {
    runner.tick(cx);
    reasons(cx.tracer.as_mut().unwrap())
}

const LOCKED: &str = "x door: Unlock needs `s.has_key`";
const CLIMBING: [&str; 4] = ["new plan for Enter", "> Enter: window", LOCKED, "+ Climb"];

/// A runner whose first tick has been traced.
fn climbing() -> (Runner<Goal>, Cx) {
    let (mut runner, mut cx) = (Runner::new(Goal::Enter), context());
    assert_eq!(tick(&mut runner, &mut cx), CLIMBING);
    (runner, cx)
}

#[test]
fn a_plan_is_told_once() {
    let (mut runner, mut cx) = climbing();
    assert_eq!(tick(&mut runner, &mut cx), [""; 0]);
    cx.state.count += 1;
    assert_eq!(tick(&mut runner, &mut cx), [""; 0]);
}

#[test]
fn a_tracer_may_decline_the_rejections() {
    struct Brief(History);

    impl Tracer for Brief {
        fn record(&mut self, event: TraceEvent<'_>) {
            self.0.record(event);
        }

        fn wants_rejections(&self) -> bool {
            false
        }
    }

    let told = |goal| {
        let mut cx = context().traced(Box::new(Brief(History::default())));
        cx.state.count = 3_001;
        Runner::new(goal).tick(&mut cx);
        reasons(&mut cx.tracer.0)
    };
    assert_eq!(told(Goal::Enter), ["new plan for Enter", "> Enter: window", "+ Climb"]);
    assert!(matches!(&told(Goal::Tally)[..], [only] if only.starts_with("cannot plan Tally")));
}

#[test]
fn a_tracer_that_comes_late_is_told_the_running_plan() {
    let (mut runner, mut cx) = (Runner::new(Goal::Enter), context());
    let tracer = cx.tracer.take();
    runner.tick(&mut cx);
    cx.tracer = tracer;
    assert_eq!(tick(&mut runner, &mut cx), CLIMBING);
}

#[test]
fn the_reason_comes_before_the_halt() {
    let after = |change: fn(&mut Runner<Goal>, &mut Cx)| {
        let (mut runner, mut cx) = climbing();
        change(&mut runner, &mut cx);
        let told = tick(&mut runner, &mut cx);
        assert_eq!(told[1], "-> Halted");
        assert!(told[2].starts_with("new plan"));
        told[0].strip_prefix("plan ended: ").unwrap().to_owned()
    };
    assert_eq!(after(|_, cx| cx.state.has_key = true), "a better method became possible");
    assert_eq!(after(|_, cx| cx.advance(Duration::from_secs(5))), "Climb timed out");
    assert_eq!(after(|runner, _| runner.set_goal(Goal::Take)), "the goal changed");
    assert_eq!(after(|runner, cx| runner.halt(cx)), "the runner was halted");
    assert_eq!(
        after(|_, cx| cx.state.is_seen = true),
        "the plan breaks at step 1: Enter: window needs `!s.is_seen` throughout"
    );
}

#[test]
fn no_plan_is_explained_method_by_method() {
    let (mut runner, mut cx) = (Runner::new(Goal::Enter), context());
    cx.state.is_seen = true;
    let expected = [
        "plan ended: Kick failed",
        "cannot plan Enter: no plan",
        LOCKED,
        "x window: needs `!s.is_seen` throughout",
        "x force: Kick has already failed",
    ];
    assert_eq!(tick(&mut runner, &mut cx)[5..], expected);
}

#[test]
fn a_method_that_works_by_itself_is_blamed_for_what_follows() {
    let told = tick(&mut Runner::new(Goal::Attack), &mut context());
    assert_eq!(told[2..4], ["> Take: gun", "x knife: it works, but then Shoot needs `s.is_armed`"]);
    let told = tick(&mut Runner::new(Goal::Take).cheapest(), &mut context());
    assert_eq!(told[1..3], ["> Take: gun", "x knife: it leads to no cheaper plan"]);
}

#[test]
fn a_plan_with_no_steps_is_told_too() {
    let mut cx = context();
    cx.state.count = 3_000;
    let expected = ["new plan for Tally", "> Tally: done", "plan ended: the plan is complete"];
    assert_eq!(tick(&mut Runner::new(Goal::Tally), &mut cx), expected);
}

#[test]
fn telling_is_bounded_and_spends_none_of_the_allowance() {
    let told = tick(&mut Runner::new(Goal::Tally), &mut context());
    assert_eq!(told.last().unwrap(), "the plan has 5001 more tasks and steps than are traced");

    let run = |is_traced: bool| {
        let (mut runner, mut cx) = (Runner::new(Goal::Detour).budget(1_000), context());
        cx.tracer.take_if(|_| !is_traced);
        let ticks =
            (1..1_000).find(|_| runner.tick(&mut cx) == Status::Running && !runner.is_searching());
        (ticks, cx.lent.allowance(), cx.tracer.as_mut().map(reasons))
    };
    let ((ticks, allowance, told), untraced) = (run(true), run(false));
    assert_eq!((ticks, allowance, None), untraced);
    let told = told.unwrap();
    assert_eq!(told[0], "still searching");
    let unexplained =
        "x long_way: the reason lies deeper than a trace searches; see `Planner::explain`";
    assert_eq!(told[told.len() - 2..], [unexplained, "+ Climb"]);
}
