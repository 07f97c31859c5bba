//! What a thread needs while it ticks agents, and what it leaves for the world.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;

use crate::planners::Planners;
use crate::{AgentNotice, Species};

type Order = Box<dyn FnOnce(&mut Commands<'_, '_>) + Send>;

pub(crate) struct Worker<S: Species> {
    pub(crate) planners: Planners,
    pub(crate) notices: Vec<AgentNotice<S>>,
    pub(crate) orders: Vec<(Entity, Order)>,
}

impl<S: Species> Default for Worker<S> {
    fn default() -> Self {
        Self { planners: Planners::default(), notices: Vec::new(), orders: Vec::new() }
    }
}

impl<S: Species> Worker<S> {
    /// Issues the commands, each agent's in the order that it gave them.
    pub(crate) fn issue(&mut self, commands: &mut Commands<'_, '_>) {
        self.orders.sort_by_key(|(entity, _)| entity.index());
        self.orders.drain(..).for_each(|(_, order)| order(commands));
    }
}

/// Workers between shifts. They last from frame to frame, so their buffers stay warm.
pub(crate) struct Crew<S: Species>(Mutex<Vec<Worker<S>>>);

impl<S: Species> Default for Crew<S> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<S: Species> Crew<S> {
    pub(crate) fn begin_shift(&self) -> Shift<'_, S> {
        let worker = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Shift { worker: worker.unwrap_or_default(), crew: self }
    }

    /// Passes on all that the workers have gathered, in an order that no thread has changed.
    pub(crate) fn deliver(
        &mut self,
        notices: &mut MessageWriter<'_, AgentNotice<S>>,
        commands: &mut Commands<'_, '_>,
    ) {
        let workers = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some((first, others)) = workers.split_first_mut() else { return };
        for other in others {
            first.notices.append(&mut other.notices);
            first.orders.append(&mut other.orders);
        }
        first.notices.sort_by_key(|notice| notice.entity.index());
        notices.write_batch(first.notices.drain(..));
        first.issue(commands);
    }
}

/// A worker that goes back to its crew after a batch of agents.
pub(crate) struct Shift<'a, S: Species> {
    pub(crate) worker: Worker<S>,
    crew: &'a Crew<S>,
}

impl<S: Species> Drop for Shift<'_, S> {
    fn drop(&mut self) {
        let worker = std::mem::take(&mut self.worker);
        self.crew.0.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
    }
}
