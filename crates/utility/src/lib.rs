//! Utility AI: score every option, and do the best.
//!
//! A [`Reasoner`] is an enum of options, declared by attributes or by a script. Each option has a
//! [`Consideration`] that combines the scores of its [`Appraisal`]s, and a [`Pick`] rule chooses
//! among the options. A [`Decider`] runs the choice as a behaviour. With the `load` feature, a
//! `Host` loads the same scripts while the game runs.
//!
//! ```
//! use gumption::prelude::*;
//!
//! #[derive(WorldState, Clone)]
//! struct Cat { hunger: f32, sunny: bool }
//!
//! #[derive(Reasoner, Clone, Debug, PartialEq)]
//! #[reasoner(state = Cat, default = Nap)]
//! enum Want {
//!     #[consider(SumOfChildren, |cat| cat.hunger)]
//!     Eat,
//!     #[consider(AllOrNothingFixed { score: 0.6 }, |cat| cat.sunny)]
//!     Bask,
//!     #[consider(FixedScore { score: 0.3 })]
//!     Nap,
//! }
//!
//! assert_eq!(Want::select(&Cat { hunger: 0.4, sunny: true }), Some(Want::Bask));
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod action;
mod decider;
mod explanation;
#[cfg(feature = "load")]
mod loaded;
mod reasoner;
mod scoring;

pub use action::Action;
pub use decider::{Decider, Mind, Rethink};
pub use explanation::{Appraised, Explanation, Scored};
pub use gumption_macros::UtilityReasoner as Reasoner;
pub use gumption_script::{CompareMethod, PreCheckMode, Response};
#[cfg(feature = "load")]
pub use gumption_script::{Diagnostic, Diagnostics, read_file};
#[cfg(feature = "load")]
pub use loaded::{Arguments, HasScript, Host, Loaded, Script};
pub use reasoner::{OptionInfo, Reasoner, outline};
pub use scoring::appraisal::{Appraisal, RandomScoreInRange, SumOfChildrenWithPreAppraisals};
pub use scoring::consideration::{
    AllOrNothing, AllOrNothingFixed, Consideration, FixedScore, MaxScoreOfChildren,
    MinScoreOfChildren, Product, SumOfChildren, SumOfChildrenWithThreshold, TakeAvg, Threshold,
};
pub use scoring::election::Ballot;
pub use scoring::luck::NoRng;
pub use scoring::pick::{
    Candidate, Candidates, FirstScore, HighestScore, LowestScore, Order, Pick, Weighted,
};

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use alloc::borrow::Cow;

    pub use gumption_core::__private::*;
    pub use gumption_core::Rng;
    pub use gumption_script::ops;

    pub use crate as utility;
    pub use crate::reasoner::{appraisal_closure, each_closure, outlined, script_input, winner};
    pub use crate::scoring::luck::Luck;
}
