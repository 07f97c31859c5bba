//! One NPC-sized plan from each of many states. Unit: a plan.

use gumption::htn::{Plan, PlanError};
use gumption::prelude::*;

use crate::inputs::{Guard, fold, guards};
use crate::race::Race;

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Guard)]
pub enum Act {
    #[operator(when = |s| s.has_cover && !s.in_cover, effect = |s| s.in_cover = true)]
    TakeCover = 1,
    #[operator(
        when = |s| s.medkits > 0 && (s.in_cover || !s.enemy_visible),
        effect = |s| (s.medkits, s.health) = (s.medkits - 1, (s.health + 50).min(100)),
    )]
    Heal,
    #[operator(effect = |s| {
        (s.enemy_visible, s.enemy_near, s.at_post, s.in_cover) = (false, false, false, false);
    })]
    Flee,
    #[operator(when = |s| s.ammo > 0 && s.enemy_visible, effect = |s| s.ammo -= 1)]
    Shoot,
    #[operator(when = |s| !s.enemy_near, effect = |s| (s.at_post, s.in_cover) = (false, false))]
    GoToDepot,
    #[operator(when = |s| s.depot_open, effect = |s| s.ammo = 3)]
    Restock,
    #[operator(
        when = |s| s.enemy_visible && !s.enemy_near,
        effect = |s| (s.enemy_near, s.in_cover) = (true, false),
    )]
    Approach,
    #[operator(when = |s| s.enemy_near && !s.tired, effect = |s| s.tired = true)]
    Melee,
    #[operator(when = |s| !s.alarm, effect = |s| s.alarm = true)]
    RaiseAlarm,
    #[operator(when = |s| s.noise, effect = |s| (s.noise, s.at_post) = (false, false))]
    Search,
    #[operator(when = |s| !s.at_post, effect = |s| s.at_post = true)]
    GoToPost,
    #[operator(when = |s| s.tired && s.at_post, effect = |s| s.tired = false)]
    Rest,
    Patrol,
    Hold,
}

#[derive(Task, Clone, Copy, Debug, PartialEq)]
#[task(operators = Act)]
pub enum Goal {
    #[method(survive, when = |s| s.health < 30, then = [Survive])]
    #[method(fight, when = |s| s.enemy_visible, then = [Warn, Fight])]
    #[method(investigate, when = |s| s.noise, then = [Search, Return])]
    #[method(rest, when = |s| s.tired, then = [Return, Rest])]
    #[method(patrol, then = [Return, Patrol])]
    Root,
    #[method(heal_here, then = [Shelter, Heal])]
    #[method(heal_away, when = |s| s.enemy_visible, then = [Flee, Heal])]
    #[method(flee, when = |s| s.enemy_visible, then = [Flee])]
    Survive,
    #[method(safe, when = |s| s.in_cover || !s.enemy_visible, then = [Hold])]
    #[method(hide, then = [TakeCover])]
    Shelter,
    #[method(warned, when = |s| s.alarm, then = [Hold])]
    #[method(raise, then = [RaiseAlarm])]
    Warn,
    #[method(ranged, then = [Arm, Shelter, Shoot, Shoot])]
    #[method(melee, then = [Close, Melee])]
    #[method(flee, then = [Flee])]
    Fight,
    #[method(armed, when = |s| s.ammo >= 2, then = [Hold])]
    #[method(restock, when = |s| s.ammo < 2, then = [GoToDepot, Restock])]
    Arm,
    #[method(near, when = |s| s.enemy_near, then = [Hold])]
    #[method(approach, then = [Approach])]
    Close,
    #[method(there, when = |s| s.at_post, then = [Hold])]
    #[method(walk, then = [GoToPost])]
    Return,
}

/// The same search as direct calls: each function takes the state and the rest of the work.
mod by_hand {
    use super::{Act, Guard, Operator};

    type Steps = Vec<Act>;

    #[inline(always)]
    fn run<const N: usize>(
        steps: [Act; N],
        mut s: Guard,
        plan: &mut Steps,
        rest: impl Fn(Guard, &mut Steps) -> bool,
    ) -> bool {
        let len = plan.len();
        for step in steps {
            if !step.when(&s) {
                plan.truncate(len);
                return false;
            }
            step.effect(&mut s);
            plan.push(step);
        }
        rest(s, plan) || {
            plan.truncate(len);
            false
        }
    }

    /// A task that holds still if `already`, and otherwise takes `steps`.
    #[inline(always)]
    fn hold_or<const N: usize>(
        already: bool,
        steps: [Act; N],
        s: Guard,
        plan: &mut Steps,
        rest: impl Fn(Guard, &mut Steps) -> bool + Copy,
    ) -> bool {
        already && run([Act::Hold], s, plan, rest) || run(steps, s, plan, rest)
    }

    fn done(_: Guard, _: &mut Steps) -> bool {
        true
    }

    #[inline(always)]
    fn shelter(
        s: Guard,
        plan: &mut Steps,
        rest: impl Fn(Guard, &mut Steps) -> bool + Copy,
    ) -> bool {
        hold_or(s.in_cover || !s.enemy_visible, [Act::TakeCover], s, plan, rest)
    }

    fn survive(s: Guard, plan: &mut Steps) -> bool {
        shelter(s, plan, |s, plan| run([Act::Heal], s, plan, done))
            || s.enemy_visible && run([Act::Flee, Act::Heal], s, plan, done)
            || s.enemy_visible && run([Act::Flee], s, plan, done)
    }

    fn fight(s: Guard, plan: &mut Steps) -> bool {
        let shoot = |s, plan: &mut Steps| {
            shelter(s, plan, |s, plan| run([Act::Shoot, Act::Shoot], s, plan, done))
        };
        let melee = |s, plan: &mut Steps| run([Act::Melee], s, plan, done);
        s.ammo >= 2 && run([Act::Hold], s, plan, shoot)
            || s.ammo < 2 && run([Act::GoToDepot, Act::Restock], s, plan, shoot)
            || hold_or(s.enemy_near, [Act::Approach], s, plan, melee)
            || run([Act::Flee], s, plan, done)
    }

    #[inline(always)]
    fn back(s: Guard, plan: &mut Steps, rest: impl Fn(Guard, &mut Steps) -> bool + Copy) -> bool {
        hold_or(s.at_post, [Act::GoToPost], s, plan, rest)
    }

    pub fn root(s: Guard, plan: &mut Steps) -> bool {
        s.health < 30 && survive(s, plan)
            || s.enemy_visible && hold_or(s.alarm, [Act::RaiseAlarm], s, plan, fight)
            || s.noise && run([Act::Search], s, plan, |s, plan| back(s, plan, done))
            || s.tired && back(s, plan, |s, plan| run([Act::Rest], s, plan, done))
            || back(s, plan, |s, plan| run([Act::Patrol], s, plan, done))
    }
}

fn add(checksum: u64, steps: &[Act]) -> u64 {
    fold(steps.iter().fold(checksum, |sum, &step| fold(sum, step as u64)), 0)
}

fn steps_of(plan: Result<&Plan<Goal>, PlanError>) -> &[Act] {
    plan.expect("patrolling always works").steps()
}

pub fn run(size: usize, seed: u64) {
    let guards = guards(size, seed);
    let (mut steps, mut planner, mut parallel) = (Vec::new(), Planner::new(), Planner::new());
    Race::new(size)
        .enter("hand-written", || {
            guards.iter().fold(0, |sum, &guard| {
                steps.clear();
                assert!(by_hand::root(guard, &mut steps));
                add(sum, &steps)
            })
        })
        .enter("gumption", || {
            guards.iter().fold(0, |sum, guard| add(sum, steps_of(planner.plan(guard, Goal::Root))))
        })
        .enter("gumption-parallel", || {
            guards
                .iter()
                .fold(0, |sum, guard| add(sum, steps_of(parallel.par_plan(guard, Goal::Root))))
        })
        .run();
}
