//! An option can run any of the three systems.

use std::time::Duration;

use gumption::bt::{Sequence, sequence};
use gumption::prelude::*;
use gumption::{Desk, HandOff, Notice, Outcome};

use crate::{Cat, Want, cat};

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Cat)]
enum Act {
    Stalk,
    Pounce,
    Bat,
    Chew,
    Knead,
    Doze,
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[method(hunt, then = [Stalk, Pounce])]
    Feed,
}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = Cat, pick = first)]
enum Game {
    #[consider(SumOfChildren, |cat| cat.toys)]
    Bat,
    #[consider(FixedScore)]
    Chew,
}

impl From<Game> for HandOff<Act> {
    fn from(game: Game) -> Self {
        Self::from(if matches!(game, Game::Bat) { Act::Bat } else { Act::Chew })
    }
}

#[derive(Behavior)]
enum Doing {
    Plan(Box<Runner<Goal, HandOff<Act>>>),
    Think(Decider<Game, HandOff<Act>>),
    Tree(Sequence<(HandOff<Act>, HandOff<Act>)>),
}

impl From<Want> for Doing {
    fn from(want: Want) -> Self {
        match want {
            Want::Eat => Self::Plan(Box::new(Runner::new(Goal::Feed).doing())),
            Want::Play => Self::Think(Decider::default()),
            Want::Nap => Self::Tree(sequence((Act::Knead.into(), Act::Doze.into()))),
        }
    }
}

#[derive(Context)]
struct Home {
    #[context(state)]
    cat: Cat,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: Planner<Goal>,
    #[context(desk)]
    desk: Desk<Act>,
}

impl Home {
    fn new(cat: Cat) -> Self {
        Self { cat, now: Duration::ZERO, planner: Planner::new(), desk: Desk::new() }
    }

    /// Ticks once, and gives what the engine is told to start (`+`) and to halt (`-`).
    fn tick(&mut self, mind: &mut Decider<Want, Doing>) -> (Status, String) {
        let status = mind.tick(self);
        let notices = std::iter::from_fn(|| self.desk.next_notice()).map(|notice| match notice {
            Notice::Started(_, act) => format!("+{act:?}"),
            Notice::Halted(_, act) => format!("-{act:?}"),
        });
        (status, notices.collect())
    }

    fn finish(&mut self, outcome: Outcome) {
        let (ticket, _) = self.desk.running().next().unwrap();
        self.desk.finish(ticket, outcome);
    }
}

#[test]
fn an_option_runs_a_plan_to_its_end() {
    let (mut mind, mut home) = (Decider::default(), Home::new(cat(1.0, 0.0)));
    assert_eq!(home.tick(&mut mind).1, "+Stalk");
    home.finish(Outcome::Success);
    assert_eq!(home.tick(&mut mind).1 + &home.tick(&mut mind).1, "+Pounce");
    home.finish(Outcome::Success);
    assert_eq!(home.tick(&mut mind), (Status::Success, String::new()));
}

#[test]
fn an_option_runs_a_tree_to_its_end() {
    let (mut mind, mut home) = (Decider::default(), Home::new(cat(0.0, 0.0)));
    assert_eq!(home.tick(&mut mind).1, "+Knead");
    home.finish(Outcome::Success);
    assert_eq!(home.tick(&mut mind).1, "+Doze");
    home.finish(Outcome::Success);
    assert_eq!(home.tick(&mut mind), (Status::Success, String::new()));
}

#[test]
fn a_halt_reaches_the_innermost_action() {
    let (mut mind, mut home) = (Decider::default(), Home::new(cat(0.0, 0.5)));
    assert_eq!(home.tick(&mut mind).1, "+Chew");
    home.cat.toys = 1;
    assert_eq!(home.tick(&mut mind).1, "-Chew+Bat");
    home.cat.hunger = 1.0;
    assert_eq!(home.tick(&mut mind).1, "-Bat+Stalk");
    home.cat = cat(0.0, 0.0);
    assert_eq!(home.tick(&mut mind).1, "-Stalk+Knead");
    home.cat.fun = 0.5;
    assert_eq!(home.tick(&mut mind).1, "-Knead+Chew");
}
