//! Gumption's planners, trees and deciders as Bevy agents.
//!
//! Implement [`Species`] for what an agent knows, add its [`AgentPlugin`], and spawn [`Agent`]s.
//! Your systems write facts in [`AgentSystems::Sense`], and carry actions out in
//! [`AgentSystems::Act`].
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use gumption::prelude::*;
//! use gumption::{HandOff, hand_off};
//! use gumption_bevy::prelude::*;
//!
//! #[derive(WorldState, Clone)]
//! struct Dog { hungry: bool }
//!
//! impl Species for Dog {
//!     type Brain = HandOff<&'static str>;
//!     type Action = &'static str;
//!     type Params = ();
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, AgentPlugin::<Dog>::new(Update)));
//! let dog = app.world_mut().spawn(Agent::new(Dog { hungry: true }, hand_off("beg"))).id();
//! app.update();
//!
//! let (_ticket, action) = app.world().get::<Agent<Dog>>(dog).unwrap().action().unwrap();
//! assert_eq!(*action, "beg");
//! ```

#![forbid(unsafe_code)]

mod agent;
#[cfg(feature = "assets")]
mod assets;
mod budget;
mod context;
mod lifecycle;
mod params;
mod planners;
mod plugin;
#[cfg(feature = "serde")]
mod remap;
mod think;
mod worker;

pub use agent::{Agent, AgentNotice, Species};
#[cfg(feature = "assets")]
pub use assets::*;
pub use budget::PlanningBudget;
pub use context::Cx;
pub use params::Params;
pub use plugin::{AgentPlugin, AgentSystems};

/// What most games use: `use gumption_bevy::prelude::*;`.
pub mod prelude {
    pub use crate::{Agent, AgentNotice, AgentPlugin, AgentSystems, Cx, Species};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
