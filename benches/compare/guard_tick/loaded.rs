//! The tree as a file, with its conditions as expressions.

use std::time::Duration;

use gumption::Rng;
use gumption::bt::{HasTree, Host, Loaded, Tree};
use gumption::prelude::*;
use serde::Deserialize;

use super::Npc;
use crate::inputs::Guard;

pub fn tree() -> Tree<Guard, Work> {
    Host::new().load(include_str!("guard.ron")).expect("the tree has no mistake")
}

#[inline]
pub fn tick(agent: &mut Loaded<Guard, Work>, tree: &Tree<Guard, Work>, npc: &mut Npc<'_>) {
    let (facts, sum) = (npc.facts, npc.sum);
    let (now, rng) = Default::default();
    let mut cx = Scene { npc: Npc { facts, sum }, facts, now, rng, tree };
    agent.tick(&mut cx);
    npc.sum = cx.npc.sum;
}

/// A file may hold any node, so its context has a clock and random numbers too.
#[derive(Context)]
struct Scene<'a> {
    npc: Npc<'a>,
    #[context(state)]
    facts: &'a Guard,
    #[context(clock)]
    now: Duration,
    #[context(rng)]
    rng: Rng,
    tree: &'a Tree<Guard, Work>,
}

impl HasTree<Work> for Scene<'_> {
    fn tree(&self) -> &Tree<Guard, Work> {
        self.tree
    }
}

#[derive(Deserialize, Clone, Debug)]
pub struct Work {
    id: u8,
    ticks: u8,
    #[serde(skip)]
    done: u8,
}

impl Behavior<Scene<'_>> for Work {
    fn tick(&mut self, scene: &mut Scene<'_>) -> Status {
        let is_done = scene.npc.work(self.id, self.ticks, &mut self.done);
        if is_done { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, _: &mut Scene<'_>) {
        self.done = 0;
    }
}
