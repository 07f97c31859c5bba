//! Shares a frame's search steps between agents.
//!
//! Shares are fixed before anyone thinks, so threads cannot change who gets to plan.

use std::cmp::Reverse;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;

use crate::{Agent, Species};

/// Enough for a typical plan. Smaller shares would leave many searches paused, each with buffers.
const MIN_SHARE: u64 = 64;
/// An agent whose runner is not being ticked leaves the queue after so many unused turns.
const MAX_UNUSED: u16 = 1024;

/// Caps the search steps that all agents of a species take in one frame. Insert, change or remove
/// it at any time.
///
/// Agents with a search to run queue up. Those that have waited longest get equal shares, and go
/// to the back if that was not enough. Meanwhile an agent keeps to its plan while that is valid.
#[derive(Resource, Clone, Debug)]
pub struct PlanningBudget<S: Species> {
    /// Search steps a frame. At zero nobody plans.
    pub steps: u64,
    species: PhantomData<S>,
}

impl<S: Species> PlanningBudget<S> {
    /// A budget of `steps` a frame. A millisecond is very roughly 50,000.
    pub const fn new(steps: u64) -> Self {
        Self { steps, species: PhantomData }
    }
}

/// An agent's place in the queue.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Turn {
    /// Frames since its last share.
    waited: u16,
    unused: u16,
}

/// The lesser comes first.
pub(crate) type Place = (Reverse<u16>, Entity);

impl Turn {
    fn place(self, entity: Entity) -> Place {
        (Reverse(self.waited), entity)
    }
}

/// Who may search in this frame, and how far.
pub(crate) struct Shares {
    steps: u64,
    /// The last place in the queue to be served. With no queue, every agent is.
    last_served: Option<Place>,
}

impl Shares {
    /// `queue` is a buffer.
    pub(crate) fn new<S: Species>(
        budget: &PlanningBudget<S>,
        agents: &Query<'_, '_, (Entity, &mut Agent<S>)>,
        queue: &mut Vec<Place>,
    ) -> Self {
        queue.clear();
        queue.extend(agents.iter().filter_map(|(entity, agent)| Some(agent.turn?.place(entity))));
        if queue.is_empty() {
            let steps = budget.steps / agents.count().max(1) as u64;
            return Self { steps: if steps < MIN_SHARE { 0 } else { steps }, last_served: None };
        }
        let served = (budget.steps / MIN_SHARE).clamp(1, queue.len() as u64);
        let (_, last, _) = queue.select_nth_unstable(served as usize - 1);
        Self { steps: budget.steps / served, last_served: Some(*last) }
    }

    /// An agent's share, if it is served.
    #[inline]
    pub(crate) fn of(&self, entity: Entity, turn: Option<Turn>) -> Option<u64> {
        let is_served = |last| turn.is_some_and(|turn| turn.place(entity) <= last);
        self.last_served.is_none_or(is_served).then_some(self.steps)
    }
}

/// An agent's place after a frame. `wants_more` is `None` if it never asked for a planner.
#[inline]
pub(crate) fn next_turn(
    turn: Option<Turn>,
    was_served: bool,
    wants_more: Option<bool>,
) -> Option<Turn> {
    let turn = match wants_more {
        Some(true) => Turn { unused: 0, ..turn.unwrap_or_default() },
        Some(false) => return None,
        // A runner under `every` is not ticked in each frame, and must not miss all its turns.
        None => turn.filter(|turn| turn.unused < MAX_UNUSED)?,
    };
    Some(if was_served {
        Turn { waited: 0, unused: turn.unused + 1 }
    } else {
        Turn { waited: turn.waited.saturating_add(1), ..turn }
    })
}
