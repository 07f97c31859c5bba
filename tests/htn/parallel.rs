//! Searches that are long enough to be spread over threads.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use gumption::htn::{Limits, PlanError};
use gumption::prelude::*;
use proptest::prelude::*;

use crate::threads::pools;

/// A random tree, known by a hash of the path to each node.
#[derive(WorldState, Clone)]
struct Maze {
    node: u64,
    #[state(constant)]
    shape: Arc<Shape>,
}

#[derive(Debug, Default)]
struct Shape {
    widths: Vec<u64>,
    /// One leaf in this many is a way out, and one in `traps` panics. Zero is none.
    exits: u64,
    traps: u64,
    /// If not zero, the number of different nodes on a level.
    nodes: u64,
    leaves_seen: AtomicU64,
    threads: Mutex<HashSet<(ThreadId, Option<String>)>>,
}

impl Maze {
    fn new(seed: u64, shape: Shape) -> Self {
        Self { node: seed, shape: Arc::new(shape) }
    }

    fn turn(&mut self, way: u64) {
        let mixed = (self.node ^ way).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let node = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 8;
        self.node = node.checked_rem(self.shape.nodes).unwrap_or(node);
    }

    fn is_exit(&self) -> bool {
        if self.shape.leaves_seen.fetch_add(1, Ordering::Relaxed).is_multiple_of(64) {
            let thread = thread::current();
            self.shape
                .threads
                .lock()
                .unwrap()
                .insert((thread.id(), thread.name().map(String::from)));
        }
        if (self.node >> 3).checked_rem(self.shape.traps) == Some(1) {
            std::panic::resume_unwind(Box::new(self.node));
        }
        self.node.checked_rem(self.shape.exits) == Some(0)
    }
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Maze)]
enum Act {
    #[operator(effect = |s| s.turn(_0))]
    Turn(u64),
    #[operator(when = Maze::is_exit)]
    Leave,
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(leave, when = |s| level == s.shape.widths.len(), then = [Leave])]
    #[method(go_on, when = |s| level < s.shape.widths.len(), then = [
        Choose { level },
        Escape { level: level + 1 },
    ])]
    Escape { level: usize },
    #[method(ahead, when = |s| s.node % 3 > 0, then = [Turn(u64::MAX)])]
    #[method(aside, each = |s| 0..s.shape.widths[level], then = |_, way| [Turn(way)])]
    #[method(back, when = |s| s.node % 5 == 0, then = [Turn(1 << 40), Turn(0)])]
    Choose { level: usize },
}

const ESCAPE: Goal = Goal::Escape { level: 0 };

/// The plan, or the payload of the panic.
fn outcome(maze: &Maze, parallel: bool) -> Result<Result<Vec<Act>, PlanError>, u64> {
    let mut planner = Planner::new();
    let search = AssertUnwindSafe(|| {
        let plan =
            if parallel { planner.par_plan(maze, ESCAPE) } else { planner.plan(maze, ESCAPE) };
        plan.map(|plan| plan.steps().to_vec())
    });
    catch_unwind(search).map_err(|payload| *payload.downcast().expect("the trap's own payload"))
}

fn widths() -> impl Strategy<Value = Vec<u64>> {
    prop_oneof![
        Just(vec![2; 10]),
        Just(vec![30_000]),
        Just(vec![3, 2_000, 2]),
        Just(vec![1, 1, 12, 1, 12, 12, 1]),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn any_number_of_threads_gives_the_sequential_plan_or_panic(
        seed: u64,
        widths in widths(),
        exits in prop_oneof![Just(0), 5_000..30_000_u64],
        traps in prop_oneof![Just(0), 5_000..30_000_u64],
        nodes in prop_oneof![3 => Just(0), 1 => 1_000..3_000_u64],
    ) {
        let maze = Maze::new(seed, Shape { widths, exits, traps, nodes, ..Shape::default() });
        let sequential = outcome(&maze, false);
        for pool in pools() {
            prop_assert_eq!(&pool.install(|| outcome(&maze, true)), &sequential);
        }
    }
}

#[test]
fn it_shares_the_work_among_the_callers_threads_and_does_none_twice() {
    for widths in [vec![3; 9], vec![150_000]] {
        let maze = Maze::new(1, Shape { widths, ..Shape::default() });
        let leaves = || maze.shape.leaves_seen.swap(0, Ordering::Relaxed);
        assert_eq!(outcome(&maze, false), Ok(Err(PlanError::NoPlan)));
        let sequential = leaves();
        maze.shape.threads.lock().unwrap().clear();
        assert_eq!(pools()[2].install(|| outcome(&maze, true)), Ok(Err(PlanError::NoPlan)));
        let parallel = leaves();
        assert!(
            (sequential..sequential + sequential / 100).contains(&parallel),
            "{sequential} {parallel}"
        );
        let threads = maze.shape.threads.lock().unwrap();
        assert!(
            threads.len() > 1 && threads.iter().all(|(_, name)| name.as_deref() == Some("pool"))
        );
    }
}

#[test]
fn workers_stop_once_the_answer_is_known() {
    // Searching the whole of this maze would take years.
    let maze = Maze::new(1, Shape { widths: vec![4; 25], exits: 50_000, ..Shape::default() });
    let sequential = outcome(&maze, false);
    assert!(
        maze.shape.leaves_seen.load(Ordering::Relaxed) > 20_000 && matches!(sequential, Ok(Ok(_)))
    );
    assert_eq!(pools()[2].install(|| outcome(&maze, true)), sequential);
}

#[test]
fn the_step_limit_holds_across_threads() {
    let maze = Maze::new(1, Shape { widths: vec![4; 25], ..Shape::default() });
    let mut planner = Planner::with_limits(Limits::DEFAULT.steps(100_000));
    let error = pools()[1].install(|| planner.par_plan(&maze, ESCAPE).unwrap_err());
    assert_eq!(error, PlanError::LimitReached);
    assert!(planner.steps_taken() >= 100_000);
}

#[test]
fn many_agents_get_their_own_plans_in_order() {
    let shape = || Shape { widths: vec![3, 3], exits: 20, ..Shape::default() };
    let mazes: Vec<_> = (0..200).map(|seed| Maze::new(seed, shape())).collect();
    let plans = pools()[2].install(|| Planner::new().par_plan_each(&mazes, |maze| (maze, ESCAPE)));
    assert!(plans.iter().any(Result::is_ok) && plans.iter().any(Result::is_err));
    for (maze, plan) in mazes.iter().zip(plans) {
        assert_eq!(Ok(plan.map(|plan| plan.steps().to_vec())), outcome(maze, false));
    }
}
