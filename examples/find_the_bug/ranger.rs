//! A ranger who hunts, heals and shops. Three faults are planted here. Can you spot them first?

use gumption::prelude::*;
// In a game, write `#[cfg(test)]` here and `cfg_attr(test, ..)` on the derive and its attributes.
use gumption_check::prelude::*;

const POTION_PRICE: i32 = 15;

#[derive(WorldState, Arbitrary, Clone, Debug, PartialEq)]
pub struct Ranger {
    #[proptest(strategy = "1..=100u8")]
    pub health: u8,
    #[proptest(strategy = "0..=40")]
    pub gold: i32,
    #[proptest(strategy = "0..=2u8")]
    pub potions: u8,
    #[proptest(strategy = "0..=5u8")]
    pub arrows: u8,
    pub in_town: bool,
    pub wolf_near: bool,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Ranger)]
pub enum Act {
    #[operator(when = |r| r.arrows > 0, effect = |r| r.arrows -= 1, expect = |r| r.wolf_near = false)]
    Shoot,
    #[operator(expect = |r| (r.wolf_near, r.health) = (false, r.health.saturating_sub(20)))]
    Stab,
    #[operator(expect = |r| (r.wolf_near, r.in_town) = (false, true))]
    RunToTown,
    #[operator(expect = |r| r.in_town = true)]
    WalkToTown,
    #[operator(
        when = |r| r.in_town && r.gold > 0,
        effect = |r| (r.gold, r.potions) = (r.gold - POTION_PRICE, r.potions + 1),
    )]
    BuyPotion,
    #[operator(when = |r| r.potions > 0, effect = |r| (r.potions, r.health) = (r.potions - 1, 100))]
    Drink,
    #[operator(effect = |r| r.health = (r.health + 10).min(100))]
    Sleep,
    #[operator(expect = |r| (r.in_town, r.gold) = (false, r.gold + 5))]
    Hunt,
}

#[derive(Task, Clone, Copy, Debug, PartialEq)]
#[task(operators = Act)]
pub enum Goal {
    #[method(danger, when = |r| r.wolf_near, then = [Fight])]
    #[method(peace, when = |r| !r.wolf_near, then = [Prosper])]
    Live,

    #[method(bow, then = [Shoot])]
    #[method(knife, when = |r| r.health > 50, then = [Stab])]
    #[method(flee, when = |r| r.health < 50, then = [RunToTown])]
    Fight,

    #[method(rest, when = |r| r.health < 60, then = [Sleep])]
    #[method(first_aid, when = |r| r.health < 25, then = [Drink])]
    #[method(restock, when = |r| r.potions == 0, then = [BeInTown, BuyPotion, Hunt])]
    #[method(work, then = [Hunt])]
    Prosper,

    #[method(already, when = |r| r.in_town, then = [])]
    #[method(walk, then = [WalkToTown])]
    BeInTown,
}
