//! Property tests for game AI written with Gumption.
//!
//! Ask whether there is any world in which an agent has no plan or breaks a rule, and get the
//! smallest such world back. Add this crate under `[dev-dependencies]`. It brings proptest along.
//!
//! ```
//! use gumption::prelude::*;
//! use gumption_check::prelude::*;
//!
//! #[derive(WorldState, Arbitrary, Clone, Debug)]
//! struct Guard {
//!     #[proptest(strategy = "0..=6u8")]
//!     ammo: u8,
//! }
//!
//! #[derive(Operator, Clone, Debug)]
//! #[operator(state = Guard)]
//! enum Act {
//!     #[operator(when = |s| s.ammo > 0, effect = |s| s.ammo -= 1)]
//!     Shoot,
//!     #[operator(effect = |s| s.ammo = 6)]
//!     Reload,
//! }
//!
//! #[derive(Task, Clone, Debug)]
//! #[task(operators = Act)]
//! enum Goal {
//!     #[method(at_once, then = [Shoot])]
//!     #[method(reload_first, then = [Reload, Shoot])]
//!     Fight,
//! }
//!
//! # fn main() {
//! check_plans(any::<Guard>(), Goal::Fight)
//!     .invariant("the magazine holds six", |guard| guard.ammo <= 6)
//!     .max_steps(2)
//!     .all_used()
//!     .assert();
//! # }
//! ```
//!
//! Each `check_` function starts a [`Property`], whose page lists all that can be required.

#![forbid(unsafe_code)]

mod choices;
mod coverage;
mod failure;
mod panics;
mod plans;
mod property;
mod rules;
mod runs;
mod search;
mod states;
mod text;

pub use choices::{Choices, check_choices};
pub use coverage::{Coverage, Part, PartKind};
pub use failure::{Failure, Fault};
pub use plans::{Plans, Steps, check_plans, check_plans_for, check_steps};
pub use property::Property;
pub use runs::{
    Call, Disturbance, Probe, Runs, Sim, carry_out, check_behavior, check_behavior_in, check_runner,
};
pub use states::{Every, States, every};

/// What a test uses: `use gumption_check::prelude::*;`.
pub mod prelude {
    // `#[derive(Arbitrary)]` writes `use proptest`, which finds this in a crate that does not
    // depend on proptest itself.
    pub use ::proptest;
    pub use ::proptest::prelude::{Just, Strategy, any, prop_oneof};
    pub use proptest_derive::Arbitrary;

    pub use crate::{
        Fault, Sim, check_behavior, check_behavior_in, check_choices, check_plans, check_plans_for,
        check_runner, check_steps, every,
    };
}
