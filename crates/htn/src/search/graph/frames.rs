//! Recursion that leaves subtasks waiting.
//!
//! Such recursion makes ever longer agendas, so its situations need never repeat. Instead, the call
//! opens a *frame*: the task is searched on its own from that state, and each state that it can end
//! in is recorded. A call that repeats it is not searched. It resumes from each of those ends,
//! present and future.

use alloc::vec::Vec;
use core::hash::Hash;
use core::iter;

use gumption_core::WorldState;

use super::table::{Id, Origin};
use super::{Graph, Order, Work};
use crate::search::menu::Item;
use crate::search::store::{Index, hash};
use crate::{Subtask, Task};

/// The goal's frame.
pub(super) const ROOT: Id = 0;
/// What a frame, or a call that waits on one, is reckoned to store.
const FRAME_BYTES: u64 = 200;
const WAITER_BYTES: u64 = 32;

#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The situation whose call opened it, and that situation's frame.
    pub(super) opener: Id,
    outer: Id,
    /// Shared by the frames of one task, state and scope.
    key: Id,
    /// What it cost to get to the opener from the very start.
    pub(super) offset: f64,
    /// Whether it has no untried choices.
    pub(super) closed: bool,
    ends: Vec<Id>,
    /// The calls that have resumed from every end so far. The opener is first.
    asleep: Vec<Waiter>,
}

/// A call, and how many of its frame's ends it has resumed from.
#[derive(Clone, Copy)]
pub(super) struct Waiter {
    caller: Id,
    frame: Id,
    resumed: u32,
}

#[derive(Clone, Default)]
pub(super) struct Frames {
    pub(super) all: Vec<Frame>,
    /// For each key, the frame opened last.
    latest: Vec<Id>,
    index: Index,
    /// Frames of earlier searches, kept for their buffers.
    spare: Vec<Frame>,
}

impl Frames {
    pub(super) fn clear(&mut self) {
        self.spare.extend(self.all.drain(..).rev());
        self.open();
        self.latest.clear();
        self.index.clear();
    }

    fn open(&mut self) -> &mut Frame {
        let Frame { mut ends, mut asleep, .. } = self.spare.pop().unwrap_or_default();
        ends.clear();
        asleep.clear();
        self.all.push_mut(Frame { ends, asleep, ..Frame::default() })
    }
}

impl<T: Task> Graph<T> {
    /// Handles the call of `task`, which other subtasks follow, at the situation `caller`.
    pub(super) fn call(&mut self, caller: Id, task: T) {
        let (state, situation) = &self.table.situations[caller as usize];
        let cell = self.table.cell(situation.agenda);
        let (scope, outer, depth) = (cell.scope, cell.frame, cell.depth);
        let offset = self.frames.all[outer as usize].offset + situation.cost;
        let hash = hash(|hasher| {
            scope.hash(hasher);
            task.fingerprint(hasher);
            state.fingerprint(hasher);
        });
        let Frames { all, latest, index, .. } = &mut self.frames;
        let known = index.find_or_add(hash, latest.len(), |key| {
            let opener = all[latest[key] as usize].opener;
            let (other_state, other) = &self.table.situations[opener as usize];
            let other = self.table.cell(other.agenda);
            matches!(&other.head, Some(Subtask::Task(other)) if other.same(&task))
                && other.scope == scope
                && other_state.same(state)
        });
        self.spent += index.toll();
        self.state.assign(state);
        if let Some(frame) = known.and_then(|key| self.shareable(key, outer, offset)) {
            self.note_repeat(&task, depth);
            self.table.bytes += WAITER_BYTES;
            self.stack.push(Work::Resume(Waiter { caller, frame, resumed: 0 }));
            return;
        }

        let Frames { all, latest, .. } = &mut self.frames;
        let (frame, key) = (all.len() as Id, known.unwrap_or(latest.len()));
        latest.resize(latest.len().max(key + 1), frame);
        latest[key] = frame;
        let opened = self.frames.open();
        (opened.opener, opened.outer, opened.key, opened.offset) =
            (caller, outer, key as Id, offset);
        opened.asleep.push(Waiter { caller, frame, resumed: 0 });
        self.table.bytes += FRAME_BYTES;
        self.stack.push(Work::Close(frame));
        let end = self.table.end_of(frame);
        let agenda = self.table.prepend(Item { subtask: Subtask::Task(task), scope }, end, depth);
        self.reach(agenda, 0.0, Origin::Start { frame });
    }

    /// A frame for `key` that a call from within `inside`, reached at the cost `offset`, can wait on.
    fn shareable(&mut self, key: usize, inside: Id, offset: f64) -> Option<Id> {
        let frame = |id: Id| &self.frames.all[id as usize];
        let latest = self.frames.latest[key];
        match self.order {
            // A dearer opener would hold the frame's situations back for too long.
            Order::Cheapest => (frame(latest).offset <= offset).then_some(latest),
            Order::First if frame(latest).closed => Some(latest),
            // Any other frame's untried choices would come too late in the order of plans.
            Order::First => {
                let mut walked = 0;
                let found = iter::successors(Some(inside), |&id| Some(frame(id).outer))
                    .take_while(|&id| id != ROOT)
                    .inspect(|_| walked += 1)
                    .find(|&id| frame(id).key as usize == key);
                self.spent += walked / 8;
                found
            }
        }
    }

    /// Records that `frame` can end at the situation `end`, and wakes the calls that wait for it.
    pub(super) fn end_frame(&mut self, frame: Id, end: Id) {
        let Frame { ends, asleep, .. } = &mut self.frames.all[frame as usize];
        ends.push(end);
        self.stack.extend(asleep.drain(..).rev().map(Work::Resume));
    }

    /// Goes on from the next end that a call has not seen, or leaves it to sleep.
    pub(super) fn resume(&mut self, waiter: Waiter) {
        let frame = &mut self.frames.all[waiter.frame as usize];
        let Some(&end) = frame.ends.get(waiter.resumed as usize) else {
            frame.asleep.push(waiter);
            return;
        };
        self.stack.push(Work::Resume(Waiter { resumed: waiter.resumed + 1, ..waiter }));
        let caller = *self.table.situation(waiter.caller);
        let (state, inner) = &self.table.situations[end as usize];
        self.state.assign(state);
        self.spent += self.copy_toll + 1;
        let cost = caller.cost + inner.cost;
        self.origin = Origin::Resume { caller: waiter.caller, end };
        self.go_on(self.table.cell(caller.agenda).next, cost, self.origin);
    }
}
