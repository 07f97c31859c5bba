#![allow(dead_code, unused_imports)]

pub use gumption::prelude::*;

#[derive(WorldState, Clone)]
pub struct Guard {
    pub ammo: u8,
    pub exits: Vec<u8>,
}

#[derive(Operator, Clone, Debug)]
#[operator(state = Guard)]
pub enum Act {
    Shoot,
    GoTo { to: u8 },
}
