//! All that `#[derive(Operator)]` and `#[derive(Task)]` accept.

#![deny(clippy::pedantic)]

use std::fmt::Debug;
use std::time::Duration;

use gumption::htn::Subtask;
use gumption::prelude::*;

use crate::steps;

/// A sub-domain that depends on the planner's own crate alone.
mod nav {
    use gumption::WorldState;
    use gumption_htn::{Operator, Task};

    #[derive(WorldState, Clone, Debug, Default)]
    pub struct Nav {
        pub at: u8,
        pub is_blocked: bool,
    }

    #[derive(Operator, Clone, Debug, PartialEq)]
    #[operator(state = Nav)]
    pub enum Act {
        #[operator(when = |s| !s.is_blocked, expect = |s| s.at += 1, cost = 2)]
        Step,
    }

    #[derive(Task, Clone, Debug, PartialEq)]
    #[task(operators = Act)]
    pub enum Goal {
        #[method(there, when = |s| s.at == to, then = [])]
        #[method(walk, during = |s| s.at < to, then = [Step, Reach { to }])]
        Reach { to: u8 },
    }
}

#[derive(WorldState, Clone, Debug, Default)]
struct Hero {
    legs: nav::Nav,
    horse: nav::Nav,
    bag: Vec<String>,
    gold: u32,
}

/// Shares its name with an operator, which must not hide it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Table,
}

fn is_rich(hero: &Hero) -> bool {
    hero.gold > 9
}

fn is_poor(hero: &Hero) -> bool {
    !is_rich(hero)
}

const FEE: u8 = 7;

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Hero, crate = gumption)]
enum Act {
    #[operator(include, state = legs)]
    Walk(nav::Act),
    #[operator(include, state = horse)]
    Ride(nav::Act),
    #[operator(when = |s| !s.bag.contains(item), effect = |s| s.bag.push(item.clone()))]
    Buy {
        #[operator(by_ref)]
        item: String,
    },
    #[operator(when = is_rich, cost = FEE, timeout = |s| Duration::from_secs(s.gold.into()))]
    Boast,
    #[operator(effect = |s: &mut Hero| s.gold += _0, cost = f64::from(_0) / 2.0)]
    Earn(u32),
    Place {
        on: Place,
    },
    /// Its fields have the names that generated code might have used.
    #[operator(when = |s| s.gold == state + list + method + other + hasher)]
    Count {
        state: u32,
        list: u32,
        method: u32,
        other: u32,
        hasher: u32,
    },
}

/// Tasks in another enum, over the same state and operators.
#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Chore {
    #[method(work, when = is_poor, then = [Earn(5), Save])]
    #[method(rest, then = [])]
    Save,
}

fn wishes(_: &Hero) -> [&'static str; 2] {
    ["rope", "lamp"]
}

fn purchase(_: &Hero, item: &str) -> Vec<Act> {
    vec![Act::Buy { item: item.into() }]
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[task(include, state = legs, operators = Act::Walk)]
    OnFoot(nav::Goal),
    #[task(include, state = horse, operators = Act::Ride)]
    Mounted(nav::Goal),
    #[task(include)]
    Chore(Chore),

    #[method(walk, then = [OnFoot(nav::Goal::Reach { to })])]
    #[method(ride, then = [Mounted(nav::Goal::Reach { to })])]
    Travel { to: u8 },

    #[method(by_paths, each = wishes, then = purchase)]
    Shop,

    #[method(everything, then = |s| [
        Place { on: Place::Table },
        ..list.iter().map(|item| Buy { item: item.clone() }),
        ..s.bag.first().map(|_| Earn(1)),
        if is_rich(s) { Boast } else { Chore::Save },
        ..[Subtask::Task(Goal::Shop), Subtask::Step(Act::Boast)],
    ])]
    Errands {
        #[task(by_ref)]
        list: Vec<String>,
    },

    #[method(branches, then = |s| {
        let state = s.gold;
        match state {
            0 => [],
            1 if list > 0 => [Count { state, list: 0, method: 0, other: 0, hasher: 0 }],
            _ => if list > 0 { [Earn(list), Self::Shop] } else { Some(Act::Boast) },
        }
    })]
    Vary { list: u32 },
}

fn buy(item: &str) -> Act {
    Act::Buy { item: item.into() }
}

#[test]
fn a_sub_domain_works_on_its_part_of_the_state() {
    let mut hero = Hero::default();
    assert_eq!(steps(&hero, Goal::Travel { to: 2 }), vec![Act::Walk(nav::Act::Step); 2]);
    hero.legs.is_blocked = true;
    let mut planner = Planner::new();
    let plan = planner.cheapest(&hero, Goal::Travel { to: 2 }).unwrap();
    assert_eq!(plan.steps(), vec![Act::Ride(nav::Act::Step); 2]);
    let end = plan.replay(&hero).unwrap();
    assert_eq!((end.legs.at, end.horse.at, plan.cost().to_string()), (0, 2, "4".into()));
    assert_eq!(steps(&hero.horse, nav::Goal::Reach { to: 1 }), [nav::Act::Step]);
}

#[test]
fn functions_stand_for_closures() {
    let hero = Hero { bag: vec!["rope".into()], ..Hero::default() };
    assert_eq!(steps(&hero, Goal::Shop), [buy("lamp")]);
}

#[test]
fn lists_can_be_computed() {
    let hero = Hero { bag: vec!["map".into()], ..Hero::default() };
    let goal = Goal::Errands { list: vec!["rope".into(), "egg".into()] };
    let (place, earn) = (Act::Place { on: Place::Table }, Act::Earn);
    let expected =
        [place, buy("rope"), buy("egg"), earn(1), earn(5), earn(5), buy("lamp"), Act::Boast];
    assert_eq!(steps(&hero, goal), expected);
}

#[test]
fn lists_can_branch() {
    let vary = |gold, list| steps(&Hero { gold, ..Hero::default() }, Goal::Vary { list });
    assert_eq!(vary(0, 1), []);
    assert_eq!(vary(1, 1), [Act::Count { state: 1, list: 0, method: 0, other: 0, hasher: 0 }]);
    assert_eq!(vary(2, 3), [Act::Earn(3), buy("rope")]);
    assert_eq!(vary(10, 0), [Act::Boast]);
}

#[test]
fn costs_and_timeouts_are_values_or_closures() {
    let hero = Hero { gold: 30, ..Hero::default() };
    let costs = [Act::Boast, Act::Earn(3), buy("egg")].map(|act| act.cost(&hero).to_string());
    assert_eq!(costs, ["7", "1.5", "1"]);
    assert_eq!(Act::Boast.timeout(&hero), Some(Duration::from_secs(30)));
    assert_eq!(Act::Earn(1).timeout(&hero), None);
}

#[test]
fn a_domain_describes_itself() {
    let travel = Goal::Travel { to: 0 }.info();
    assert_eq!(
        travel.methods.iter().map(|m| (m.name, m.then)).collect::<Vec<_>>(),
        [("walk", &["OnFoot"][..]), ("ride", &["Mounted"])]
    );
    let reach = Goal::OnFoot(nav::Goal::Reach { to: 0 }).info();
    assert_eq!((reach.name, reach.methods[1].during), ("Reach", Some("s.at < to")));
    assert_eq!(Goal::ALL[0].includes, Some(nav::Goal::ALL));
    assert_eq!(Act::Walk(nav::Act::Step).info().when, Some("!s.is_blocked"));
}

#[test]
fn domains_can_be_generic_and_nest_twice() {
    #[derive(Operator, Clone, Debug, PartialEq)]
    #[operator(state = Option<T>)]
    enum Slot<T: WorldState + Copy + Debug> {
        #[operator(when = Option::is_none, effect = |s| *s = Some(item))]
        Fill { item: T },
    }
    #[derive(Task, Clone, Debug)]
    #[task(operators = Slot<T>)]
    enum Stock<T: WorldState + Copy + Debug> {
        #[method(fill, then = [Fill { item }])]
        With { item: T },
    }
    #[derive(Operator, Clone, Debug, PartialEq)]
    #[operator(state = (u8, (Option<f32>, u8)))]
    enum Shelf {
        #[operator(include, state = 1 .0)]
        Slot(Slot<f32>),
    }
    #[derive(Task, Clone, Debug)]
    #[task(operators = Shelf)]
    enum Middle {
        #[task(include, state = 1 .0)]
        Stock(Stock<f32>),
    }
    #[derive(Task, Clone, Debug)]
    #[task(operators = Shelf)]
    enum Top {
        #[task(include)]
        Middle(Middle),
        #[method(both, then = [Middle::Stock(Stock::With { item: 1.0 }), Slot::Fill { item: 2.0_f32 }])]
        #[method(one, then = [Middle::Stock(Stock::With { item: 3.0 })])]
        Start,
    }
    assert_eq!(steps(&(0, (None, 0)), Top::Start), [Shelf::Slot(Slot::Fill { item: 3.0 })]);
}
