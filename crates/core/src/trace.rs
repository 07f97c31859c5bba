//! One vocabulary in which trees, runners and deciders say what they do.

use core::fmt;

use crate::Status;

/// Receives trace events.
pub trait Tracer {
    /// Takes note of one event.
    fn record(&mut self, event: TraceEvent<'_>);
}

/// Something that happened during a tick or a halt.
///
/// A parent brackets each call to a child with `Enter` and then `Exit` or `Halted`, so a tracer
/// that keeps a stack knows where every other event comes from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TraceEvent<'a> {
    /// A child is about to be ticked or halted.
    Enter {
        /// Its place among its parent's children, steps or options.
        index: usize,
        /// What it is called.
        label: Label<'a>,
    },
    /// The child last entered was ticked.
    Exit(Status),
    /// The child last entered was halted.
    Halted,
    /// A decider scored an option.
    Scored {
        /// The option, with its target.
        option: Label<'a>,
        /// Its score.
        score: f32,
    },
}

/// What a node, step or option is called. It is formatted only if a tracer asks.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    /// A name from the source or from a file.
    Name(&'a str),
    /// A value, such as `GoTo { to: Depot }`.
    Value(&'a dyn fmt::Debug),
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Value(value) => write!(f, "{value:?}"),
        }
    }
}
