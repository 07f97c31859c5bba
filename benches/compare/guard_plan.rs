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

/// The same search as direct calls, inlined into one function. Each takes where the search stands
/// and the rest of the work, and gives the length of the plan.
mod by_hand {
    use super::{Act, Guard, Operator};

    pub type Steps = [Act; 8];
    /// The state, and how many steps lead to it.
    type At = (Guard, usize);

    #[inline(always)]
    fn take<const N: usize>(steps: [Act; N], (mut s, mut len): At, plan: &mut Steps) -> Option<At> {
        for step in steps {
            step.when(&s).then(|| step.effect(&mut s))?;
            plan[len] = step;
            len += 1;
        }
        Some((s, len))
    }

    /// Gives the length if `$condition` holds and the steps and then `$rest` work.
    macro_rules! method {
        ($condition:expr, $steps:expr, $at:ident, $plan:ident, $rest:expr) => {
            if $condition
                && let Some($at) = take($steps, $at, $plan)
                && let Some(len) = $rest
            {
                return Some(len);
            }
        };
    }

    #[inline(always)]
    fn sheltered<const N: usize>(steps: [Act; N], at: At, plan: &mut Steps) -> Option<usize> {
        let is_safe = at.0.in_cover || !at.0.enemy_visible;
        method!(is_safe, [Act::Hold], at, plan, take(steps, at, plan).map(|at| at.1));
        method!(true, [Act::TakeCover], at, plan, take(steps, at, plan).map(|at| at.1));
        None
    }

    #[inline(always)]
    fn at_post<const N: usize>(steps: [Act; N], at: At, plan: &mut Steps) -> Option<usize> {
        method!(at.0.at_post, [Act::Hold], at, plan, take(steps, at, plan).map(|at| at.1));
        method!(true, [Act::GoToPost], at, plan, take(steps, at, plan).map(|at| at.1));
        None
    }

    #[inline(always)]
    fn survive(at: At, plan: &mut Steps) -> Option<usize> {
        method!(true, [], at, plan, sheltered([Act::Heal], at, plan));
        method!(at.0.enemy_visible, [Act::Flee, Act::Heal], at, plan, Some(at.1));
        method!(at.0.enemy_visible, [Act::Flee], at, plan, Some(at.1));
        None
    }

    #[inline(always)]
    fn fight(at: At, plan: &mut Steps) -> Option<usize> {
        let (shoot, restock) = ([Act::Shoot; 2], [Act::GoToDepot, Act::Restock]);
        method!(at.0.ammo >= 2, [Act::Hold], at, plan, sheltered(shoot, at, plan));
        method!(at.0.ammo < 2, restock, at, plan, sheltered(shoot, at, plan));
        method!(at.0.enemy_near, [Act::Hold, Act::Melee], at, plan, Some(at.1));
        method!(true, [Act::Approach, Act::Melee], at, plan, Some(at.1));
        method!(true, [Act::Flee], at, plan, Some(at.1));
        None
    }

    #[inline(always)]
    pub fn root(s: Guard, plan: &mut Steps) -> Option<usize> {
        let at = (s, 0);
        method!(s.health < 30, [], at, plan, survive(at, plan));
        method!(s.enemy_visible && s.alarm, [Act::Hold], at, plan, fight(at, plan));
        method!(s.enemy_visible, [Act::RaiseAlarm], at, plan, fight(at, plan));
        method!(s.noise, [Act::Search], at, plan, at_post([], at, plan));
        method!(s.tired, [], at, plan, at_post([Act::Rest], at, plan));
        at_post([Act::Patrol], at, plan)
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
    let (mut steps, mut planner, mut parallel) = ([Act::Hold; 8], Planner::new(), Planner::new());
    Race::new(size)
        .enter("hand-written", || {
            guards.iter().fold(0, |sum, &guard| {
                let len = by_hand::root(guard, &mut steps).expect("patrolling always works");
                add(sum, &steps[..len])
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
