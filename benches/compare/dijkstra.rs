//! The hand-written side of the searches for a cheapest plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

/// Dijkstra's algorithm over a hash map. It keeps its buffers between searches, as a planner does.
pub struct Dijkstra<N> {
    /// Each node's cost, and the node before it.
    reached: HashMap<N, (u32, N), FixedState>,
    open: BinaryHeap<Reverse<(u32, N)>>,
}

impl<N: Copy + Ord + Hash> Dijkstra<N> {
    pub fn new() -> Self {
        Self { reached: HashMap::default(), open: BinaryHeap::new() }
    }

    /// The cost of a cheapest path to a goal, and its nodes from the goal back.
    pub fn search<I: Iterator<Item = (N, u32)>>(
        &mut self,
        start: N,
        is_goal: impl Fn(N) -> bool,
        edges: impl Fn(N) -> I,
    ) -> Option<(u32, Vec<N>)> {
        self.reached.clear();
        self.open.clear();
        self.reached.insert(start, (0, start));
        self.open.push(Reverse((0, start)));
        while let Some(Reverse((cost, node))) = self.open.pop() {
            if is_goal(node) {
                let before = |node: &N| (*node != start).then(|| self.reached[node].1);
                return Some((cost, std::iter::successors(Some(node), before).collect()));
            }
            if self.reached[&node].0 < cost {
                continue;
            }
            for (next, toll) in edges(node) {
                let better = (cost + toll, node);
                match self.reached.entry(next) {
                    Entry::Occupied(known) if known.get().0 <= better.0 => continue,
                    entry => drop(entry.insert(better)),
                }
                self.open.push(Reverse((better.0, next)));
            }
        }
        None
    }
}
