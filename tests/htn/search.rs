//! Which plan a search finds.

use gumption::htn::{PlanError, Search, replay};
use gumption::prelude::*;

use crate::river::{self, River};
use crate::steps;
use crate::tabular::{Method, Tables, Transition, search_every_way};

/// Reads rules such as `a: 0>1 1>2` for an operator, and `R = a R | @3` for a task, whose second
/// method here is empty and applies only in the state 3.
fn first_plan(rules: &[&str]) -> Option<String> {
    let (mut tables, number) = (Tables::default(), |text: &str| text.parse::<u8>().unwrap());
    for rule in rules {
        if let Some((name, rows)) = rule.split_once(':') {
            let rows = rows.split_whitespace().filter_map(|row| row.split_once('>'));
            let rows =
                rows.map(|(from, to)| Transition { from: number(from), to: number(to), cost: 1 });
            tables.operators.insert(name.into(), rows.collect());
        } else if let Some((name, methods)) = rule.split_once(" = ") {
            let methods = methods.split('|').map(|method| {
                let (then, at) =
                    method.split_once('@').map_or((method, None), |(a, b)| (a, Some(b)));
                let when = at.map_or((0..9).collect(), |at| vec![number(at.trim())]);
                Method {
                    when,
                    during: None,
                    then: then.split_whitespace().map(String::from).collect(),
                }
            });
            tables.tasks.insert(name.into(), methods.collect());
        }
    }
    search_every_way(tables.goal()).first.map(|steps| steps.join(" "))
}

#[test]
fn it_backtracks_into_a_sibling_that_was_already_decomposed() {
    let rules = ["R = Take shoot", "Take = knife | gun", "knife: 0>1", "gun: 0>2", "shoot: 2>2"];
    assert_eq!(first_plan(&rules).unwrap(), "gun shoot");
}

#[test]
fn a_failed_method_leaves_no_effects_behind() {
    let rules = ["R = key blocked | unlock", "key: 0>1", "blocked:", "unlock: 1>2"];
    assert_eq!(first_plan(&rules), None);
}

#[test]
fn a_failed_step_fails_its_whole_method() {
    let rules = ["R = blocked loot | idle", "blocked:", "loot: 0>0", "idle: 0>0"];
    assert_eq!(first_plan(&rules).unwrap(), "idle");
}

#[test]
fn left_recursion_wins_over_a_fallback() {
    let rest = ["R = G g | idle", "a: 0>1 1>2", "g: 2>2", "idle: 0>0"];
    for task in ["G =  | G a", "G = G a | "] {
        assert_eq!(first_plan(&[&rest[..], &[task]].concat()).unwrap(), "a a g");
    }
}

#[test]
fn a_repeated_call_does_not_jump_ahead_of_untried_choices() {
    let rules = [
        "R = T U",
        "U = T g | idle",
        "T =  | a | never T never",
        "a: 0>1",
        "g: 1>1",
        "never:",
        "idle: 0>0",
    ];
    assert_eq!(first_plan(&rules).unwrap(), "a g");
}

#[test]
fn the_first_plan_wins_over_a_shorter_one() {
    let rules = ["R = @3 | a R | b R | g R", "a: 0>1 1>2", "b: 0>2", "g: 2>3"];
    assert_eq!(first_plan(&rules).unwrap(), "a a g");
}

#[derive(WorldState, Clone)]
struct Roads {
    at: u8,
    #[state(constant)]
    roads: &'static [(u8, u8)],
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Roads)]
enum Driving {
    #[operator(when = |s| s.at == from && s.roads.contains(&(from, to)), effect = |s| s.at = to)]
    Drive { from: u8, to: u8 },
}

#[derive(Task, Clone, Debug)]
#[task(operators = Driving)]
enum Travel {
    #[method(direct, then = |s| [Drive { from: s.at, to }])]
    #[method(by_way_of, each = 0..3, then = |_, via| [To { to: via }, Drive { from: via, to }])]
    #[method(there, when = |s| s.at == to, then = [])]
    To { to: u8 },
}

#[test]
fn left_recursion_with_parameters_is_decided() {
    let mut planner = Planner::new();
    let cut_off = Roads { at: 0, roads: &[(1, 2), (2, 1)] };
    assert_eq!(planner.plan(&cut_off, Travel::To { to: 2 }).unwrap_err(), PlanError::NoPlan);
    let joined = Roads { at: 0, roads: &[(0, 1), (1, 2), (2, 1)] };
    assert_eq!(planner.cheapest(&joined, Travel::To { to: 2 }).unwrap().cost(), 2.0);
    assert_eq!(planner.plan(&joined, Travel::To { to: 2 }).unwrap().replay(&joined).unwrap().at, 2);
}

#[test]
fn a_hopeless_river_is_refused_in_few_steps() {
    let mut planner = Planner::new();
    assert_eq!(
        planner.plan(&River::new(20, 3), river::Goal::Cross).unwrap_err(),
        PlanError::NoPlan
    );
    assert!(planner.steps_taken() < 10_000, "{}", planner.steps_taken());
}

#[test]
fn the_river_is_crossed_safely_and_alike_on_any_threads() {
    let (start, mut planner) = (River::new(3, 2), Planner::new());
    let plan = planner.plan(&start, river::Goal::Cross).unwrap().clone();
    assert_eq!(plan.steps().len(), 33);
    assert!(plan.states().all(|(_, s)| s.near.is_safe() && s.aboard.is_safe() && s.far.is_safe()));
    assert!(plan.replay(&start).unwrap().is_crossed());
    for pool in crate::threads::pools() {
        pool.install(|| {
            assert_eq!(planner.par_plan(&start, river::Goal::Cross).unwrap().steps(), plan.steps())
        });
    }
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u32)]
enum Count {
    #[operator(effect = |s| *s += 1)]
    Up,
    #[operator(effect = |s| *s += 1)]
    AlsoUp,
    #[operator(effect = |s| *s = _0)]
    Set(u32),
    #[operator(when = |s| *s == _0)]
    Need(u32),
}

#[derive(Task, Clone, Debug)]
#[task(operators = Count)]
enum Counting {
    #[method(dead_end, when = |s| *s == 40, then = [Need(0)])]
    #[method(one_way, when = |s| *s < 40, then = [Up, Diamonds])]
    #[method(other_way, when = |s| *s < 40, then = [AlsoUp, Diamonds])]
    Diamonds,

    #[method(bottom, when = depth == 0, then = [])]
    #[method(deeper, when = depth > 0, then = [Nest { depth: depth - 1 }, Up])]
    Nest { depth: u32 },

    #[method(any, each = (0..10_000).filter(|_| candidates::looked_at()), then = |_, n| [Set(n)])]
    Pick,
    #[method(then_check, then = [Pick, Nest { depth }, Need(9_999 + depth)])]
    PickLast { depth: u32 },

    #[method(low, during = |s| *s < 2, then = [Nest { depth }])]
    #[method(otherwise, then = [Set(99)])]
    Guarded { depth: u32 },

    #[method(there, when = |s| *s == 100_000, then = [])]
    #[method(climb, during = |s| *s < 100_000, then = [Up, Climb])]
    Climb,
}

mod candidates {
    use std::cell::Cell;

    thread_local!(pub static COUNT: Cell<u32> = const { Cell::new(0) });

    pub fn looked_at() -> bool {
        COUNT.set(COUNT.get() + 1);
        true
    }
}

#[test]
fn choices_that_meet_again_are_not_multiplied() {
    let mut planner = Planner::new();
    assert_eq!(planner.plan(&0, Counting::Diamonds).unwrap_err(), PlanError::NoPlan);
    assert!(planner.steps_taken() < 10_000, "{}", planner.steps_taken());
}

#[test]
fn depth_takes_no_native_stack() {
    let deep = || {
        let mut planner = Planner::new();
        let goal = Counting::Nest { depth: 50_000 };
        assert_eq!(planner.cheapest(&0, goal.clone()).unwrap().cost(), 50_000.0);
        let plan = planner.plan(&0, goal).unwrap();
        assert_eq!(plan.replay(&0).unwrap(), 50_000);
        assert!(plan.to_string().len() < 100_000 * 100);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn backtracking_through_bindings_is_linear() {
    for depth in [0, 40] {
        candidates::COUNT.set(0);
        let mut search = Search::new(&0, Counting::PickLast { depth });
        assert_eq!(search.finish().unwrap().steps()[0], Count::Set(9_999));
        assert!(candidates::COUNT.get() < 40_000, "{}", candidates::COUNT.get());
    }
}

#[test]
fn during_is_checked_on_entry_and_before_each_step_but_not_after_the_last() {
    assert_eq!(steps(&0, Counting::Guarded { depth: 2 }), [Count::Up, Count::Up]);
    assert_eq!(steps(&0, Counting::Guarded { depth: 3 }), [Count::Set(99)]);
    assert_eq!(steps(&2, Counting::Guarded { depth: 0 }), [Count::Set(99)]);
}

#[test]
fn a_loop_does_not_pile_up_its_during() {
    let mut planner = Planner::new();
    assert_eq!(planner.plan(&0, Counting::Climb).unwrap().replay(&0).unwrap(), 100_000);
    assert_eq!(planner.steps_taken(), 200_001);
}

#[test]
fn replaying_names_the_first_condition_that_fails() {
    let mut planner = Planner::new();
    let plan = planner.plan(&0, Counting::Guarded { depth: 2 }).unwrap();
    assert_eq!(
        plan.replay(&1).unwrap_err().to_string(),
        "the plan breaks at step 2: Guarded { depth: 2 }: low needs `*s < 2` throughout"
    );
    let mut state = 0;
    assert_eq!(replay(&[Count::Up, Count::Need(1), Count::Need(2), Count::Up], &mut state), Err(2));
    assert_eq!(state, 1);
}

/// Too large to copy at each task, so the search rebuilds it from checkpoints.
#[derive(WorldState, Clone)]
struct Ledger {
    sum: u32,
    entries: Vec<u32>,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Ledger)]
enum Entry {
    #[operator(effect = |s| { s.entries.push(amount); s.sum += amount })]
    Add { amount: u32 },
    #[operator(when = |s| s.sum == total && s.entries.iter().sum::<u32>() == total)]
    Audit { total: u32 },
}

#[derive(Task, Clone, Debug)]
#[task(operators = Entry)]
enum Books {
    #[method(audit, when = left == 0, then = [Audit { total }])]
    #[method(add, when = left > 0, each = [0, 1 << (left - 1)], then = |_, amount| [
        ..(0..padding).map(|_| Add { amount: 0 }),
        Add { amount },
        Balance { left: left - 1, total, padding },
    ])]
    Balance { left: u32, total: u32, padding: u32 },
}

#[test]
fn large_and_growing_states_backtrack_as_small_ones_do() {
    for (entries, padding) in [(0, 0), (0, 40), (300, 0), (300, 40), (5_000, 3)] {
        let (start, total) = (Ledger { sum: 0, entries: vec![0; entries] }, 0b101_1011);
        let goal = Books::Balance { left: 7, total, padding };
        let mut whole = Search::new(&start, goal.clone());
        let end = whole.finish().unwrap().replay(&start).unwrap();
        assert_eq!(Vec::from_iter(end.entries.into_iter().filter(|&n| n > 0)), [64, 16, 8, 2, 1]);
        let mut sliced = Search::new(&start, goal);
        while sliced.advance(5).is_none() {}
        assert_eq!(sliced.steps_taken(), whole.steps_taken());
    }
}
