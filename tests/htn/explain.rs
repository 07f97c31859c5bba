//! Plans and searches as text.

use gumption::prelude::*;

#[derive(WorldState, Clone, Default)]
struct Guard {
    ammo: u8,
    depot_open: bool,
    exits: Vec<u8>,
    rounds: u8,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Guard)]
enum Act {
    #[operator(when = |s| s.ammo > 0, effect = |s| s.ammo -= 1)]
    Shoot,
    Walk {
        to: u8,
    },
    #[operator(
        when = |s| s.depot_open
            && [1, 2].iter().all(|n| { *n > s.ammo }),
        effect = |s| s.ammo = 3,
    )]
    Restock,
    #[operator(effect = |s| s.rounds = (s.rounds + 1) % 2)]
    Pace,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(ranged, then = [Arm, Shoot])]
    #[method(flee, each = |s| s.exits.iter(), then = |_, &to| [Walk { to }])]
    Fight,
    #[method(armed, when = |s| s.ammo > 0, then = [])]
    #[method(restock, then = [Walk { to: 0 }, Restock])]
    Arm,
    #[method(pace, then = [Pace, Patrol])]
    Patrol,
    #[method(done, when = n == 0, then = [])]
    #[method(again, when = n > 0, then = [Pace, Laps { n: n - 1 }])]
    Laps { n: u8 },
}

#[test]
fn a_plan_prints_as_its_tree() {
    let (guard, mut planner) = (Guard { depot_open: true, ..Guard::default() }, Planner::new());
    let tree = "\
Fight: ranged
  Arm: restock
    1. Walk { to: 0 }
    2. Restock
  3. Shoot";
    assert_eq!(planner.plan(&guard, Goal::Fight).unwrap().to_string(), tree);
    let list =
        "Laps { n: 2 }: again\n  1. Pace\nLaps { n: 1 }: again\n  2. Pace\nLaps { n: 0 }: done";
    assert_eq!(planner.plan(&guard, Goal::Laps { n: 2 }).unwrap().to_string(), list);
}

#[test]
fn why_not_leads_with_the_attempt_that_got_furthest() {
    let text = "\
no plan
furthest: [Walk { to: 0 }]
but then: Restock needs `s.depot_open && [1, 2].iter().all(|n| { *n > s.ammo })`
tried:
  > Fight: ranged
    x Arm: armed needs `s.ammo > 0`
    > Arm: restock
      + Walk { to: 0 }
      x Restock needs `s.depot_open && [1, 2].iter().all(|n| { *n > s.ammo })`
  x Fight: flee gets no binding from `s.exits.iter()`";
    assert_eq!(Planner::new().explain(&Guard::default(), Goal::Fight).to_string(), text);
}

#[test]
fn why_lists_what_was_rejected_before_the_plan() {
    let guard = Guard { exits: vec![7], ..Guard::default() };
    let text = Planner::new().explain(&guard, Goal::Fight).to_string();
    assert!(text.starts_with("plan: [Walk { to: 7 }]\ntried:\n  > Fight: ranged\n"), "{text}");
    assert!(text.ends_with("\n  > Fight: flee, binding 1\n    + Walk { to: 7 }"), "{text}");
}

#[test]
fn a_loop_is_explained_once() {
    let text = Planner::new().explain(&Guard::default(), Goal::Patrol).to_string();
    let lap = "\n  > Patrol: pace\n    + Pace";
    assert_eq!(
        text,
        format!("no plan\ntried:{lap}{lap}\n  = Patrol was already tried from this state")
    );
}
