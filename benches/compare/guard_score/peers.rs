//! The same decision in other crates.

use std::cmp::Reverse;

use emergent::prelude::{
    ClosureConsideration, DecisionMaker, EvaluatorSum, NoTask, Reasoner, ReasonerState,
    ReasonerStateSelector,
};
use fasteval::{Compiler, Evaler, Parser, Slab};

use super::{Senses, first_highest, when};

/// Its own selector breaks ties in a hash map's order.
struct FirstHighest;

impl ReasonerStateSelector<Senses, usize> for FirstHighest {
    fn select_state(&self, _: &Senses, scored: &[(&usize, f32)]) -> Option<usize> {
        // No score is negative, so their bits are in their order.
        let best = scored.iter().max_by_key(|&&(option, score)| (score.to_bits(), Reverse(option)));
        best.map(|&(&option, _)| option)
    }
}

pub(super) fn emergent() -> impl FnMut(&Senses) -> usize {
    macro_rules! sum {
        (|$s:ident| $($score:expr),*) => {{
            let sum = EvaluatorSum::default()
                $(.consideration(ClosureConsideration::new(|#[allow(unused)] $s: &Senses| $score)))*;
            ReasonerState::new(sum, NoTask)
        }};
    }
    let options = [
        sum!(|s| 1.0 - s.distance, s.health * 0.5, when(s.ammo > 0.25, 0.5)),
        sum!(|s| 1.0 - s.health, s.threat * 0.75, when(s.distance < 0.25, 0.25)),
        sum!(
            |s| (1.0 - s.health) * (1.0 - s.health) * 1.5,
            (1.0 - s.threat) * 0.5,
            when(s.distance > 0.5, 0.25)
        ),
        sum!(|s| 1.0 - s.ammo, s.distance * 0.5, when(s.ammo < 0.125, 0.375)),
        sum!(|s| s.fatigue * s.fatigue * 1.25, (1.0 - s.threat) * 0.5, when(s.hunger < 0.5, 0.25)),
        sum!(|s| s.hunger * 1.25, s.distance * 0.25, when(s.threat < 0.5, 0.25)),
        sum!(|s| s.threat * (1.0 - s.distance) * 1.5, s.fatigue * 0.25, when(s.ammo < 0.5, 0.5)),
        sum!(|s| 0.5, (1.0 - s.fatigue) * 0.5, when(s.threat < 0.25 && s.health > 0.5, 0.5)),
    ];
    let mut reasoner = Reasoner::with_selector((0..).zip(options).collect(), FirstHighest);
    move |senses| reasoner.decide(&mut { *senses }).unwrap()
}

/// One compiled expression for each option. It has no conditional, so a test is multiplied in.
pub(super) fn fasteval() -> impl FnMut(&Senses) -> usize {
    let options = [
        "1 - distance + health * 0.5 + (ammo > 0.25) * 0.5",
        "1 - health + threat * 0.75 + (distance < 0.25) * 0.25",
        "(1 - health) * (1 - health) * 1.5 + (1 - threat) * 0.5 + (distance > 0.5) * 0.25",
        "1 - ammo + distance * 0.5 + (ammo < 0.125) * 0.375",
        "fatigue * fatigue * 1.25 + (1 - threat) * 0.5 + (hunger < 0.5) * 0.25",
        "hunger * 1.25 + distance * 0.25 + (threat < 0.5) * 0.25",
        "threat * (1 - distance) * 1.5 + fatigue * 0.25 + (ammo < 0.5) * 0.5",
        "0.5 + (1 - fatigue) * 0.5 + (threat < 0.25) * (health > 0.5) * 0.5",
    ]
    .map(|source| {
        let mut slab = Slab::new();
        let parsed = Parser::new().parse(source, &mut slab.ps).unwrap();
        (parsed.from(&slab.ps).compile(&slab.ps, &mut slab.cs), slab)
    });
    move |senses| {
        let mut inputs = |name: &str, _: Vec<f64>| {
            Some(f64::from(match name {
                "health" => senses.health,
                "ammo" => senses.ammo,
                "distance" => senses.distance,
                "threat" => senses.threat,
                "fatigue" => senses.fatigue,
                _ => senses.hunger,
            }))
        };
        first_highest(
            options.each_ref().map(|(score, slab)| score.eval(slab, &mut inputs).unwrap() as f32),
        )
    }
}
