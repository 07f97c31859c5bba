//! `guard-tick`: agents tick one 37-node tree for 100 frames. The unit is one agent's tick.

mod derived;
mod hand_written;
mod loaded;
mod peers;
mod tuples;

use gumption::bt::Loaded;
use gumption::prelude::*;

use crate::inputs::{Guard, fold, guards};
use crate::race::Race;

const FRAMES: usize = 100;
const SITUATIONS: usize = 4096;

#[derive(Context)]
struct Npc<'a> {
    facts: &'a Guard,
    sum: u64,
}

impl Npc<'_> {
    /// One tick of the action `id`, which takes `ticks` in all. Returns whether it was the last.
    #[inline]
    fn work(&mut self, id: u8, ticks: u8, done: &mut u8) -> bool {
        self.sum = fold(self.sum, id.into());
        *done += 1;
        if *done < ticks {
            return false;
        }
        *done = 0;
        true
    }
}

pub fn run(size: usize, seed: u64) {
    // A `bhv` tree names its context, so that context cannot borrow for a frame.
    let facts = guards(SITUATIONS, seed).leak().first_chunk().expect("one guard a situation");
    let mut field = Field { race: Race::new(size * FRAMES), size, facts };
    field =
        field.enter("hand-written", hand_written::Machine::default, hand_written::Machine::tick);
    field = field.enter("gumption", derived::Tree::default, |tree, npc| _ = tree.tick(npc));
    field = field.enter("gumption-tuples", tuples::tree, |tree, npc| _ = tree.tick(npc));
    let tree = &*Box::leak(Box::new(loaded::tree()));
    field = field.enter(
        "gumption-loaded",
        move || Loaded::new(tree),
        move |agent, npc| loaded::tick(agent, tree, npc),
    );
    field = field.enter("bhv", peers::bhv, |tree, npc| _ = bhv::Bhv::update(tree, npc));
    field = field.enter("bonsai-bt", peers::bonsai, peers::tick_bonsai);
    field.race.run();
}

struct Field {
    race: Race<'static>,
    size: usize,
    facts: &'static [Guard; SITUATIONS],
}

impl Field {
    fn enter<T>(
        self,
        name: &'static str,
        make: impl Fn() -> T + 'static,
        tick: impl Fn(&mut T, &mut Npc<'static>) + 'static,
    ) -> Self {
        let Self { race, size, facts } = self;
        let agents = move || (0..size).map(|_| (make(), 0)).collect::<Vec<_>>();
        let race = race.enter_with(name, agents, move |agents| {
            for frame in 0..FRAMES {
                for (number, (brain, sum)) in agents.iter_mut().enumerate() {
                    let mut npc =
                        Npc { facts: &facts[(number * 7 + frame) % SITUATIONS], sum: *sum };
                    tick(brain, &mut npc);
                    *sum = npc.sum;
                }
            }
            agents.iter().fold(0, |total: u64, (_, sum)| total.wrapping_add(*sum))
        });
        Self { race, size, facts }
    }
}
