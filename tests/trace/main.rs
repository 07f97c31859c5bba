//! What the three systems tell a tracer, the tracers, and the `outpost` example.

#[path = "../../examples/outpost/ai/mod.rs"]
mod ai;
mod interruptions;
mod outpost;
mod plans;
mod tracers;
#[path = "../../examples/outpost/world/mod.rs"]
mod world;

use gumption::trace::History;

/// Takes the lines of a history that say why, without its calls.
fn reasons(history: &mut History) -> Vec<String> {
    use gumption::trace::Event::{Enter, Exit};
    let events = history.events().filter(|event| !matches!(event, Enter { .. } | Exit(_)));
    let lines = events.map(ToString::to_string).collect();
    history.clear();
    lines
}
