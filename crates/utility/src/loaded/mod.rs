//! Scripts that are loaded while the game runs.

mod arguments;
mod erased;
mod host;
mod link;
mod option;
mod script;

pub use arguments::Arguments;
pub use host::Host;
pub use script::{HasScript, Loaded, Script};
