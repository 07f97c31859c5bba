//! Lets an untraced tick go from leaf to leaf, without visiting the nodes in between.
//!
//! What a sequence, a selector or a change of result does next depends only on how its child has
//! just ended. So within a *region* of such nodes, each way onward is found once, at load, by asking
//! the node itself. The region's other nodes are its *stops*, and its whole state is the running one.

use alloc::vec;
use alloc::vec::Vec;

use gumption_core::{Behavior, Outline, Status};

use super::file::Rule;
use super::layout::{Node, Op};
use crate::children::memory::Index;
use crate::{ChildList, Children, Selector, Sequence, force_failure, force_success, invert};

/// A stop's place in the array, or one of these two ends of the region.
pub(super) type Target = u32;
pub(super) const SUCCEEDS: Target = Target::MAX - 1;
const FAILS: Target = Target::MAX;

/// A node's part in a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// For a stop, its region's slot.
    pub(super) region: Option<u32>,
    /// For a stop, where its success and its failure lead.
    pub(super) exits: [Target; 2],
    /// For the top of a region, where a run begins.
    pub(super) entry: Target,
    /// For all but the top.
    pub(super) parent: u32,
}

/// Makes each sequence or selector that is in no region the top of one.
pub(super) fn link_regions(nodes: &mut [Node]) {
    let mut is_inner = vec![false; nodes.len()];
    // A parent comes before its children.
    for top in 0..nodes.len() {
        if let Op::Composite(rule @ (Rule::Sequence | Rule::Selector)) = nodes[top].op
            && !is_inner[top]
        {
            let mut linker = Linker { region: nodes[top].slot, nodes, is_inner: &mut is_inner };
            nodes[top].links.entry = linker.link(top, [SUCCEEDS, FAILS]);
            nodes[top].op = Op::Region(rule);
        }
    }
}

struct Linker<'n> {
    nodes: &'n mut [Node],
    is_inner: &'n mut [bool],
    region: u32,
}

impl Linker<'_> {
    /// Links a node whose own ends lead to `exits`, and gives where its start leads.
    fn link(&mut self, index: usize, exits: [Target; 2]) -> Target {
        let (op, children) = (self.nodes[index].op, self.nodes[index].children());
        let count = children.len();
        let Some(start) = ask(op, Probe { count, ended: None }) else {
            let links = &mut self.nodes[index].links;
            (links.region, links.exits) = (Some(self.region), exits);
            return index as Target;
        };
        self.is_inner[index] = true;
        let mut entries = vec![FAILS; count];
        let follow = |answer, entries: &[Target]| match answer {
            (Status::Running, child) => entries[child],
            (end, _) => exits[usize::from(end == Status::Failure)],
        };
        // Last first, since each leads only to later ones.
        for (child, node) in children.enumerate().rev() {
            let after = |end| ask(op, Probe { count, ended: Some((child, end)) });
            let ends = [Status::Success, Status::Failure];
            let exits = ends.map(|end| after(end).map_or(FAILS, |next| follow(next, &entries)));
            self.nodes[node].links.parent = index as u32;
            entries[child] = self.link(node, exits);
        }
        follow(start, &entries)
    }
}

/// Ticks a node over the probe, and gives its status and the child that it went on to. There is no
/// answer for a stop.
fn ask(op: Op, children: Probe) -> Option<(Status, usize)> {
    let running = children.ended.map_or(0, |(child, _)| Index::running(child));
    Some(match op {
        Op::Composite(Rule::Sequence) => {
            let mut node = Sequence { children, running };
            (node.tick(&mut ()), node.running.running_child())
        }
        Op::Composite(Rule::Selector) => {
            let mut node = Selector { children, running };
            (node.tick(&mut ()), node.running.running_child())
        }
        Op::Invert => (invert(children).tick(&mut ()), 0),
        Op::ForceSuccess => (force_success(children).tick(&mut ()), 0),
        Op::ForceFailure => (force_failure(children).tick(&mut ()), 0),
        _ => return None,
    })
}

/// Children of which one may end, while any other runs. As a behaviour, it is the first of them.
struct Probe {
    count: usize,
    ended: Option<(usize, Status)>,
}

impl ChildList for Probe {
    type Index = usize;
    type Slots = Vec<usize>;

    fn count(&self) -> usize {
        self.count
    }
}

impl Children<()> for Probe {
    fn tick_child(&mut self, index: usize, (): &mut ()) -> Status {
        self.ended.filter(|&(child, _)| child == index).map_or(Status::Running, |(_, end)| end)
    }

    fn halt_child(&mut self, _: usize, (): &mut ()) {}

    fn outlines(&self) -> Vec<Outline> {
        Vec::new()
    }
}

impl Behavior<()> for Probe {
    fn tick(&mut self, cx: &mut ()) -> Status {
        self.tick_child(0, cx)
    }
}

/// Takes a region's running stop out of its place. A number that is no stop of it, as in a damaged
/// save, is none.
#[inline(always)]
pub(super) fn take_stop(nodes: &[Node], top: &Node, places: &mut [u32]) -> Option<Target> {
    let stop = core::mem::take(&mut places[top.slot as usize]);
    // The root is no stop, which leaves zero free.
    nodes.get(stop as usize).is_some_and(|node| node.links.region == Some(top.slot)).then_some(stop)
}

/// Gives each composite of a region the running child that it would have had, to be called itself.
pub(super) fn unpack(nodes: &[Node], top: &Node, places: &mut [u32]) {
    let mut below = take_stop(nodes, top, places);
    while let Some(child) = below {
        let above = nodes[child as usize].links.parent;
        let parent = &nodes[above as usize];
        if let Op::Composite(_) | Op::Region(_) = parent.op {
            let running = usize::running(child as usize - parent.children().start);
            places[parent.slot as usize] = running as u32;
        }
        below = (!matches!(parent.op, Op::Region(_))).then_some(above);
    }
}

/// The reverse of [`unpack`].
pub(super) fn pack(nodes: &[Node], top: &Node, places: &mut [u32]) {
    let mut node = top;
    loop {
        let child = match node.op {
            Op::Composite(_) | Op::Region(_) => {
                let mut running = core::mem::take(&mut places[node.slot as usize]) as usize;
                running.take_running(node.children().len())
            }
            _ => Some(0),
        };
        let Some(index) = child.map(|child| node.children().start + child) else { return };
        node = &nodes[index];
        if node.links.region.is_some() {
            places[top.slot as usize] = index as Target;
            return;
        }
    }
}
