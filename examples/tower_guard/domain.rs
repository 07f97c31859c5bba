//! Above 10 HP, attack an enemy within 5 m. Otherwise walk to the nearest tower and wait.

use std::time::Duration;

use gumption::bt::{
    End, action, guard, on_end, otherwise, priority, restart_after, sequence, wait,
};
use gumption::prelude::*;

pub const FRAME: Duration = Duration::from_millis(100);
const METRES_A_FRAME: f32 = 0.4;

/// Places are metres along the wall.
#[derive(Context)]
pub struct Guard {
    #[context(clock)]
    pub now: Duration,
    pub hp: u32,
    pub at: f32,
    pub enemy_at: Option<f32>,
    pub towers: Vec<f32>,
    pub news: Vec<String>,
}

pub fn brain() -> impl Behavior<Guard> {
    let retreat = sequence((action(Guard::walk_to_tower), wait(Duration::from_secs(2))));
    let duty = priority((guard(Guard::can_fight, action(Guard::attack)), otherwise(retreat)));
    restart_after(Duration::from_millis(1500), on_end(Guard::report, duty))
}

impl Guard {
    pub fn on_duty() -> Self {
        let (towers, news) = (vec![-20.0, 8.0], Vec::new());
        Self { now: Duration::ZERO, hp: 25, at: 0.0, enemy_at: Some(-3.0), towers, news }
    }

    fn distance_to(&self, place: f32) -> f32 {
        (place - self.at).abs()
    }

    fn can_fight(&self) -> bool {
        self.hp > 10 && self.enemy_at.is_some_and(|enemy| self.distance_to(enemy) <= 5.0)
    }

    fn attack(&mut self) {
        self.hp -= 6;
        self.news.push(format!("trades blows, and has {} HP left", self.hp));
    }

    fn walk_to_tower(&mut self) -> Status {
        let nearer = |a: &f32, b: &f32| self.distance_to(*a).total_cmp(&self.distance_to(*b));
        let Some(tower) = self.towers.iter().copied().min_by(nearer) else {
            return Status::Failure;
        };
        if self.distance_to(tower) > METRES_A_FRAME {
            self.at += METRES_A_FRAME.copysign(tower - self.at);
            return Status::Running;
        }
        self.at = tower;
        self.news.push(format!("waits at the tower at {tower} m"));
        Status::Success
    }

    fn report(&mut self, end: End) {
        self.news.push(format!("the tree ends: {end:?}"));
    }
}
