//! Game AI as typed Rust: HTN planning, behaviour trees and utility scoring.

#![no_std]
#![forbid(unsafe_code)]

pub use gumption_core::*;
pub use gumption_macros::WorldState;
pub use gumption_macros::{Behavior, Context};

/// Utility AI: score every option, and do the best. Start at [`Reasoner`](trait@utility::Reasoner).
pub mod utility {
    pub use gumption_macros::Reasoner;
    pub use gumption_utility::*;
}

/// Behaviour trees.
pub mod bt {
    pub use gumption_bt::*;
    pub use gumption_macros::Children;
}

/// The script language's expressions on their own, and its errors.
#[cfg(feature = "load")]
pub mod script {
    pub use gumption_script::{
        Diagnostic, Diagnostics, Expression, Inputs, Span, check_syntax, read_file,
    };
}

/// Hierarchical task network planning.
pub mod htn {
    pub use gumption_htn::*;
    // These name the facade, and hide the derives of the same names that do not.
    pub use gumption_macros::{Operator, Task};
}

/// What most programs use: `use gumption::prelude::*;`.
pub mod prelude {
    pub use gumption_macros::Children;

    pub use crate::htn::{Operator, Planner, Runner, Task};
    pub use crate::utility::{Decider, Reasoner, Response};
    pub use crate::{Behavior, Context, Outcome, Start, Status, WorldState};
}

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use gumption_bt::__private::{ManySlots, impl_children};
    pub use gumption_core::__private::*;
    pub use gumption_htn::__private::*;
    pub use gumption_utility::__private::*;
}
