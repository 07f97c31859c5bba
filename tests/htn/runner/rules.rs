//! Each of the runner's rules, in a scene that shows it.

use std::time::Duration;

use gumption::htn::{Ending, PlanError};
use gumption::prelude::*;

use super::{Act, Goal, Scene, World};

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
