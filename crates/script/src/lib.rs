//! Gumption's script language, and the expressions that it is made of.
//!
//! Text goes one way: `syntax` parses it, `check` reduces it to a graph of [`ops`], and that graph
//! is either run by `eval` or written out as Rust by `#[derive(Reasoner)]`. Both call the same
//! operations in the same order, which is why they agree bit for bit.
//!
//! | Feature | Gives |
//! |---|---|
//! | none | [`ops`] and [`Response`]: all that compiled scripts need |
//! | `check` | the parser and the checker |
//! | `load` | those, `Expression`, the evaluator, and errors that show their source line |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "check")]
extern crate alloc;
#[cfg(feature = "check")]
extern crate std;

#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "check")]
mod diagnostics;
#[cfg(feature = "load")]
mod eval;
#[cfg(feature = "load")]
mod file;
mod modes;
pub mod ops;
mod response;
#[cfg(feature = "check")]
mod syntax;

#[cfg(feature = "check")]
pub use diagnostics::{Diagnostic, Diagnostics, Mistakes, Name, Span, nearest};
#[cfg(feature = "load")]
pub use eval::{Expression, Frame, Inputs, Program, Slot, Slots};
#[cfg(feature = "load")]
pub use file::read_file;
pub use modes::{CompareMethod, PreCheckMode};
pub use response::Response;
#[cfg(feature = "check")]
pub use syntax::{MAX_BYTES, MAX_DEPTH, check_syntax};
