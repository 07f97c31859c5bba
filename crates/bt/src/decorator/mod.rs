//! Nodes with one child.

mod child;
mod guard;
mod limits;
mod on_end;
mod repeat;
mod results;
mod timed;
mod transparent;

pub use guard::*;
pub use limits::*;
pub use on_end::*;
pub use repeat::*;
pub use results::*;
pub use timed::*;
pub use transparent::*;
