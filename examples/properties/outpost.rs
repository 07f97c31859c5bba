//! The outpost's guards and intruders: their plans, and their whole minds.

use gumption::prelude::*;
use gumption::{Rng, Tracer};
use gumption_check::prelude::*;
use proptest::sample::select;

use crate::ai::{Brain, Facts, Goal, Npc};
use crate::world::{Body, Foe, Place, Side};

fn facts(side: Side) -> impl Strategy<Value = Facts> {
    let at = select(vec![None, Some(Place::Vault), Some(Place::Camp), Some(Place::Barracks)]);
    (at, 1..=100u8, 0..=3u8, 0..=2u8, any::<[bool; 5]>()).prop_map(move |parts| {
        let mut facts = Facts::new(side, &mut Rng::new(0));
        let flags;
        (facts.at, facts.health, facts.ammo, facts.clips, flags) = parts;
        [facts.has_bandage, facts.has_loot, facts.sees_foe, facts.foe_in_reach, facts.alarm] =
            flags;
        facts.foe_in_reach &= facts.sees_foe;
        facts
    })
}

fn is_possible(facts: &Facts) -> bool {
    facts.health <= 100 && facts.ammo <= 3 && facts.clips <= 2
}

#[test]
fn every_goal_has_a_short_plan() {
    let plans = |side, goal| {
        check_plans(facts(side), goal)
            .invariant("carries what fits", is_possible)
            .max_steps(5)
            .seed(1)
    };
    plans(Side::Guard, Goal::Fight).assume(|facts| facts.sees_foe).assert();
    plans(Side::Guard, Goal::Recover).ends_with("is fit", |facts| facts.health >= 80).assert();
    plans(Side::Guard, Goal::Resupply).ends_with("is armed", |facts| facts.ammo == 3).assert();
    plans(Side::Guard, Goal::Patrol).assert();
    plans(Side::Guard, Goal::SearchVault).assert();
    plans(Side::Intruder, Goal::Steal)
        .ends_with("is back at camp", |facts| facts.at == Some(Place::Camp) && !facts.has_loot)
        .assert();
}

#[test]
fn a_theft_gets_done_whatever_the_alarm_does() {
    check_runner(facts(Side::Intruder), Goal::Steal)
        .change("the alarm starts or stops", |facts| facts.alarm ^= true)
        .succeeds_within(10)
        .cases(100)
        .seed(1)
        .assert();
}

#[derive(WorldState, Clone, Debug)]
struct Agent {
    facts: Facts,
    #[state(constant)]
    body: Body,
}

/// The decider, its runners and their trees together.
#[test]
fn a_whole_mind_ends_all_that_it_starts_and_uses_every_want() {
    for side in [Side::Guard, Side::Intruder] {
        let cell = side.home().cell();
        let body = Body { cell, destination: cell, stride: 0 };
        let agents = facts(side).prop_map(move |facts| Agent { facts, body: body.clone() });
        check_behavior_in(
            agents,
            move || Brain::new(side),
            |sim: &mut Sim<Agent>, call| {
                let Agent { facts, body } = &mut sim.state;
                let foe = facts.sees_foe.then(|| Foe { id: 0, cell: Place::Gate.cell() });
                facts.sense(body.cell, foe, facts.alarm);
                let (deeds, planner) = (&mut Vec::new(), &mut Planner::new());
                let tracer: Option<&mut dyn Tracer> = Some(&mut sim.tracer);
                call.on(&mut Npc {
                    facts,
                    body,
                    foe,
                    deeds,
                    now: sim.now,
                    rng: &mut sim.rng,
                    planner,
                    tracer,
                });
            },
        )
        .change("a foe comes or goes", |agent| agent.facts.sees_foe ^= true)
        .change("the alarm starts or stops", |agent| agent.facts.alarm ^= true)
        .change_with("a wound", 1..=100u8, |agent, left| agent.facts.health = left)
        .invariant("carries what fits", |agent| is_possible(&agent.facts))
        .all_used()
        .cases(100)
        .seed(1)
        .assert();
    }
}
