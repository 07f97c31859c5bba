//! The cheapest plan.

use gumption::htn::{Limits, PlanError};
use gumption::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::river::{self, River};

const GOAL: u8 = 9;

#[derive(WorldState, Clone, Debug)]
struct Graph {
    at: u8,
    #[state(constant)]
    edges: Vec<(u8, u8, f32)>,
    #[state(constant)]
    estimates: [f32; 10],
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Graph)]
enum Act {
    #[operator(when = |s| s.at == from, effect = |s| s.at = to, cost = toll)]
    Go { from: u8, to: u8, toll: f32 },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[task(heuristic = |s| s.estimates[usize::from(s.at)])]
    #[method(there, when = |s| s.at == GOAL, then = [])]
    #[method(on, each = |s| &s.edges, then = |_, &(from, to, toll)| [Go { from, to, toll }, Arrive])]
    Arrive,

    /// The same paths by recursion on both sides, which takes frames.
    #[task(heuristic = |s| s.estimates[usize::from(s.at)])]
    #[method(somehow, then = [Wander, Stop])]
    ArriveSomehow,
    #[method(twice, then = [Wander, Wander])]
    #[method(once, each = |s| &s.edges, then = |_, &(from, to, toll)| [Go { from, to, toll }])]
    Wander,
    #[method(there, when = |s| s.at == GOAL, then = [])]
    Stop,
}

fn graph(edges: &[(u8, u8, f32)]) -> Graph {
    Graph { at: 0, edges: edges.to_vec(), estimates: [0.0; 10] }
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_cheapest() {
    let mut graph = graph(&[(0, 1, 1.0), (0, 2, 3.0), (1, 2, 1.0), (2, GOAL, 3.0)]);
    graph.estimates[1] = 4.0;
    assert_eq!(Planner::new().cheapest(&graph, Goal::Arrive).unwrap().cost(), 5.0);
}

#[test]
fn a_heuristic_saves_steps() {
    let mut graph = graph(&[(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.0), (0, GOAL, 5.0)]);
    let mut planner = Planner::new();
    planner.cheapest(&graph, Goal::Arrive).unwrap();
    let blind = planner.steps_taken();
    graph.estimates[1] = 9.0;
    assert_eq!(planner.cheapest(&graph, Goal::Arrive).unwrap().cost(), 5.0);
    assert!(planner.steps_taken() < blind / 2);
}

#[test]
fn a_bad_cost_names_its_operator() {
    for (toll, shown) in [(-1.0, "-1.0 } costs -1"), (f32::NAN, "NaN } costs NaN")] {
        let error = Planner::new().cheapest(&graph(&[(0, GOAL, toll)]), Goal::Arrive).unwrap_err();
        let message =
            format!("Go {{ from: 0, to: 9, toll: {shown}, but a cost must be zero or more");
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn at_its_limit_it_gives_the_best_so_far_unproven() {
    let edges = [(0, GOAL, 50.0), (0, GOAL, 20.0), (0, 1, 1.0), (1, 2, 1.0), (2, GOAL, 1.0)];
    let best = |steps| {
        let mut planner = Planner::with_limits(Limits::DEFAULT.steps(steps));
        let plan = planner.cheapest(&graph(&edges), Goal::Arrive);
        plan.map(|plan| (plan.cost(), plan.is_proven_cheapest()))
    };
    assert_eq!(best(1), Err(PlanError::LimitReached));
    assert_eq!(best(4), Ok((50.0, false)));
    assert_eq!(best(1_000), Ok((3.0, true)));
    let costs = Vec::from_iter((4..100).map(|steps| best(steps).unwrap().0));
    assert!(costs.is_sorted_by(|a, b| a >= b), "{costs:?}");
}

#[test]
fn rivers_take_their_known_fewest_crossings() {
    let mut planner = Planner::new();
    let mut fewest = |pairs, seats| {
        let plan = planner.cheapest(&River::new(pairs, seats), river::Goal::Cross)?;
        assert!(plan.replay(plan.start()).unwrap().is_crossed());
        assert_eq!(plan.steps().len() as f64, 3.0 * plan.cost());
        Ok(plan.cost())
    };
    assert_eq!([fewest(3, 2), fewest(5, 3)], [Ok(11.0), Ok(11.0)]);
    assert_eq!([fewest(100, 4), fewest(1000, 4)], [Ok(197.0), Ok(1997.0)]);
    assert_eq!(fewest(4, 2), Err(PlanError::NoPlan));
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_admissible_heuristic_gives_the_least_cost(
        edges in vec((0..=GOAL, 0..=GOAL, (0..6_u8).prop_map(f32::from)), 10..30),
        shares: [u8; 10],
    ) {
        let mut to_goal = [f32::INFINITY; 10];
        to_goal[usize::from(GOAL)] = 0.0;
        for &(from, to, toll) in edges.iter().cycle().take(10 * edges.len()) {
            to_goal[usize::from(from)] = to_goal[usize::from(from)].min(toll + to_goal[usize::from(to)]);
        }
        let estimates = std::array::from_fn(|at| to_goal[at].min(99.0) * f32::from(shares[at] % 3) / 2.0);
        let (graph, mut planner) = (Graph { at: 0, edges, estimates }, Planner::new());
        for goal in [Goal::Arrive, Goal::ArriveSomehow] {
            let cost = planner.cheapest(&graph, goal).map_or(f64::INFINITY, |plan| plan.cost());
            prop_assert_eq!(cost, f64::from(to_goal[0]));
        }
    }
}
