//! Tracers, which show why an agent did what it did.
//!
//! | Tracer | Events go to | Feature |
//! |---|---|---|
//! | [`TextLog`] | indented lines of text | |
//! | [`History`] | memory, which keeps the latest | |
//! | `Recorder` | a JSON Lines file, for `gumption view` | `record` |
//! | `TracingBridge` | the `tracing` crate | `tracing` |
//!
//! Put one in the context, and tick each agent through
//! [`enter_frame`](crate::Context::enter_frame). A [`Watch`] adds the state's changes.

#[cfg(feature = "tracing")]
mod bridge;
pub(crate) mod event;
mod history;
pub(crate) mod label;
#[cfg(feature = "record")]
mod recorder;
mod text_log;
pub(crate) mod tracer;
mod watch;

#[cfg(feature = "tracing")]
pub use bridge::TracingBridge;
pub use event::Event;
pub use history::History;
#[cfg(feature = "record")]
pub use recorder::{END_OF_TRACE, Header, Recorder};
pub use text_log::TextLog;
pub use watch::Watch;
