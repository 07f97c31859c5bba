//! The derives of the Gumption game AI library. Use them through the `gumption` crate.
//!
//! Each derive is a pipeline: `ast` reads the item and its attributes, and `expand` writes the
//! impl. A derive cannot tell which crate re-exported it, so one that a single-system crate also
//! offers has a second entry point that names that crate.

mod state;
mod support;

use proc_macro::TokenStream;
use support::derive;

/// Implements `WorldState` for a struct or an enum.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[state(constant)]` | a field | never compared, hashed or diffed |
/// | `#[state(computed(name = \|s\| ..))]` | the type | a number or `bool` that diffs and scripts see as a field |
/// | `#[state(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
#[proc_macro_derive(WorldState, attributes(state))]
pub fn world_state(input: TokenStream) -> TokenStream {
    derive(input, "gumption", state::derive)
}
