//! Runners in a world that keeps changing.

use divan::Bencher;
use gumption::SimpleContext;
use gumption::prelude::*;

#[derive(WorldState, Clone, Default)]
struct Walker {
    at: u32,
    noise: u32,
    alarm: bool,
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Walker)]
enum Act {
    #[operator(effect = |s| s.at += 1)]
    Step,
    Hide,
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(hide, when = |s| s.alarm, then = [Hide])]
    #[method(stroll, then = [Step, Step, Step])]
    Short,
    #[method(hide, when = |s| s.alarm, then = [Hide])]
    #[method(there, when = |s| s.at >= to, then = [])]
    #[method(on, then = [Step, Walk { to }])]
    Walk { to: u32 },
}

/// Ends after so many ticks.
struct Takes<const TICKS: u32>(u32);

impl<const TICKS: u32> From<Act> for Takes<TICKS> {
    fn from(_: Act) -> Self {
        Self(TICKS)
    }
}

impl<C, const TICKS: u32> Behavior<C> for Takes<TICKS> {
    fn tick(&mut self, _: &mut C) -> Status {
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }
}

fn ticks_in_noise(bencher: Bencher, goal: Goal) {
    let mut cx = SimpleContext::new(Walker::default()).lending(Planner::new());
    let mut runner = Runner::new(goal).doing::<Takes<{ u32::MAX }>>();
    bencher.bench_local(|| {
        cx.state.noise += 1;
        runner.tick(&mut cx)
    });
}

/// A plan of three steps, while an unrelated field changes. Unit: a tick.
#[divan::bench]
fn short_plan_in_noise(bencher: Bencher) {
    ticks_in_noise(bencher, Goal::Short);
}

/// The same with so many steps left. Unit: a tick.
#[divan::bench(args = [100, 10_000, 100_000])]
fn long_plan_in_noise(bencher: Bencher, to: u32) {
    ticks_in_noise(bencher, Goal::Walk { to });
}

/// Finding a plan and carrying it out, a step a tick. Unit: a step.
#[divan::bench(args = [100, 10_000, 100_000])]
fn whole_plan(bencher: Bencher, to: u32) {
    let mut cx = SimpleContext::new(Walker::default()).lending(Planner::new());
    let mut runner = Runner::new(Goal::Walk { to }).doing::<Takes<2>>();
    bencher.counter(to).bench_local(|| {
        cx.state.at = 0;
        while runner.tick(&mut cx) == Status::Running {}
    });
}
