//! Events as the `tracing` crate's spans and events.

use alloc::vec::Vec;

use tracing::field::{Empty, debug};
use tracing::{Level, Span, debug, debug_span, event_enabled, trace};

use crate::{TraceEvent, Tracer};

/// A tracer that reports to the `tracing` crate, under the target `gumption`.
///
/// Each call to a child is a `node` span at `DEBUG`, with the fields `index`, `label` and `status`;
/// the root's has `frame` too. Exits, scores and fields are `TRACE` events, and the rest `DEBUG`.
#[derive(Debug, Default)]
pub struct TracingBridge {
    open: Vec<Span>,
    /// The number for the next span, which is a root's.
    frame: Option<u64>,
}

impl TracingBridge {
    /// A bridge to whichever subscriber is current at each event.
    pub const fn new() -> Self {
        Self { open: Vec::new(), frame: None }
    }

    fn close(&mut self, status: &dyn core::fmt::Debug) {
        if let Some(span) = self.open.pop() {
            span.record("status", debug(status));
            span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
        }
    }

    /// Leaves the spans that a panic in a tick left open.
    fn unwind(&mut self) {
        while !self.open.is_empty() {
            self.close(&format_args!("Unfinished"));
        }
    }
}

impl Tracer for TracingBridge {
    fn record(&mut self, event: TraceEvent<'_>) {
        match event {
            TraceEvent::Frame { number, .. } => {
                self.unwind();
                self.frame = Some(number);
            }
            TraceEvent::Enter { index, label } => {
                let frame = self.frame.take();
                let span =
                    debug_span!(target: "gumption", "node", frame, index, %label, status = Empty);
                // `Span::entered` would tie the bridge, and so the agent, to one thread for good.
                span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
                self.open.push(span);
            }
            TraceEvent::Exit(status) => {
                trace!(target: "gumption", "{event}");
                self.close(&status);
            }
            TraceEvent::Halted => {
                debug!(target: "gumption", "{event}");
                self.close(&format_args!("Halted"));
            }
            TraceEvent::Scored { .. } | TraceEvent::Field { .. } => {
                trace!(target: "gumption", "{event}");
            }
            _ => debug!(target: "gumption", "{event}"),
        }
    }

    fn wants_rejections(&self) -> bool {
        event_enabled!(target: "gumption", Level::DEBUG)
    }
}

impl Drop for TracingBridge {
    fn drop(&mut self) {
        self.unwind();
    }
}
