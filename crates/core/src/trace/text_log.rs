//! Events as indented lines.

use alloc::string::String;
use core::fmt::{self, Write};

use super::Event;
use crate::{Label, TraceEvent, Tracer};

/// Past this depth a line indents no further, so that a log's size stays linear.
const MAX_INDENT: usize = 40;

/// A tracer that hands each line of an indented log to a function, as soon as it happens.
///
/// ```
/// use gumption::trace::TextLog;
///
/// let log = TextLog::new(|line: &str| eprintln!("{line}"));
/// ```
#[derive(Clone)]
pub struct TextLog<F> {
    print: F,
    /// How many calls are open.
    depth: usize,
    /// How far in the rejected methods of the last task go.
    rejection_depth: usize,
    /// Kept for its allocation.
    line: String,
}

impl<F: FnMut(&str)> TextLog<F> {
    /// A log that calls `print` with each line, which has no line break at its end.
    pub const fn new(print: F) -> Self {
        Self { print, depth: 0, rejection_depth: 0, line: String::new() }
    }
}

impl<F: FnMut(&str)> Tracer for TextLog<F> {
    fn record(&mut self, event: TraceEvent<'_>) {
        let here = self.depth;
        let indent = match event {
            Event::Frame { .. } => {
                self.depth = 1;
                0
            }
            Event::Enter { .. } => {
                self.depth += 1;
                here
            }
            Event::Exit(_) | Event::Halted => {
                self.depth = here.saturating_sub(1);
                self.depth
            }
            Event::NoPlan { .. } => {
                self.rejection_depth = here + 1;
                here
            }
            Event::Task { depth, .. } | Event::Step { depth, .. } => {
                self.rejection_depth = here + depth.min(MAX_INDENT) + 2;
                self.rejection_depth - 1
            }
            Event::Rejected { .. } => self.rejection_depth,
            _ => here,
        };
        self.line.clear();
        (0..indent.min(MAX_INDENT)).for_each(|_| self.line.push_str("  "));
        write!(self.line, "{}", event.map(Label::clipped)).expect("a string takes any text");
        (self.print)(&self.line);
    }
}

impl<F> fmt::Debug for TextLog<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextLog").field("depth", &self.depth).finish_non_exhaustive()
    }
}
