//! Runs checked expressions against a state.

mod comparison;
mod expression;
mod inputs;
mod program;

pub use expression::Expression;
pub use inputs::Inputs;
pub use program::{Frame, Program, Slot, Slots};
