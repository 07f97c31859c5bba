//! Running plans in a world that changes.

use std::time::Duration;

use gumption::htn::{Ending, PlanError};
use gumption::prelude::*;
use gumption::{Deadline, HasClock};
use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

const TICK: Duration = Duration::from_secs(1);

#[derive(WorldState, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct World {
    noise: u32,
    carrying: bool,
    armed: bool,
    enemy: bool,
    bridge_down: bool,
    ammo: u8,
    at: u8,
    exits: Vec<u8>,
    effects: u32,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = World)]
enum Act {
    #[operator(when = |s| !s.carrying, effect = |s| s.carrying = true)]
    Pick,
    #[operator(effect = |s| s.carrying = false)]
    Drop,
    #[operator(when = |s| s.carrying, effect = |s| s.carrying = false)]
    Deliver,
    #[operator(effect = |s| s.at += 1)]
    Step,
    #[operator(effect = |s| s.armed = true)]
    Draw,
    #[operator(expect = |s| s.at = to, timeout = TICK * 5)]
    GoTo {
        to: u8,
    },
    #[operator(when = |s| s.at == 9, effect = |s| s.ammo = 2)]
    Restock,
    #[operator(when = |s| s.ammo > 0, expect = |s| s.ammo -= 1)]
    Fire,
    #[operator(when = |s| s.ammo > 0, effect = |s| (s.ammo, s.effects) = (s.ammo - 1, s.effects + 1))]
    Shoot,
    #[operator(when = |s| s.at == 200)]
    Arrive,
    #[operator(cost = 5)]
    Door,
    Window,
    Walk,
    Attack,
    Patrol,
    Stroll,
    Swim,
}

#[derive(Task, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[task(operators = Act)]
enum Goal {
    #[method(fight, when = |s| s.enemy, then = [Attack])]
    #[method(drop, when = |s| s.carrying, then = [Drop])]
    #[method(deliver, then = [Pick, Walk, Deliver])]
    Haul,

    #[method(there, when = |s| s.at >= to, then = [])]
    #[method(on, then = [Step, Climb { to }])]
    Climb { to: u8 },

    #[method(both, then = [Prepare, Engage])]
    Watch,
    #[method(draw, when = |s| !s.armed, then = [Draw])]
    #[method(ready, then = [])]
    Prepare,
    #[method(fight, when = |s| s.enemy, then = [Attack])]
    #[method(patrol, then = [Patrol])]
    Engage,

    #[method(both, then = [Walk, Cross])]
    Journey,
    #[method(bridge, when = |s| !s.bridge_down, then = [Stroll])]
    #[method(water, then = [Swim])]
    Cross,

    #[method(ranged, during = |s| !s.enemy, then = [Arm, Shoot])]
    #[method(flee, each = |s| &s.exits, then = |_, &to| [GoTo { to }])]
    Fight,
    #[method(armed, when = |s| s.ammo > 0, then = [])]
    #[method(restock, then = [GoTo { to: 9 }, Restock])]
    Arm,

    #[method(volley, then = [..(0..shots).map(|_| Fire)])]
    Volley { shots: u8 },

    #[method(door, then = [Door])]
    #[method(window, then = [Window])]
    Enter,

    #[method(both, then = [Approach, Strike])]
    Raid,
    #[method(carried, when = |s| s.carrying, then = [Stroll])]
    #[method(swum, when = |s| s.armed, then = [Swim])]
    #[method(walked, then = [Walk])]
    Approach,
    #[method(quiet, when = |s| !s.carrying, then = [Attack])]
    #[method(loud, then = [Patrol])]
    Strike,

    #[method(the_hard_way, when = |s| s.enemy, then = [Puzzle, Arrive])]
    #[method(idle, then = [Patrol])]
    Ponder,
    #[method(any, each = 0..=200, then = |_, to| [GoTo { to }])]
    Puzzle,

    #[method(everything, then = [Watch, Fight, Haul, Journey, Enter])]
    Day,
}

#[derive(Context, Clone, Default, Serialize, Deserialize)]
struct Game {
    #[context(state)]
    world: World,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: Planner<Goal>,
    log: Vec<String>,
    /// Steps that fail, and steps that never end.
    failing: Vec<Act>,
    stalling: Vec<Act>,
    /// Whether steps end in the tick that they start in.
    instant: bool,
}

/// Ends on its third tick. The game writes what is expected of it on the second.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Doing {
    act: Act,
    ticks: u8,
    last_tick: Option<Deadline>,
}

impl Start<Act, Game> for Doing {
    fn start(act: Act, game: &mut Game) -> Self {
        assert!(act.when(&game.world), "{act:?} started against its condition");
        game.log.push(format!("{act:?}"));
        Self { act, ticks: 0, last_tick: None }
    }
}

impl Behavior<Game> for Doing {
    fn tick(&mut self, game: &mut Game) -> Status {
        let now = Some(Deadline::after(game.now(), Duration::ZERO));
        assert_ne!(std::mem::replace(&mut self.last_tick, now), now, "ticked twice");
        if game.stalling.contains(&self.act) {
            return Status::Running;
        }
        self.ticks += 1;
        if self.ticks == 2 || game.instant {
            self.act.expect(&mut game.world);
        }
        if self.ticks < 3 && !game.instant {
            return Status::Running;
        }
        let fails = game.failing.contains(&self.act);
        game.log.push(if fails { "failed" } else { "ok" }.into());
        Status::from(!fails)
    }

    fn halt(&mut self, game: &mut Game) {
        game.log.push("halted".into());
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Scene {
    game: Game,
    runner: Runner<Goal, Doing>,
}

impl Scene {
    fn new(goal: Goal, set_up: impl FnOnce(&mut World)) -> Self {
        let mut game = Game::default();
        set_up(&mut game.world);
        Self { game, runner: Runner::new(goal).doing() }
    }

    fn tick(&mut self) -> Status {
        self.game.now += TICK;
        self.runner.tick(&mut self.game)
    }

    /// Ticks until the runner ends, and gives the log. `meddle` gets the number of ticks so far.
    fn play(&mut self, mut meddle: impl FnMut(u32, &mut World)) -> String {
        for ticks in 0..500 {
            meddle(ticks, &mut self.game.world);
            if let Some(outcome) = self.tick().outcome() {
                return format!("{}: {outcome:?}", self.game.log.join(" "));
            }
        }
        panic!("it never ends: {:?}", self.game.log)
    }

    /// The same, with one change after so many ticks, and an unrelated one before every tick.
    fn play_with(&mut self, when: u32, change: impl Fn(&mut World)) -> String {
        self.play(|ticks, world| {
            world.noise += 1;
            if ticks == when {
                change(world);
            }
        })
    }

    fn play_out(&mut self) -> String {
        self.play_with(0, |_| ())
    }
}

#[test]
fn a_plans_own_effects_never_outrank_it() {
    assert_eq!(Scene::new(Goal::Haul, |_| ()).play_out(), "Pick ok Walk ok Deliver ok: Success");
    let log = Scene::new(Goal::Climb { to: 3 }, |_| ()).play_out();
    assert_eq!(log, "Step ok Step ok Step ok: Success");
}

#[test]
fn an_emergency_outranks_it_all_the_same() {
    let mut scene = Scene::new(Goal::Haul, |_| ());
    assert_eq!(scene.play_with(3, |s| s.enemy = true), "Pick ok Walk halted Attack ok: Success");
}

#[test]
fn finished_subtasks_do_not_count() {
    let log = Scene::new(Goal::Watch, |_| ()).play_with(3, |s| s.enemy = true);
    assert_eq!(log, "Draw ok Patrol halted Attack ok: Success");
}

#[test]
fn a_later_methods_when_must_hold_until_it_starts() {
    let falls_after =
        |ticks| Scene::new(Goal::Journey, |_| ()).play_with(ticks, |s| s.bridge_down = true);
    assert_eq!(falls_after(1), "Walk halted Walk ok Swim ok: Success");
    assert_eq!(falls_after(3), "Walk ok Stroll ok: Success");
}

#[test]
fn a_better_plan_keeps_the_step_that_it_shares() {
    let log =
        Scene::new(Goal::Journey, |s| s.bridge_down = true).play_with(1, |s| s.bridge_down = false);
    assert_eq!(log, "Walk ok Stroll ok: Success");
}

#[test]
fn during_must_hold_to_the_end() {
    let mut scene = Scene::new(Goal::Fight, |s| s.exits = vec![4]);
    scene.tick();
    scene.game.world.enemy = true;
    scene.tick();
    assert_eq!(scene.game.log, ["GoTo { to: 9 }", "halted", "GoTo { to: 4 }"]);
    let why = "the plan breaks at step 1: Fight: ranged needs `!s.enemy` throughout";
    assert_eq!(scene.runner.last_ending().unwrap().to_string(), why);
}

#[test]
fn what_a_step_expects_is_its_own() {
    let volley = |shots| Scene::new(Goal::Volley { shots }, |s| s.ammo = shots).play_out();
    assert_eq!(volley(1), "Fire ok: Success");
    assert_eq!(volley(2), "Fire ok Fire ok: Success");
    let log = Scene::new(Goal::Fight, |_| ()).play_with(1, |s| s.at = 5);
    assert_eq!(log, "GoTo { to: 9 } ok Restock ok Shoot ok: Success");
}

#[test]
fn an_expectation_that_the_game_did_not_meet_means_a_new_plan() {
    let log = Scene::new(Goal::Fight, |_| ()).play_with(2, |s| s.at = 5);
    assert_eq!(log, "GoTo { to: 9 } ok GoTo { to: 9 } ok Restock ok Shoot ok: Success");
}

#[test]
fn an_effect_is_never_applied_against_its_condition() {
    let mut scene = Scene::new(Goal::Fight, |s| (s.ammo, s.at) = (1, 9));
    let log = scene.play_with(1, |s| s.ammo = 0);
    assert_eq!(log, "Shoot halted GoTo { to: 9 } ok Restock ok Shoot ok: Success");
    assert_eq!((scene.game.world.ammo, scene.game.world.effects), (1, 1));
}

#[test]
fn a_failed_step_is_left_out_until_the_runner_ends() {
    let mut scene = Scene::new(Goal::Enter, |_| ());
    scene.game.failing = vec![Act::Door];
    assert_eq!(scene.play_out(), "Door failed Window ok: Success");
    scene.game.failing.push(Act::Window);
    scene.game.log.clear();
    assert_eq!(scene.play(|_, _| ()), "Door failed Window failed: Failure");
    assert!(matches!(scene.runner.last_ending(), Some(Ending::Failed(Act::Window))));
    assert_eq!(scene.runner.error(), Some(&PlanError::NoPlan));
    assert_eq!((scene.tick(), scene.runner.current_step()), (Status::Running, Some(&Act::Door)));
    assert_eq!(
        scene.game.planner.plan(&World::default(), Goal::Enter).unwrap().steps(),
        [Act::Door]
    );
}

#[test]
fn a_step_times_out_in_game_time() {
    let mut scene = Scene::new(Goal::Fight, |s| s.exits = vec![4]);
    scene.game.now = Duration::from_secs(31 * 24 * 3600);
    scene.game.stalling = vec![Act::GoTo { to: 9 }];
    for _ in 0..5 {
        scene.tick();
    }
    assert_eq!(scene.runner.remaining(), [Act::GoTo { to: 9 }, Act::Restock, Act::Shoot]);
    scene.tick();
    assert!(matches!(scene.runner.last_ending(), Some(Ending::TimedOut(Act::GoTo { to: 9 }))));
    assert_eq!(scene.play_out(), "GoTo { to: 9 } halted GoTo { to: 4 } ok: Success");
}

#[test]
fn bindings_carry_no_priority() {
    for (before, after) in [(vec![2], vec![1, 2]), (vec![2, 1], vec![2])] {
        let mut scene = Scene::new(Goal::Fight, |s| (s.enemy, s.exits) = (true, before));
        assert_eq!(scene.play_with(1, |s| s.exits = after.clone()), "GoTo { to: 2 } ok: Success");
    }
}

#[test]
fn the_first_differing_method_decides() {
    let mut scene = Scene::new(Goal::Raid, |_| ());
    // This makes a better approach possible, and a worse strike necessary.
    assert_eq!(
        scene.play_with(1, |s| s.carrying = true),
        "Walk halted Stroll ok Patrol ok: Success"
    );
    let mut scene = Scene::new(Goal::Raid, |_| ());
    scene.tick();
    scene.game.world.armed = true;
    scene.tick();
    assert!(matches!(scene.runner.last_ending(), Some(Ending::Outranked)));
    assert_eq!(scene.runner.remaining(), [Act::Swim, Act::Attack]);
}

#[test]
fn a_rejected_methods_condition_does_not_matter() {
    let mut scene = Scene::new(Goal::Ponder, |s| s.enemy = true);
    scene.game.failing = vec![Act::GoTo { to: 200 }];
    assert_eq!(
        scene.play_with(4, |s| s.enemy = false),
        "GoTo { to: 200 } failed Patrol ok: Success"
    );
}

#[test]
fn with_no_plan_it_does_not_search_again_until_something_changes() {
    let mut scene = Scene::new(Goal::Volley { shots: 1 }, |_| ());
    let mut searches = |change: fn(&mut Scene)| {
        change(&mut scene);
        let before = scene.game.planner.allowance();
        (scene.tick(), scene.game.planner.allowance() < before)
    };
    assert_eq!(searches(|_| ()), (Status::Failure, true));
    assert_eq!(searches(|_| ()), (Status::Failure, false));
    assert_eq!(searches(|scene| scene.game.world.noise += 1), (Status::Failure, true));
    assert_eq!(searches(|scene| scene.runner.set_goal(Goal::Enter)), (Status::Running, true));
}

#[test]
fn a_new_goal_halts_the_step_and_the_same_goal_does_not() {
    let mut scene = Scene::new(Goal::Journey, |_| ());
    for goal in [Goal::Journey, Goal::Journey, Goal::Enter] {
        scene.runner.set_goal(goal);
        scene.tick();
    }
    assert_eq!(scene.game.log, ["Walk", "halted", "Door"]);
    assert!(matches!(scene.runner.last_ending(), Some(Ending::GoalChanged)));
}

#[test]
fn a_halted_runner_starts_afresh() {
    let mut scene = Scene::new(Goal::Enter, |_| ());
    scene.game.failing = vec![Act::Door];
    while scene.runner.current_step() != Some(&Act::Window) {
        scene.tick();
    }
    scene.runner.halt(&mut scene.game);
    scene.runner.halt(&mut scene.game);
    assert!(
        matches!(scene.runner.last_ending(), Some(Ending::Halted)) && scene.runner.plan().is_none()
    );
    scene.tick();
    assert_eq!(scene.game.log.join(" "), "Door failed Window halted Door");
}

#[test]
fn instant_steps_follow_one_another_in_one_tick() {
    let mut scene = Scene::new(Goal::Climb { to: 100 }, |_| ());
    scene.game.instant = true;
    assert_eq!((scene.tick(), scene.game.world.at), (Status::Success, 100));
}

#[test]
fn it_can_run_the_cheapest_plan() {
    let mut scene = Scene::new(Goal::Enter, |_| ());
    scene.runner = scene.runner.cheapest();
    assert_eq!(scene.play_out(), "Window ok: Success");
}

#[test]
fn the_old_plan_runs_while_a_better_one_is_sought() {
    let mut scene = Scene::new(Goal::Ponder, |_| ());
    scene.runner = scene.runner.budget(50);
    scene.game.stalling = vec![Act::Patrol];
    scene.tick();
    scene.game.world.enemy = true;
    let mut ticks = 0;
    while scene.runner.current_step() == Some(&Act::Patrol) {
        let before = scene.game.planner.allowance();
        scene.game.world.noise += 1;
        scene.tick();
        assert!(before - scene.game.planner.allowance() <= 51);
        ticks += 1;
    }
    assert!((12..=14).contains(&ticks), "{ticks}");
    assert_eq!(scene.game.log, ["Patrol", "halted", "GoTo { to: 200 }"]);
}

#[test]
fn a_plan_from_an_older_state_is_validated_before_it_starts() {
    let mut scene = Scene::new(Goal::Ponder, |s| s.enemy = true);
    scene.runner = scene.runner.budget(50);
    assert_eq!((scene.tick(), scene.runner.is_searching()), (Status::Running, true));
    assert_eq!(scene.play_with(0, |s| s.enemy = false), "Patrol ok: Success");
}

#[test]
fn runners_share_the_planners_allowance() {
    let mut scene = Scene::new(Goal::Enter, |_| ());
    scene.game.planner.set_allowance(0);
    assert_eq!((scene.tick(), scene.runner.current_step()), (Status::Running, None));
    scene.game.planner.set_allowance(10);
    assert_eq!((scene.tick(), scene.runner.current_step()), (Status::Running, Some(&Act::Door)));
    assert_eq!(scene.game.planner.allowance(), 8);
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Nothing,
    Flip(u8),
    Ammo(u8),
    Fail,
    Stall,
    Recover,
    Halt,
    Goal(Goal),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let goals = prop::sample::select(&[Goal::Day, Goal::Fight, Goal::Ponder, Goal::Raid]);
    let event = prop_oneof![
        12 => Just(Event::Nothing),
        4 => (0..4_u8).prop_map(Event::Flip),
        2 => (0..3_u8).prop_map(Event::Ammo),
        1 => Just(Event::Fail),
        1 => Just(Event::Stall),
        1 => Just(Event::Recover),
        1 => Just(Event::Halt),
        1 => goals.prop_map(Event::Goal),
    ];
    vec(event, 0..80)
}

impl Scene {
    fn eventful(budget: u32) -> Self {
        let mut scene = Self::new(Goal::Day, |s| s.exits = vec![1, 2]);
        scene.runner = scene.runner.budget(budget);
        scene
    }

    fn undergo(&mut self, event: Event) -> Status {
        let (World { carrying, armed, enemy, bridge_down, ammo, .. }, step) =
            (&mut self.game.world, self.runner.current_step());
        match event {
            Event::Nothing => {}
            Event::Flip(which) => {
                *[carrying, armed, enemy, bridge_down][usize::from(which)] ^= true
            }
            Event::Ammo(rounds) => *ammo = rounds,
            Event::Fail => self.game.failing.extend(step),
            Event::Stall => self.game.stalling.extend(step),
            Event::Recover => (self.game.failing, self.game.stalling) = (vec![], vec![]),
            Event::Halt => self.runner.halt(&mut self.game),
            Event::Goal(goal) => self.runner.set_goal(goal),
        }
        self.tick()
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    /// `Doing` checks that no step starts against its condition, and `Shoot`'s effect would
    /// underflow against its own.
    #[test]
    fn every_start_has_one_end_and_every_success_one_effect(
        events in events(),
        budget in prop_oneof![Just(3), Just(100), Just(50_000)],
    ) {
        let mut scene = Scene::eventful(budget);
        for event in events {
            if scene.undergo(event) != Status::Running {
                prop_assert!(scene.game.log.len().is_multiple_of(2));
            }
        }
        scene.runner.halt(&mut scene.game);
        let is_end = |entry: &String| entry.starts_with(char::is_lowercase);
        let runs = scene.game.log.chunks(2);
        prop_assert!(runs.clone().all(|run| matches!(run, [start, end] if !is_end(start) && is_end(end))));
        prop_assert_eq!(runs.filter(|run| *run == ["Shoot", "ok"]).count(), scene.game.world.effects as usize);
    }

    #[test]
    fn unrelated_changes_never_alter_the_trace(events in events(), noisy in vec(any::<bool>(), 80)) {
        let (mut quiet, mut loud) = (Scene::eventful(50_000), Scene::eventful(50_000));
        for (event, is_noisy) in events.into_iter().zip(noisy) {
            loud.game.world.noise += u32::from(is_noisy);
            prop_assert_eq!(quiet.undergo(event), loud.undergo(event));
            prop_assert_eq!(&quiet.game.log, &loud.game.log);
        }
    }

    #[test]
    fn a_clone_or_a_save_goes_on_as_the_original_does(
        events in events(),
        budget in prop_oneof![Just(3), Just(100), Just(50_000)],
        every in 3..9_usize,
    ) {
        let (mut original, mut copy) = (Scene::eventful(budget), Scene::eventful(budget));
        for (tick, event) in events.into_iter().enumerate() {
            if tick % every == 0 {
                copy = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
            } else if tick % every == 2 {
                copy = copy.clone();
            }
            prop_assert_eq!(original.undergo(event), copy.undergo(event));
            prop_assert_eq!((&original.game.log, &original.game.world), (&copy.game.log, &copy.game.world));
        }
    }
}

#[test]
fn a_save_that_no_longer_fits_the_domain_restarts_cleanly() {
    let mut scene = Scene::new(Goal::Journey, |_| ());
    scene.tick();
    let save = serde_json::to_string(&scene).unwrap().replace("Stroll", "Swim");
    let mut scene: Scene = serde_json::from_str(&save).unwrap();
    scene.tick();
    assert!(matches!(scene.runner.last_ending(), Some(Ending::Outdated)));
    assert_eq!(scene.play_out(), "Walk halted Walk ok Stroll ok: Success");
}
