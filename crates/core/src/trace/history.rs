//! The latest events, kept in memory.

use alloc::borrow::ToOwned;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Event, TextLog};
use crate::{Label, TraceEvent, Tracer};

/// A tracer that keeps one agent's latest events, to dump when something goes wrong.
///
/// It forgets whole frames, oldest first, but not the values that they gave the state's fields. It
/// prints as a [`TextLog`] does.
#[derive(Clone, Debug)]
pub struct History {
    capacity: usize,
    events: VecDeque<Event<String>>,
    /// How many of `events` open a frame.
    frames: usize,
    /// The state as the forgotten events left it.
    fields: BTreeMap<String, String>,
    /// The forgotten labels of the commonest event, kept for their allocations.
    spare: Vec<String>,
}

impl History {
    /// A history of at most so many events.
    pub const fn new(capacity: usize) -> Self {
        Self {
            capacity,
            events: VecDeque::new(),
            frames: 0,
            fields: BTreeMap::new(),
            spare: Vec::new(),
        }
    }

    /// The events that it holds, oldest first.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &Event<String>> + DoubleEndedIterator {
        self.events.iter()
    }

    /// Tells all that it holds to another tracer, such as a `Recorder`.
    pub fn replay(&self, tracer: &mut (impl Tracer + ?Sized)) {
        let mut events = self.events.iter().map(Event::borrowed).peekable();
        let frame = events.next_if(|event| matches!(event, Event::Frame { .. }));
        let fields = self.fields.iter().map(|(name, value)| Event::Field {
            name: Label::Name(name),
            value: Label::Name(value),
        });
        frame.into_iter().chain(fields).chain(events).for_each(|event| tracer.record(event));
    }

    /// Forgets every event and field.
    pub fn clear(&mut self) {
        self.events.clear();
        self.fields.clear();
        self.frames = 0;
    }

    fn starts_mid_frame(&self) -> bool {
        self.frames > 0 && !matches!(self.events.front(), Some(Event::Frame { .. }))
    }
}

/// A history of 10,000 events.
impl Default for History {
    fn default() -> Self {
        Self::new(10_000)
    }
}

impl Tracer for History {
    fn record(&mut self, event: TraceEvent<'_>) {
        self.frames += usize::from(matches!(event, Event::Frame { .. }));
        self.events.push_back(event.map(|label| {
            let mut text = self.spare.pop().unwrap_or_default();
            str::clone_into(&label.clipped(), &mut text);
            text
        }));
        while self.events.len() > self.capacity || self.starts_mid_frame() {
            match self.events.pop_front() {
                Some(Event::Frame { .. }) => self.frames -= 1,
                Some(Event::Enter { label, .. }) => self.spare.push(label),
                Some(Event::Field { name, value }) => drop(self.fields.insert(name, value)),
                _ => {}
            }
        }
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.replay(&mut TextLog::new(|line: &str| {
            result = result.and_then(|()| writeln!(f, "{line}"));
        }));
        result
    }
}
