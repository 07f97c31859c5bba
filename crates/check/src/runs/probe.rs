//! Follows a behaviour's trace, to know what is running inside it.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use gumption_core::{Label, Status, TraceEvent, Tracer};

use super::timeline::Timeline;
use crate::failure::{Fault, Finding};

/// The checker's [`Tracer`]. Clones of it all report to one run.
#[derive(Clone, Debug)]
pub struct Probe(Rc<RefCell<Watch>>);

#[derive(Debug)]
struct Watch {
    /// Every node that has been called. The first stands for the game, whose child is the root.
    nodes: Vec<Node>,
    /// The calls that have not returned, outermost first.
    calls: Vec<Call>,
    tick: usize,
    has_switched: bool,
    has_inner_success: bool,
    /// What a decider has just scored, for the timeline.
    scores: Vec<String>,
    /// Whether a runner's last search failed. Only then are its rejected methods worth reading.
    has_no_plan: bool,
    broken: Option<String>,
    timeline: Timeline,
}

#[derive(Debug, Default)]
struct Node {
    name: String,
    /// Its children's places, by their index in the trace.
    children: BTreeMap<usize, usize>,
    running_children: Vec<usize>,
    started: usize,
    last_called: usize,
}

#[derive(Debug)]
struct Call {
    node: usize,
    was_running: bool,
    is_leaf: bool,
}

const GAME: usize = 0;
const ROOT: usize = 1;

/// What reports call a node: its name, or its type and then its number unless it is the first.
pub(super) fn node_name(index: usize, label: Label<'_>) -> String {
    match label {
        Label::Type(_) if index > 0 => format!("{label}#{}", index + 1),
        _ => label.to_string(),
    }
}

impl Probe {
    pub(super) fn new(keeps_timeline: bool) -> Self {
        Self(Rc::new(RefCell::new(Watch {
            nodes: vec![Node::default()],
            calls: Vec::new(),
            tick: 0,
            has_switched: false,
            has_inner_success: false,
            scores: Vec::new(),
            has_no_plan: false,
            broken: None,
            timeline: Timeline::new(keeps_timeline),
        })))
    }

    pub(super) fn timeline(&self) -> RefMut<'_, Timeline> {
        RefMut::map(self.0.borrow_mut(), |watch| &mut watch.timeline)
    }

    pub(super) fn begin_tick(&self) {
        let mut watch = self.0.borrow_mut();
        (watch.tick, watch.has_switched, watch.has_inner_success) = (watch.tick + 1, false, false);
        watch.scores.clear();
        watch.timeline.begin_tick();
    }

    /// Whether it has heard anything.
    pub(super) fn is_attached(&self) -> bool {
        self.0.borrow().nodes.len() > ROOT
    }

    /// Whether this tick has halted something that was running before it.
    pub(super) fn has_switched(&self) -> bool {
        self.0.borrow().has_switched
    }

    /// Whether anything under the root has succeeded in this tick.
    pub(super) fn has_inner_success(&self) -> bool {
        self.0.borrow().has_inner_success
    }

    /// Whether the node at this path of indices under the root has been called.
    pub(super) fn has_called(&self, path: &[usize]) -> bool {
        let nodes = &self.0.borrow().nodes;
        path.iter()
            .try_fold(ROOT, |node, index| nodes.get(node)?.children.get(index).copied())
            .is_some()
    }

    pub(super) fn check_lifecycle(&self) -> Result<(), Finding> {
        let broken = self.0.borrow_mut().broken.take();
        broken.map_or(Ok(()), |how| Err(Finding::new(Fault::LifecycleBroken, how)))
    }

    /// Puts in the timeline the node that a panic came from.
    pub(super) fn note_unwound(&self) {
        let mut watch = self.0.borrow_mut();
        if !watch.calls.is_empty() {
            let path = watch.path();
            watch.timeline.note(format_args!("{path} panics"), "");
        }
    }
}

impl Tracer for Probe {
    fn record(&mut self, event: TraceEvent<'_>) {
        let mut watch = self.0.borrow_mut();
        match event {
            TraceEvent::Enter { index, label } => watch.enter(index, label),
            TraceEvent::Exit(status) => watch.leave(Some(status)),
            TraceEvent::Halted => watch.leave(None),
            TraceEvent::Scored { option, score, .. } if watch.timeline.is_kept() => {
                watch.scores.push(format!("{option} {score:.2}"));
            }
            TraceEvent::Planned(_) => watch.has_no_plan = false,
            TraceEvent::NoPlan { .. } => {
                watch.has_no_plan = true;
                watch.timeline.note(event, "");
            }
            TraceEvent::Rejected { .. } => {
                watch.timeline.note(format_args!("  {event}"), "");
            }
            TraceEvent::PlanEnded(_) | TraceEvent::Interrupting(_) | TraceEvent::Note(_) => {
                watch.timeline.note(event, "");
            }
            _ => {}
        }
    }

    fn wants_rejections(&self) -> bool {
        let watch = self.0.borrow();
        watch.has_no_plan && watch.timeline.is_kept()
    }
}

impl Watch {
    fn current(&self) -> usize {
        self.calls.last().map_or(GAME, |call| call.node)
    }

    /// The name of the node that is being called.
    fn path(&self) -> String {
        let names: Vec<_> =
            self.calls.iter().skip(1).map(|it| &*self.nodes[it.node].name).collect();
        if names.is_empty() { "the behaviour".into() } else { names.join("/") }
    }

    fn enter(&mut self, index: usize, label: Label<'_>) {
        let (parent, new) = (self.current(), self.nodes.len());
        let mut node = *self.nodes[parent].children.entry(index).or_insert(new);
        self.nodes.resize_with(new.max(node + 1), Node::default);
        let running = &self.nodes[parent].running_children;
        let mut was_running = running.contains(&node);
        if !was_running {
            let name = node_name(index, label);
            // A step that a new plan also starts with goes on running, under another index.
            let is_moved = |&&other: &&usize| {
                let Node { name: its_name, last_called, .. } = &self.nodes[other];
                matches!(label, Label::Value(_)) && *its_name == name && *last_called < self.tick
            };
            if let Some(&moved) = running.iter().find(is_moved) {
                let children = &mut self.nodes[parent].children;
                children.retain(|_, child| *child != moved);
                children.insert(index, moved);
                (node, was_running) = (moved, true);
            } else {
                (self.nodes[node].name, self.nodes[node].started) = (name, self.tick);
                self.note_scores();
            }
        }
        self.nodes[node].last_called = self.tick;
        if let Some(call) = self.calls.last_mut() {
            call.is_leaf = false;
        }
        self.calls.push(Call { node, was_running, is_leaf: true });
    }

    /// Scores matter to a reader only where they lead to something new.
    fn note_scores(&mut self) {
        if !self.scores.is_empty() {
            self.timeline.note(format_args!("scores: {}", self.scores.join(", ")), "");
            self.scores.clear();
        }
    }

    /// Closes a call. It has no status if it was a halt.
    fn leave(&mut self, status: Option<Status>) {
        let Some(&Call { node, was_running, is_leaf }) = self.calls.last() else { return };
        let goes_on = status == Some(Status::Running);
        if self.timeline.is_kept() && is_leaf && node != ROOT && !(goes_on && was_running) {
            let verb = match status {
                Some(Status::Running) => "starts",
                Some(Status::Success) => "succeeds",
                Some(Status::Failure) => "fails",
                None => "is halted",
            };
            self.timeline.note(format!("{} {verb}", self.path()), "");
        }
        if status.is_none() && !was_running {
            self.break_rule("is halted when it is not running");
        } else if !goes_on && let Some(&child) = self.nodes[node].running_children.first() {
            self.break_rule(&format!("ends, but leaves {} running", self.nodes[child].name));
        }
        self.has_switched |= status.is_none() && self.nodes[node].started < self.tick;
        // The game's own halt, which ends with the root's, is no choice of the behaviour's.
        self.has_switched &= status.is_some() || node != ROOT;
        self.has_inner_success |= status == Some(Status::Success) && node != ROOT;
        if status.is_some() {
            self.scores.clear();
        }
        self.calls.pop();
        let parent = self.current();
        let running = &mut self.nodes[parent].running_children;
        running.retain(|&other| other != node);
        running.extend(goes_on.then_some(node));
    }

    fn break_rule(&mut self, how: &str) {
        let how = format!("{} {how}", self.path());
        self.broken.get_or_insert(how);
    }
}
