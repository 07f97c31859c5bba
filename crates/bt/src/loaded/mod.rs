//! Trees that are loaded while the game runs.
//!
//! `file` reads and checks what a designer wrote, `layout` expands it into one flat array, `region`
//! finds short cuts through that array, and `run` walks it with each agent's memory.

mod file;
mod host;
mod layout;
mod outline;
mod region;
mod run;
mod tree;

pub use host::Host;
pub use outline::check_tree;
pub use run::Loaded;
pub use tree::{HasTree, Tree};
