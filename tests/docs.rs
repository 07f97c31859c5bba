//! Runs the Rust blocks of the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../docs/behaviors.md")]
mod behaviors {}
