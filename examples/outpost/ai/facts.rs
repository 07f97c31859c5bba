//! What an agent knows: the state that its wants score and its plans change.

use gumption::prelude::*;
use gumption::{HasRng, Rng};
use serde::{Deserialize, Serialize};

use crate::world::{Cell, Foe, Place, Side};

pub const FULL_HEALTH: u8 = 100;
/// How many shots a clip holds.
pub const CLIP: u8 = 3;
pub const SPARE_CLIPS: u8 = 2;
/// The posts that guards walk between, in order.
const ROUND: [Place; 4] = [Place::Gate, Place::Tower, Place::Yard, Place::Armoury];

#[derive(WorldState, Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    #[state(constant)]
    pub side: Side,
    pub at: Option<Place>,
    pub health: u8,
    pub ammo: u8,
    pub clips: u8,
    pub has_bandage: bool,
    pub has_loot: bool,
    pub next_post: Place,
    pub sees_foe: bool,
    pub foe_in_reach: bool,
    pub alarm: bool,
}

impl Facts {
    pub fn new(side: Side, rng: &mut Rng) -> Self {
        Self {
            side,
            at: Some(side.home()),
            health: FULL_HEALTH,
            ammo: CLIP,
            clips: rng.next_in(0..usize::from(SPARE_CLIPS) + 1) as u8,
            has_bandage: true,
            has_loot: false,
            next_post: ROUND[rng.next_in(0..ROUND.len())],
            sees_foe: false,
            foe_in_reach: false,
            alarm: false,
        }
    }

    pub fn sense(&mut self, here: Cell, foe: Option<Foe>, alarm: bool) {
        self.at = here.place();
        self.sees_foe = foe.is_some();
        self.foe_in_reach = foe.is_some_and(|foe| here.steps_to(foe.cell) <= 1);
        self.alarm = alarm;
    }

    /// From 0 when unhurt to 1 when down.
    pub fn wounds(&self) -> f32 {
        1.0 - f32::from(self.health) / f32::from(FULL_HEALTH)
    }

    /// From 0 with every clip full to 1 with no shot left.
    pub fn shots_spent(&self) -> f32 {
        1.0 - f32::from(self.ammo + self.clips * CLIP) / f32::from((1 + SPARE_CLIPS) * CLIP)
    }

    pub fn move_to_next_post(&mut self) {
        let mut later = ROUND.into_iter().skip_while(|post| *post != self.next_post);
        self.next_post = later.nth(1).unwrap_or(ROUND[0]);
    }
}
