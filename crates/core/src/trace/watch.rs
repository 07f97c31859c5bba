//! Puts a state's changes in the trace.

use alloc::vec::Vec;

use crate::{Context, Field, HasState, Label, TraceEvent, WorldState, changes};

/// Remembers one agent's state, to trace the fields that change.
#[derive(Clone, Debug)]
pub struct Watch<S> {
    last: Option<S>,
}

impl<S: WorldState> Watch<S> {
    /// A watch that has seen nothing yet.
    pub const fn new() -> Self {
        Self { last: None }
    }

    /// Traces each field that has changed since the last report: the first time, all of them.
    ///
    /// Call it after the agent's tick. Without a tracer it does nothing.
    #[inline]
    pub fn report(&mut self, cx: &mut (impl Context + HasState<State = S>)) {
        if cx.tracer().is_none() {
            return;
        }
        let changed: Vec<&Field<S>> = match &self.last {
            Some(last) => changes(last, cx.state()).map(|change| change.field).collect(),
            None => S::FIELDS.iter().collect(),
        };
        let state = self.last.get_or_insert_with(|| cx.state().clone());
        state.assign(cx.state());
        for field in changed {
            let (name, value) = (Label::Name(field.name), field.value(state));
            cx.trace(TraceEvent::Field { name, value: Label::Value(&format_args!("{value}")) });
        }
    }
}

impl<S: WorldState> Default for Watch<S> {
    fn default() -> Self {
        Self::new()
    }
}
