//! Runs a node of the array. No rule is here: each node is put together as the library's own type
//! for the length of one call, and taken apart again.

use alloc::vec::Vec;
use core::hint::cold_path;
use core::mem::take;

use gumption_core::{Behavior, Condition, Context, HasClock, HasRng, HasState, Status};
use gumption_script::Expression;

use super::at::{At, Below, Borrowed, Odds, Test};
use super::{Memory, Only};
use crate::loaded::file::Rule;
use crate::loaded::layout::{Layout, Node, Op};
use crate::loaded::region::{SUCCEEDS, pack, take_stop, unpack};
use crate::{Children, IfElse, Parallel, Priority, Race, ReactiveSelector, ReactiveSequence};
use crate::{ResumingSequence, Selector, Sequence, Shuffled, Switch};
use crate::{
    condition, fail, force_failure, force_success, invert, parallel, run_forever, succeed,
};

/// What a context needs for any tree that a file may hold.
pub(super) trait Game: Context + HasClock + HasRng + HasState {}

impl<C: Context + HasClock + HasRng + HasState> Game for C {}

/// A tick or a halt.
pub(super) trait Call {
    fn on<C>(node: &mut impl Behavior<C>, cx: &mut C) -> Status;
}

pub(super) struct Tick;

impl Call for Tick {
    #[inline(always)]
    fn on<C>(node: &mut impl Behavior<C>, cx: &mut C) -> Status {
        node.tick(cx)
    }
}

pub(super) struct Halt;

impl Call for Halt {
    #[inline(always)]
    fn on<C>(node: &mut impl Behavior<C>, cx: &mut C) -> Status {
        node.halt(cx);
        Status::Failure
    }
}

/// One call to one agent's tree.
pub(super) struct Walk<'a, C: HasState, L> {
    pub(super) cx: &'a mut C,
    pub(super) layout: &'a Layout<Expression<C::State>, L>,
    pub(super) memory: &'a mut Memory<L>,
}

/// Calls a node made of the given fields, and of places and lists that the memory lends it.
macro_rules! lend {
    ($at:ident, $made:ident = $kind:ident { $($given:tt)* }
        $(, place $place:ident = $slot:expr)* $(; list $list:ident = $index:expr)? => $call:expr) => {{
        let mut $made = $kind {
            $($place: $at.walk.memory.places[$slot] as usize,)*
            $($list: take(&mut $at.walk.memory.lists[$index]),)?
            $($given)*
        };
        let status = $call;
        $($at.walk.memory.places[$slot] = $made.$place as u32;)*
        $($at.walk.memory.lists[$index] = $made.$list;)?
        status
    }};
}

impl<'a, C: Game, L: Behavior<C>> Walk<'a, C, L> {
    /// The same as `call::<Tick>`, with short ways for what most of a tree is made of.
    #[inline(always)]
    pub(super) fn tick(&mut self, node: &'a Node) -> Status {
        if matches!(node.op, Op::Region(_)) && self.cx.tracer().is_none() {
            self.tick_region(node)
        } else {
            self.tick_stop(node)
        }
    }

    #[inline(always)]
    fn tick_region(&mut self, top: &'a Node) -> Status {
        let nodes = &self.layout.nodes[..];
        let mut target = take_stop(nodes, top, &mut self.memory.places).unwrap_or(top.links.entry);
        while let Some(stop) = nodes.get(target as usize) {
            let [success, failure] = stop.links.exits;
            target = match self.tick_stop(stop) {
                Status::Running => {
                    self.memory.places[top.slot as usize] = target;
                    return Status::Running;
                }
                Status::Success => success,
                Status::Failure => {
                    // It is not rare, but a branch lets the next stop begin before this one's
                    // result is in, and a conditional move would not.
                    cold_path();
                    failure
                }
            };
        }
        (target == SUCCEEDS).into()
    }

    #[inline(always)]
    fn tick_stop(&mut self, node: &'a Node) -> Status {
        match node.op {
            Op::Do => self.memory.leaves[node.slot as usize].tick(self.cx),
            Op::Condition => Test.holds(&At { walk: self, node }).into(),
            _ => self.call::<Tick>(node),
        }
    }

    #[inline(never)]
    pub(super) fn call<M: Call>(&mut self, node: &'a Node) -> Status {
        let (layout, slot) = (self.layout, node.slot as usize);
        let children = Below(layout.children(node));
        let at = &mut At { walk: self, node };
        match node.op {
            Op::Do => M::on(&mut at.walk.memory.leaves[slot], at.walk.cx),
            Op::Condition => M::on(&mut condition(Test), at),
            Op::Region(rule) => {
                unpack(&layout.nodes, node, &mut at.walk.memory.places);
                let status = at.composite::<M, _>(rule, children);
                pack(&layout.nodes, node, &mut at.walk.memory.places);
                status
            }
            Op::Composite(rule) => at.composite::<M, _>(rule, children),
            Op::Shuffled(rule) => {
                let weights = Odds(layout.note(node).weights.as_deref());
                let (places, lists) = Op::Composite(rule).room();
                let (place, list) = (slot + places, node.list as usize + lists);
                lend!(at, it = Shuffled { children, weights }, place drawn = place; list order = list
                    => at.composite::<M, _>(rule, Borrowed(&mut it)))
            }
            Op::Priority => {
                lend!(at, it = Priority { branches: children }, place running = slot => M::on(&mut it, at))
            }
            Op::Switch => {
                lend!(at, it = Switch { read: Test, cases: children }, place running = slot
                    => M::on(&mut it, at))
            }
            Op::Kept => {
                let mut kept = at.walk.memory.kept[slot].clone();
                let status = M::on(&mut kept, at);
                at.walk.memory.kept[slot] = kept;
                status
            }
            Op::Invert => M::on(&mut invert(Only), at),
            Op::ForceSuccess => M::on(&mut force_success(Only), at),
            Op::ForceFailure => M::on(&mut force_failure(Only), at),
            Op::Succeed => M::on(&mut succeed(), at),
            Op::Fail => M::on(&mut fail(), at),
            Op::RunForever => M::on(&mut run_forever(), at),
        }
    }
}

impl<C: Game, L: Behavior<C>> At<'_, '_, C, L> {
    fn composite<M: Call, K>(&mut self, rule: Rule, children: K) -> Status
    where
        K: Children<Self, Index = usize, Slots = Vec<usize>>,
    {
        let (slot, list, at) = (self.node.slot as usize, self.node.list as usize, self);
        macro_rules! in_order {
            ($kind:ident) => {
                lend!(at, it = $kind { children }, place running = slot => M::on(&mut it, at))
            };
        }
        match rule {
            Rule::Sequence => in_order!(Sequence),
            Rule::Selector => in_order!(Selector),
            Rule::ReactiveSequence => in_order!(ReactiveSequence),
            Rule::ReactiveSelector => in_order!(ReactiveSelector),
            Rule::IfElse => in_order!(IfElse),
            Rule::ResumingSequence => {
                lend!(at, it = ResumingSequence { children }, place running = slot, place place = slot + 1
                    => M::on(&mut it, at))
            }
            Rule::Race => {
                lend!(at, it = Race { children }; list stages = list => M::on(&mut it, at))
            }
            Rule::Parallel(thresholds) => {
                let Parallel { children, successes, failures, .. } = parallel(children);
                let [successes, failures] =
                    thresholds.map_or([successes, failures], |both| both.map(|n| n as usize));
                lend!(at, it = Parallel { children, successes, failures }; list stages = list
                    => M::on(&mut it, at))
            }
        }
    }
}
