//! Hierarchical task network planning.
//!
//! An [`Operator`] is something an agent can do, and a [`Task`] lists the ways to reach a goal,
//! best first. A [`Planner`] decomposes a task into a [`Plan`] of operators, and a [`Runner`]
//! carries plans out while the world changes.
//!
//! ```
//! use gumption::prelude::*;
//!
//! #[derive(WorldState, Clone)]
//! struct Guard {
//!     ammo: u8,
//! }
//!
//! #[derive(Operator, Clone, Debug, PartialEq)]
//! #[operator(state = Guard)]
//! enum Act {
//!     #[operator(when = |s| s.ammo > 0, effect = |s| s.ammo -= 1)]
//!     Shoot,
//!     #[operator(effect = |s| s.ammo = 3)]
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
//! let mut planner = Planner::new();
//! let plan = planner.plan(&Guard { ammo: 0 }, Goal::Fight)?;
//! assert_eq!(plan.steps(), [Act::Reload, Act::Shoot]);
//! # Ok::<(), gumption::htn::PlanError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "rayon")]
extern crate std;

mod domain;
mod plan;
mod planner;
mod runner;
#[cfg(feature = "serde")]
mod save;
mod search;

pub use domain::{
    Cost, Flow, Includes, IntoSubtask, List, MethodInfo, Operator, OperatorInfo, Sink, State, Stop,
    Subtask, Task, TaskInfo, Ways, outline,
};
pub use gumption_macros::{HtnOperator as Operator, HtnTask as Task};
pub use plan::{BrokenPlan, Node, Plan, Rejection, replay};
pub use planner::Planner;
pub use runner::{Ending, Runner};
#[cfg(feature = "serde")]
pub use save::SaveTask;
pub use search::{Attempt, BadCost, DeadEnd, Explanation, Limits, PlanError, Search, Verdict};

/// What derived code names. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use gumption_core::__private::*;

    pub use crate::domain::{Lift, OnlyWay, typed};
    pub use crate::search::{At, Level, Path, Sprint};
    pub use crate::{
        Cost, Flow, Includes, MethodInfo, Operator, OperatorInfo, Sink, State, Task, TaskInfo, Ways,
    };
}
