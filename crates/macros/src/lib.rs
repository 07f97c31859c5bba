//! The derives of the Gumption game AI library. Use them through the `gumption` crate.
//!
//! Each derive is a pipeline: `ast` reads the item and its attributes, and `expand` writes the
//! impl. A derive cannot tell which crate re-exported it, so one that a single-system crate also
//! offers has a second entry point that names that crate.

mod behavior;
mod context;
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

/// Implements `Behavior`. A newtype runs its field and an enum whichever variant is there, unless
/// `condition` or `tick` makes the struct or variant a leaf.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[behavior(condition = \|cx\| ..)]` | a struct or variant | succeeds if true, else fails; the type is a `Condition` too |
/// | `#[behavior(tick = \|cx\| ..)]` | a struct or variant | returns a `Status`, `bool`, `Result` or `()` |
/// | `#[behavior(halt = \|cx\| ..)]` | beside `tick` | stops it |
/// | `#[behavior(context = Npc<'_>)]` | the type | implements it for that context alone, as a type that contains itself needs |
/// | `#[behavior(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
///
/// A leaf's named fields are in scope, as references. Its context is `context`, or else the type
/// written on a closure's parameter. A path to a function may stand for a closure.
#[proc_macro_derive(Behavior, attributes(behavior))]
pub fn behavior(input: TokenStream) -> TokenStream {
    derive(input, "gumption", behavior::derive)
}

/// Implements `Context` for a struct, and a further trait for each marked field. A field may be
/// owned or a reference.
///
/// | Attribute | On | Gives |
/// |---|---|---|
/// | `#[context(state)]` | a world state | `HasState`, and `HasStateMut` unless it is behind `&` |
/// | `#[context(clock)]` | a `Duration`, or any `HasClock` | `HasClock` |
/// | `#[context(rng)]` | an `Rng`, or any `HasRng` | `HasRng` |
/// | `#[context(desk)]` | a `Desk` | `HasDesk` |
/// | `#[context(tracer)]` | a `Tracer`, or an `Option` of one | trace events |
/// | `#[context(lend)]` | any number of fields of different types | `Lends<T>` |
/// | `#[context(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
///
/// For a field behind a smart pointer, name what it points to: `#[context(state = Guard)]`.
#[proc_macro_derive(Context, attributes(context))]
pub fn context(input: TokenStream) -> TokenStream {
    derive(input, "gumption", context::derive)
}
