//! What a brain is ticked with.

use std::fmt;
use std::time::Duration;

use bevy_ecs::prelude::*;
use gumption::htn::{Planner, Task};
use gumption::{Context, Desk, HasClock, HasDesk, HasRng, HasState, HasStateMut, Lends, Rng};

use crate::worker::Worker;
use crate::{Agent, Params, Species};

/// The context of a [`Species`]' behaviours, borrowed for one tick.
///
/// It has a state, a clock, random numbers, a desk and planners, so every node runs in it.
pub struct Cx<'a, S: Species> {
    /// The agent's entity.
    pub entity: Entity,
    /// What the agent knows.
    pub state: &'a mut S,
    /// Its [`Species::Params`].
    pub params: <S::Params as Params>::View<'a>,
    desk: &'a mut Desk<S::Action>,
    age_in_nanos: u64,
    rng: &'a mut Rng,
    worker: &'a mut Worker<S>,
}

impl<'a, S: Species> Cx<'a, S> {
    /// Splits an agent into its brain and the context for that.
    #[inline(always)]
    pub(crate) fn split(
        entity: Entity,
        agent: &'a mut Agent<S>,
        params: <S::Params as Params>::View<'a>,
        worker: &'a mut Worker<S>,
    ) -> (&'a mut S::Brain, Self) {
        let Agent { state, brain, desk, age_in_nanos, rng, .. } = agent;
        (brain, Self { entity, state, params, desk, age_in_nanos: *age_in_nanos, rng, worker })
    }

    /// Changes the world once every agent has thought, and before [`Act`](crate::AgentSystems::Act).
    ///
    /// Agents' commands apply in the order of their entities, whichever threads they thought on.
    pub fn commands(&mut self, issue: impl FnOnce(&mut Commands<'_, '_>) + Send + 'static) {
        self.worker.orders.push((self.entity, Box::new(issue)));
    }

    /// Despawns any entity, this agent's too, along with the [`commands`](Self::commands). It is
    /// no error if the entity is gone by then.
    pub fn despawn(&mut self, entity: Entity) {
        self.commands(move |commands| {
            commands.queue(move |world: &mut World| _ = world.try_despawn(entity));
        });
    }
}

impl<S: Species> Context for Cx<'_, S> {}

impl<S: Species> HasState for Cx<'_, S> {
    type State = S;

    #[inline]
    fn state(&self) -> &S {
        self.state
    }
}

impl<S: Species> HasStateMut for Cx<'_, S> {
    #[inline]
    fn state_mut(&mut self) -> &mut S {
        self.state
    }
}

impl<S: Species> HasClock for Cx<'_, S> {
    #[inline]
    fn now(&self) -> Duration {
        Duration::from_nanos(self.age_in_nanos)
    }
}

impl<S: Species> HasRng for Cx<'_, S> {
    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.rng.next_u64()
    }
}

impl<S: Species> HasDesk for Cx<'_, S> {
    type Action = S::Action;

    #[inline]
    fn desk(&mut self) -> &mut Desk<S::Action> {
        self.desk
    }
}

impl<S: Species, T: Task> Lends<Planner<T>> for Cx<'_, S>
where
    Planner<T>: Send + 'static,
{
    fn lend(&mut self) -> &mut Planner<T> {
        self.worker.planners.lend(S::LIMITS)
    }
}

impl<S: Species> fmt::Debug for Cx<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cx").field("entity", &self.entity).finish_non_exhaustive()
    }
}
