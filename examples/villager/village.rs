//! What a villager knows, and what that makes them want.

use gumption::prelude::*;

/// Needs run from 0, met, to 1, desperate. Places are paces along the village's one road.
#[derive(WorldState, Clone, Debug)]
pub struct Villager {
    pub at: f32,
    pub hunger: f32,
    pub fatigue: f32,
    pub loneliness: f32,
    pub hour: f32,
    pub wolf_near: bool,
    pub berries: Vec<Bush>,
    pub friends: Vec<Friend>,
}

#[derive(WorldState, Clone, Debug)]
pub struct Bush {
    pub at: f32,
    pub ripe: u8,
}

#[derive(WorldState, Clone, Debug)]
pub struct Friend {
    pub name: &'static str,
    pub at: f32,
    pub fondness: f32,
}

impl Villager {
    /// At dawn, at home.
    pub fn new() -> Self {
        Self {
            at: 0.0,
            hunger: 0.5,
            fatigue: 0.0,
            loneliness: 0.2,
            hour: 6.0,
            wolf_near: false,
            berries: vec![Bush { at: 20.0, ripe: 1 }, Bush { at: 70.0, ripe: 9 }],
            friends: vec![
                Friend { name: "Ada", at: 90.0, fondness: 1.0 },
                Friend { name: "Bo", at: 30.0, fondness: 0.6 },
            ],
        }
    }

    /// 1 close by, falling to 0 at the limit of a reasonable walk.
    fn nearness(&self, place: f32) -> f32 {
        Response::smoothstep(200.0, 0.0).at((place - self.at).abs())
    }
}

/// How sleepy each hour of the day makes a villager.
const BEDTIME: Response = Response::piecewise(&[(4.0, 1.0), (7.0, 0.1), (20.0, 0.1), (22.0, 1.0)]);

#[derive(Reasoner, Clone, Copy, Debug, PartialEq)]
#[reasoner(state = Villager, default = Work)]
pub enum Want {
    /// No need, however desperate, competes with a wolf.
    #[consider(AllOrNothingFixed, priority = 1, |v| v.wolf_near)]
    Hide,
    /// A little hunger is nothing, and then it quickly matters.
    #[consider(
        Product,
        each = |v| (0..v.berries.len()).map(|bush| Eat { bush }),
        |v| v.berries[bush].ripe > 0,
        |v| Response::logistic(10.0, 0.6).at(v.hunger),
        |v| v.nearness(v.berries[bush].at),
    )]
    Eat { bush: usize },
    #[consider(
        Product,
        each = |v| (0..v.friends.len()).map(|friend| Visit { friend }),
        |v| Response::power(3.0).at(v.loneliness),
        |v| v.friends[friend].fondness,
        |v| v.nearness(v.friends[friend].at),
    )]
    Visit { friend: usize },
    #[consider(Product, |v| v.fatigue, |v| BEDTIME.at(v.hour))]
    Sleep,
    #[consider(FixedScore { score: 0.3 })]
    Work,
}
