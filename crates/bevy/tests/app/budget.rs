use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_app::App;
use bevy_ecs::prelude::*;
use gumption::HandOff;
use gumption::bt::*;
use gumption::prelude::*;
use gumption_bevy::PlanningBudget;
use gumption_bevy::prelude::*;

use crate::rig::*;

#[derive(WorldState, Clone)]
struct Climber {
    height: u32,
    /// The plan has this many steps.
    top: u32,
    noise: u32,
    /// How often `Climb`'s first method has been tried.
    #[state(constant)]
    tries: Arc<AtomicU64>,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Climber)]
enum Act {
    #[operator(effect = |s| s.height += 1)]
    Step,
}

fn is_at_top(climber: &Climber) -> bool {
    climber.tries.fetch_add(1, Ordering::Relaxed);
    climber.height == climber.top
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(there, when = is_at_top, then = [])]
    #[method(higher, then = [Step, Climb])]
    Climb,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Chore {
    #[method(only, then = [Step])]
    Hop,
}

impl Species for Climber {
    type Brain = Box<dyn for<'a> Behavior<Cx<'a, Self>> + Send + Sync>;
    type Action = Act;
    type Params = ();
}

fn runner<T: Task>(goal: T) -> Runner<T, HandOff<Act>> {
    Runner::new(goal).doing()
}

fn climber(top: u32, brain: <Climber as Species>::Brain) -> Agent<Climber> {
    Agent::new(Climber { height: 0, top, noise: 0, tries: Arc::default() }, brain)
}

fn crowd(app: &mut App, count: usize, top: u32) -> Vec<Entity> {
    (0..count).map(|_| app.spawn(climber(top, Box::new(runner(Goal::Climb))))).collect()
}

fn budgeted(steps: u64) -> App {
    let mut app = app::<Climber>();
    app.insert_resource(PlanningBudget::<Climber>::new(steps));
    app
}

fn at_work(app: &mut App, agents: &[Entity]) -> usize {
    agents.iter().filter(|&&agent| app.doing::<Climber>(agent).is_some()).count()
}

#[test]
fn with_no_budget_or_an_ample_one_everybody_plans_at_once() {
    for mut app in [app::<Climber>(), budgeted(1_000_000)] {
        let agents = crowd(&mut app, 300, 5);
        app.update();
        assert_eq!(at_work(&mut app, &agents), 300);
    }
}

#[test]
fn a_frame_keeps_to_the_budget_and_endless_searches_share_it_evenly() {
    let mut app = budgeted(1000);
    let agents = crowd(&mut app, 90, u32::MAX);
    let tries = |app: &mut App| -> Vec<u64> {
        let of = |&agent| app.agent::<Climber>(agent).state.tries.load(Ordering::Relaxed);
        agents.iter().map(of).collect()
    };
    let mut before = 0;
    for _ in 0..61 {
        app.update();
        let total: u64 = tries(&mut app).iter().sum();
        // Each try is a step, and so is the operator that follows it.
        assert!(total - before <= 1000 / 2, "{} tries in a frame", total - before);
        before = total;
    }
    let tries = tries(&mut app);
    assert!(tries[0] > 100 && tries.iter().all(|&each| each == tries[0]), "{tries:?}");
}

#[test]
fn endless_searches_do_not_starve_a_short_one() {
    let mut app = budgeted(640);
    crowd(&mut app, 50, u32::MAX);
    app.frames(4);
    let late = crowd(&mut app, 1, 3);
    // It joins a queue of 50, of whom 10 are served a frame.
    app.frames(7);
    assert_eq!(at_work(&mut app, &late), 1);
}

#[test]
fn agents_whose_facts_change_but_need_no_search_take_no_turns() {
    let mut app = budgeted(64);
    let busy: Vec<_> =
        (0..40).map(|_| app.spawn(climber(0, Box::new(runner(Chore::Hop))))).collect();
    app.frames(41);
    assert_eq!(at_work(&mut app, &busy), 40);
    let late = crowd(&mut app, 1, 3);
    for _ in 0..2 {
        busy.iter().for_each(|&agent| app.agent::<Climber>(agent).state.noise += 1);
        app.update();
    }
    assert_eq!(at_work(&mut app, &late), 1);
}

#[test]
fn a_runner_that_is_ticked_now_and_then_gets_its_turn() {
    let mut app = budgeted(64);
    let slow = || climber(3, Box::new(every(5 * FRAME, runner(Goal::Climb))));
    let agents = [app.spawn(slow()), app.spawn(slow())];
    app.frames(16);
    assert_eq!(at_work(&mut app, &agents), 2);
}

#[test]
fn runners_for_different_goals_share_one_agents_turn() {
    let mut app = budgeted(100);
    let both = parallel((runner(Goal::Climb), runner(Chore::Hop)));
    let agent = [app.spawn(climber(200, Box::new(both)))];
    app.update();
    assert_eq!(at_work(&mut app, &agent), 0);
    app.frames(10);
    assert_eq!(app.agent::<Climber>(agent[0]).actions().count(), 2);
}

#[test]
fn at_zero_nobody_plans_until_the_budget_goes() {
    let mut app = budgeted(0);
    let agents = crowd(&mut app, 3, 3);
    app.frames(3);
    assert_eq!(at_work(&mut app, &agents), 0);
    app.world_mut().remove_resource::<PlanningBudget<Climber>>();
    app.update();
    assert_eq!(at_work(&mut app, &agents), 3);
}
