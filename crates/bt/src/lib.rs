//! Behaviour trees as plain values, compiled to static calls.
//!
//! Each node has a function that makes it and a type of the same name, such as [`sequence`] and
//! [`Sequence`]. A composite's children are a tuple, a `Vec`, or a struct that derives
//! [`Children`](macro@Children).
//!
//! ```
//! use gumption::bt::{action, condition, selector, sequence};
//! use gumption::prelude::*;
//!
//! #[derive(Context)]
//! struct Npc { ammo: u8 }
//!
//! let mut tree = selector((
//!     sequence((condition(|npc: &Npc| npc.ammo > 0), action(|npc: &mut Npc| npc.ammo -= 1))),
//!     action(|npc: &mut Npc| npc.ammo = 6),
//! ));
//! let mut npc = Npc { ammo: 0 };
//! assert_eq!(tree.tick(&mut npc), Status::Success);
//! assert_eq!(npc.ammo, 6);
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod children;
mod composite;
mod debug;
mod decorator;
mod error;
mod leaf;
#[cfg(feature = "load")]
mod loaded;

pub use children::*;
pub use composite::*;
pub use decorator::*;
pub use error::NodeError;
pub use gumption_core::{Awaited, Callback, HandOff, awaited, callback, hand_off};
pub use gumption_macros::BtChildren as Children;
pub use leaf::*;
#[cfg(feature = "load")]
pub use loaded::{HasTree, Host, Loaded, Tree, check_tree};

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use gumption_core::__private::*;

    pub use crate::__impl_children as impl_children;
    pub use crate::children::call::{Runs, RunsBranch};

    pub type ManySlots = alloc::vec::Vec<usize>;
    pub type Outlines = alloc::vec::Vec<Outline>;
}
