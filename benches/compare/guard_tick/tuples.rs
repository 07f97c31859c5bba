//! The tree as tuples and closures.

use gumption::bt::{condition, invert, selector, sequence};
use gumption::prelude::*;

use super::Npc;
use super::derived::Work;

pub fn tree() -> impl for<'a> Behavior<Npc<'a>> {
    selector((
        sequence((
            condition(|npc: &Npc| npc.facts.health < 30),
            selector((
                sequence((
                    condition(|npc: &Npc| npc.facts.medkits > 0),
                    selector((condition(|npc: &Npc| npc.facts.in_cover), Work::<1, 2>::default())),
                    Work::<2, 3>::default(),
                )),
                Work::<3, 4>::default(),
            )),
        )),
        sequence((
            condition(|npc: &Npc| npc.facts.enemy_visible),
            selector((condition(|npc: &Npc| npc.facts.alarm), Work::<4, 1>::default())),
            selector((
                sequence((
                    condition(|npc: &Npc| npc.facts.ammo > 0),
                    invert(condition(|npc: &Npc| npc.facts.enemy_near)),
                    Work::<5, 2>::default(),
                    Work::<6, 1>::default(),
                )),
                sequence((
                    condition(|npc: &Npc| npc.facts.enemy_near),
                    invert(condition(|npc: &Npc| npc.facts.tired)),
                    Work::<7, 1>::default(),
                )),
                Work::<8, 3>::default(),
            )),
        )),
        sequence((
            condition(|npc: &Npc| npc.facts.noise),
            Work::<9, 4>::default(),
            Work::<10, 2>::default(),
        )),
        sequence((condition(|npc: &Npc| npc.facts.tired), Work::<11, 3>::default())),
        Work::<12, 2>::default(),
    ))
}
