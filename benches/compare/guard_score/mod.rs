//! Each agent picks the best of 8 options, each a sum of 3 appraisals. The unit is a decision.

mod peers;

use std::hint::select_unpredictable;

use gumption::Rng;
use gumption::prelude::*;
use gumption::utility::Host;

use crate::inputs::{fold, random};
use crate::race::Race;

#[derive(WorldState, Clone, Copy, Debug)]
struct Senses {
    health: f32,
    ammo: f32,
    distance: f32,
    threat: f32,
    fatigue: f32,
    hunger: f32,
}

fn when(condition: bool, score: f32) -> f32 {
    if condition { score } else { 0.0 }
}

#[derive(Reasoner, Clone, Copy, Debug)]
#[reasoner(state = Senses)]
enum Want {
    #[consider(SumOfChildren, |s| 1.0 - s.distance, |s| s.health * 0.5, |s| when(s.ammo > 0.25, 0.5))]
    Attack,
    #[consider(SumOfChildren, |s| 1.0 - s.health, |s| s.threat * 0.75, |s| when(s.distance < 0.25, 0.25))]
    Flee,
    #[consider(
        SumOfChildren,
        |s| (1.0 - s.health) * (1.0 - s.health) * 1.5,
        |s| (1.0 - s.threat) * 0.5,
        |s| when(s.distance > 0.5, 0.25),
    )]
    Heal,
    #[consider(SumOfChildren, |s| 1.0 - s.ammo, |s| s.distance * 0.5, |s| when(s.ammo < 0.125, 0.375))]
    Reload,
    #[consider(
        SumOfChildren,
        |s| s.fatigue * s.fatigue * 1.25,
        |s| (1.0 - s.threat) * 0.5,
        |s| when(s.hunger < 0.5, 0.25),
    )]
    Rest,
    #[consider(SumOfChildren, |s| s.hunger * 1.25, |s| s.distance * 0.25, |s| when(s.threat < 0.5, 0.25))]
    Eat,
    #[consider(
        SumOfChildren,
        |s| s.threat * (1.0 - s.distance) * 1.5,
        |s| s.fatigue * 0.25,
        |s| when(s.ammo < 0.5, 0.5),
    )]
    Hide,
    #[consider(
        SumOfChildren,
        0.5,
        |s| (1.0 - s.fatigue) * 0.5,
        |s| when(s.threat < 0.25 && s.health > 0.5, 0.5),
    )]
    Patrol,
}

#[derive(Reasoner, Clone, Copy, Debug)]
#[reasoner(state = Senses, script = "compare/guard_score/guard.uai")]
enum Scripted {
    Attack,
    Flee,
    Heal,
    Reload,
    Rest,
    Eat,
    Hide,
    Patrol,
}

fn hand_written(senses: &Senses) -> usize {
    let Senses { health, ammo, distance, threat, fatigue, hunger } = *senses;
    let when = |condition, score| select_unpredictable(condition, score, 0.0);
    first_highest([
        (1.0 - distance) + health * 0.5 + when(ammo > 0.25, 0.5),
        (1.0 - health) + threat * 0.75 + when(distance < 0.25, 0.25),
        (1.0 - health) * (1.0 - health) * 1.5 + (1.0 - threat) * 0.5 + when(distance > 0.5, 0.25),
        (1.0 - ammo) + distance * 0.5 + when(ammo < 0.125, 0.375),
        fatigue * fatigue * 1.25 + (1.0 - threat) * 0.5 + when(hunger < 0.5, 0.25),
        hunger * 1.25 + distance * 0.25 + when(threat < 0.5, 0.25),
        threat * (1.0 - distance) * 1.5 + fatigue * 0.25 + when(ammo < 0.5, 0.5),
        0.5 + (1.0 - fatigue) * 0.5 + when((threat < 0.25) & (health > 0.5), 0.5),
    ])
}

#[inline(always)]
fn first_highest(scores: [f32; 8]) -> usize {
    let (mut best, mut top) = (0, scores[0]);
    for (option, score) in scores.into_iter().enumerate() {
        best = select_unpredictable(score > top, option, best);
        top = select_unpredictable(score > top, score, top);
    }
    best
}

fn checksum(agents: &[Senses], mut decide: impl FnMut(&Senses) -> usize) -> u64 {
    agents.iter().fold(0, |sum, senses| fold(sum, decide(senses) as u64 + 1))
}

pub fn run(size: usize, seed: u64) {
    let senses = |bits: u64| {
        let [health, ammo, distance, threat, fatigue, hunger, ..] =
            bits.to_le_bytes().map(|byte| f32::from(byte) / 256.0);
        Senses { health, ammo, distance, threat, fatigue, hunger }
    };
    let agents: &[_] = &random(seed).take(size).map(senses).collect::<Vec<_>>();
    let script = Host::<_, Scripted>::of().load(include_str!("guard.uai")).unwrap();
    let mut rng = Rng::new(seed);
    let mut loaded =
        |senses: &_| *script.select(senses, &mut rng).unwrap().single().unwrap() as usize;
    let (mut emergent, mut fasteval) = (peers::emergent(), peers::fasteval());
    Race::new(size)
        .enter("hand-written", || checksum(agents, hand_written))
        .enter("gumption", || checksum(agents, |s| Want::select(s).unwrap() as usize))
        .enter("gumption-script", || checksum(agents, |s| Scripted::select(s).unwrap() as usize))
        .enter("gumption-loaded", || checksum(agents, &mut loaded))
        .enter("emergent", || checksum(agents, &mut emergent))
        .enter("fasteval", || checksum(agents, &mut fasteval))
        .run();
}
