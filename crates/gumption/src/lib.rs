//! Game AI as typed Rust: HTN planning, behaviour trees and utility scoring.

#![no_std]
#![forbid(unsafe_code)]

pub use gumption_core::*;
pub use gumption_macros::WorldState;
pub use gumption_macros::{Behavior, Context};

/// The script language's expressions on their own, and its errors.
#[cfg(feature = "load")]
pub mod script {
    pub use gumption_script::{
        Diagnostic, Diagnostics, Expression, Inputs, Span, check_syntax, read_file,
    };
}

/// What most programs use: `use gumption::prelude::*;`.
pub mod prelude {
    pub use crate::{Behavior, Context, Outcome, Start, Status, WorldState};
}

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use gumption_core::__private::*;
}
