//! Nodes with several children.

mod branching;
mod if_else;
mod in_order;
mod parallel;
mod resuming;

pub use branching::*;
pub use if_else::*;
pub use in_order::*;
pub use parallel::*;
pub use resuming::*;
