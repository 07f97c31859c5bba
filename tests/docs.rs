//! Runs the Rust blocks of the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../docs/behaviors.md")]
mod behaviors {}

#[cfg(doctest)]
#[doc = include_str!("../docs/utility.md")]
mod utility {}

#[cfg(doctest)]
#[doc = include_str!("../docs/script-language.md")]
mod script_language {}

#[cfg(doctest)]
#[doc = include_str!("../docs/trees.md")]
mod trees {}

#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
mod testing {}

#[cfg(doctest)]
#[doc = include_str!("../docs/planning.md")]
mod planning {}

#[cfg(doctest)]
#[doc = include_str!("../docs/runner.md")]
mod runner {}

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
mod recipes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("../docs/saves.md")]
mod saves {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/tree-files.md")]
mod tree_files {}

#[cfg(doctest)]
#[doc = include_str!("../docs/diagrams.md")]
mod diagrams {}
