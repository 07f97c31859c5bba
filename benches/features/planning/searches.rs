//! Searches of different shapes over a small state.

use std::hash::Hasher;

use divan::{Bencher, black_box};
use gumption::htn::{Flow, MethodInfo, Search, Sink, TaskInfo, Ways};
use gumption::prelude::*;
use hashbrown::HashSet;

use super::time_plan;

const SIZES: [u32; 3] = [100, 10_000, 100_000];

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = u32)]
pub enum Act {
    #[operator(effect = |s| *s = to)]
    Go { to: u32 },
    #[operator(when = |s| black_box(*s) == at)]
    BeAt { at: u32 },
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
pub enum Goal {
    #[method(then_check, then = [Pick { size }, BeAt { at: size - 1 }])]
    PickLast { size: u32 },
    #[method(any, each = (0..size).filter(|_| black_box(true)), then = |_, to| [Go { to }])]
    Pick { size: u32 },

    #[method(out, when = |s| *s == size, then = [])]
    #[method(on, each = |s| doors(*s, size), then = |_, to| [Go { to }, Escape { size }])]
    Escape { size: u32 },

    #[method(then_check, then = [Wander { size }, BeAt { at: size }])]
    WanderFar { size: u32 },
    #[method(further, then = [Wander { size }, Advance { size }])]
    #[method(stay, then = [])]
    Wander { size: u32 },
    #[method(one_more, when = |s| *s < size, then = |s| [Go { to: s + 1 }])]
    Advance { size: u32 },

    #[method(there, when = |s| *s == size, then = [])]
    #[method(on, then = |s| [Go { to: s + 1 }, Walk { size }])]
    Walk { size: u32 },
}

/// They lead to every room below `size`, and never to that one.
fn doors(room: u32, size: u32) -> [u32; 2] {
    [(room * 2 + 1) % size, (room + 1) % size]
}

/// An `each` whose last candidate is the one that a later step needs. Unit: a candidate.
mod candidates {
    use super::*;

    #[divan::bench(args = SIZES)]
    fn hand_written(bencher: Bencher, size: u32) {
        let works = |&to: &u32| Act::BeAt { at: size - 1 }.when(&to);
        bencher.counter(size).bench(|| (0..size).filter(|_| black_box(true)).find(works));
    }

    #[divan::bench(args = SIZES)]
    fn derived(bencher: Bencher, size: u32) {
        time_plan(bencher, size, 0, Goal::PickLast { size }, true);
    }
}

/// A maze full of loops, with no way out. Unit: a room.
mod no_plan {
    use super::*;

    #[divan::bench(args = SIZES)]
    fn hand_written(bencher: Bencher, size: u32) {
        let (mut seen, mut open) =
            (HashSet::with_hasher(foldhash::fast::FixedState::default()), Vec::new());
        bencher.counter(size).bench_local(|| {
            seen.clear();
            open.push(0);
            while let Some(room) = open.pop() {
                assert_ne!(room, size);
                if seen.insert(room) {
                    open.extend(doors(room, size).into_iter().rev());
                }
            }
        });
    }

    #[divan::bench(args = SIZES)]
    fn derived(bencher: Bencher, size: u32) {
        time_plan(bencher, size, 0, Goal::Escape { size }, false);
    }
}

/// Unit: a step of the plan.
#[divan::bench(args = SIZES)]
fn left_recursion(bencher: Bencher, size: u32) {
    time_plan(bencher, size, 0, Goal::WanderFar { size }, true);
}

/// One long plan with no backtracking, found through each interface. Unit: a step.
mod long_plan {
    use super::*;

    #[divan::bench(args = SIZES)]
    fn derived(bencher: Bencher, size: u32) {
        time_plan(bencher, size, 0, Goal::Walk { size }, true);
    }

    #[divan::bench(args = SIZES)]
    fn implemented_by_hand(bencher: Bencher, size: u32) {
        time_plan(bencher, size, 0, Walk(size), true);
    }

    #[divan::bench(args = SIZES)]
    fn in_slices_of_100(bencher: Bencher, size: u32) {
        bencher.counter(size).bench(|| {
            let mut search = Search::new(&0, Goal::Walk { size });
            while search.advance(100).is_none() {}
        });
    }

    #[divan::bench(args = SIZES)]
    fn parallel(bencher: Bencher, size: u32) {
        let mut planner = Planner::new();
        bencher
            .counter(size)
            .bench_local(|| assert!(planner.par_plan(&0, Goal::Walk { size }).is_ok()));
    }

    #[divan::bench(args = SIZES)]
    fn explained(bencher: Bencher, size: u32) {
        bencher.counter(size).bench(|| Planner::new().explain(&0, Goal::Walk { size }));
    }

    #[divan::bench(args = SIZES)]
    fn replayed(bencher: Bencher, size: u32) {
        let plan = Planner::new().plan(&0, Goal::Walk { size }).expect("a plan").clone();
        bencher.counter(size).bench(|| assert!(plan.replay(&0).is_ok()));
    }

    #[derive(Clone, Debug)]
    struct Walk(u32);

    impl Task for Walk {
        type Operator = Act;

        fn info(&self) -> &'static TaskInfo {
            const METHODS: &[MethodInfo] = &[MethodInfo::new("there"), MethodInfo::new("on")];
            const { &TaskInfo::new("Walk", METHODS).never_nests() }
        }

        fn same(&self, other: &Self) -> bool {
            self.0 == other.0
        }

        fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u32(self.0);
        }

        fn when(&self, method: usize, at: &u32) -> bool {
            method == 1 || *at == self.0
        }

        fn expand<K: Sink<Self>>(&self, method: usize, at: &u32, ways: Ways<'_, Self, K>) -> Flow {
            ways.one(|list| {
                if method == 1 {
                    list.step(Act::Go { to: at + 1 })?;
                    list.task(self.clone())?;
                }
                Flow::Continue(())
            })
        }
    }
}
