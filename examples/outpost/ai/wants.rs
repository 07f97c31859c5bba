//! Utility: which goal is worth most now.

use gumption::prelude::*;
use gumption::utility::Response;
use serde::{Deserialize, Serialize};

use super::Pursuit;
use super::facts::Facts;
use super::plans::Goal;

/// Scratches count for little, and then the wish to live takes over.
fn need_to_recover(facts: &Facts) -> f32 {
    Response::logistic(9.0, 0.5).at(facts.wounds())
}

/// What a guard can want.
#[derive(Reasoner, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reasoner(state = Facts, default = Patrol)]
pub enum Duty {
    #[consider(Product, |s| s.sees_foe, |s| 0.9 - 0.3 * s.wounds())]
    Fight,
    #[consider(Product, need_to_recover)]
    Recover,
    #[consider(AllOrNothingFixed { score: 0.6 }, |s| s.alarm)]
    AnswerAlarm,
    #[consider(Product, |s| 0.5 * Response::power(2.0).at(s.shots_spent()))]
    Resupply,
    #[consider(FixedScore { score: 0.2 })]
    Patrol,
}

/// What an intruder can want.
#[derive(Reasoner, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reasoner(state = Facts, default = Steal)]
pub enum Scheme {
    #[consider(Product, |s| s.sees_foe, |s| !s.has_loot, |s| 0.8 - 0.4 * s.wounds())]
    Fight,
    #[consider(Product, need_to_recover)]
    Recover,
    #[consider(SumOfChildren, |_| 0.4, |s| 0.3 * f32::from(s.has_loot))]
    Steal,
}

impl From<Duty> for Pursuit {
    fn from(duty: Duty) -> Self {
        let goal = match duty {
            Duty::Fight => Goal::Fight,
            Duty::Recover => Goal::Recover,
            Duty::AnswerAlarm => Goal::SearchVault,
            Duty::Resupply => Goal::Resupply,
            Duty::Patrol => Goal::Patrol,
        };
        Runner::new(goal).doing()
    }
}

impl From<Scheme> for Pursuit {
    fn from(scheme: Scheme) -> Self {
        let goal = match scheme {
            Scheme::Fight => Goal::Fight,
            Scheme::Recover => Goal::Recover,
            Scheme::Steal => Goal::Steal,
        };
        Runner::new(goal).doing()
    }
}
