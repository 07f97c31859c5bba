//! The component.

use std::fmt;
use std::time::Duration;

use bevy_ecs::prelude::*;
use gumption::htn::Limits;
use gumption::{Behavior, Desk, Notice, Outcome, Rng, Status, Ticket, WorldState};

use crate::budget::Turn;
use crate::{Cx, Params, lifecycle};

/// A kind of agent. Implement it for the [`WorldState`] that holds what such an agent knows.
pub trait Species: WorldState + Send + Sync {
    /// What decides: a tree, a runner, a decider, or any nesting of them.
    type Brain: for<'a> Behavior<Cx<'a, Self>> + Send + Sync + 'static;

    /// What the brain hands off to the game's systems, or `()`.
    type Action: Clone + Send + Sync + 'static;

    /// The system parameters that the brain reads as [`Cx::params`], or `()`.
    type Params: Params;

    /// When its runners give up on a search.
    const LIMITS: Limits = Limits::DEFAULT;
}

/// A whole agent: what it knows, its brain, the actions under way, its clock and its luck.
///
/// Inserting one announces the actions that it already has under way, with new tickets. Removing,
/// replacing or despawning one halts it. Assigning to one in place does neither, as a rollback needs.
#[derive(Component)]
#[component(on_insert = lifecycle::admit::<S>, on_discard = lifecycle::dismiss::<S>)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "S: serde::Serialize, S::Brain: serde::Serialize, S::Action: serde::Serialize",
        deserialize = "S: serde::Deserialize<'de>, S::Brain: serde::Deserialize<'de>, \
                       S::Action: serde::Deserialize<'de>"
    ))
)]
pub struct Agent<S: Species> {
    /// What it knows.
    pub state: S,
    /// What decides. To give it another, insert a new agent, which halts this one.
    pub brain: S::Brain,
    pub(crate) desk: Desk<S::Action>,
    /// A clock of its own keeps a saved timer right in a game whose `Time` starts again at zero.
    pub(crate) age_in_nanos: u64,
    pub(crate) rng: Rng,
    pub(crate) is_seeded: bool,
    pub(crate) status: Option<Status>,
    pub(crate) turn: Option<Turn>,
}

impl<S: Species> Agent<S> {
    /// An agent that has yet to think.
    pub fn new(state: S, brain: S::Brain) -> Self {
        let (desk, age_in_nanos, rng, is_seeded, status, turn) = Default::default();
        Self { state, brain, desk, age_in_nanos, rng, is_seeded, status, turn }
    }

    /// Seeds its random numbers. By default its entity does, so that agents differ.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), is_seeded: true, ..self }
    }

    /// The action under way, or the oldest if there are several.
    #[inline]
    pub fn action(&self) -> Option<(Ticket, &S::Action)> {
        self.actions().next()
    }

    /// The actions under way, oldest first. One that was halted is no longer among them.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = (Ticket, &S::Action)> {
        self.desk.running()
    }

    /// Reports how an action ended. Returns `false`, and does nothing, if it is not under way.
    pub fn finish(&mut self, ticket: Ticket, outcome: impl Into<Outcome>) -> bool {
        self.desk.finish(ticket, outcome)
    }

    /// What its brain's last tick came to. After an end, the next tick starts the brain afresh.
    pub const fn status(&self) -> Option<Status> {
        self.status
    }

    /// The game time that it has lived through, which is what its timers read.
    pub const fn age(&self) -> Duration {
        Duration::from_nanos(self.age_in_nanos)
    }
}

impl<S: Species<Brain: Default> + Default> Default for Agent<S> {
    fn default() -> Self {
        Self::new(S::default(), S::Brain::default())
    }
}

impl<S: Species<Brain: Clone>> Clone for Agent<S> {
    fn clone(&self) -> Self {
        let (state, brain) = (self.state.clone(), self.brain.clone());
        Self { state, brain, desk: self.desk.clone(), rng: self.rng.clone(), ..*self }
    }
}

impl<S: Species<Brain: fmt::Debug, Action: fmt::Debug> + fmt::Debug> fmt::Debug for Agent<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("state", &self.state)
            .field("brain", &self.brain)
            .field("actions", &self.actions().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

/// An agent has started or halted an action.
///
/// Each start is followed by one halt, unless the game finishes the ticket first. The agent may be
/// gone by the time that this is read.
#[derive(Message, Clone, Debug)]
pub struct AgentNotice<S: Species> {
    /// Whose action it is.
    pub entity: Entity,
    /// What to start or stop.
    pub notice: Notice<S::Action>,
}
