//! Puts a species into an app.

use std::marker::PhantomData;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::lifecycle::{Admitted, halt};
use crate::think::think;
use crate::{Agent, AgentNotice, Species};

/// Makes the agents of the species `S` think. The app needs Bevy's `TimePlugin` too.
#[derive(Debug)]
pub struct AgentPlugin<S> {
    schedule: InternedScheduleLabel,
    species: PhantomData<S>,
}

impl<S: Species> AgentPlugin<S> {
    /// They think once in each run of `schedule`, such as `Update` or `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), species: PhantomData }
    }
}

impl<S: Species> Plugin for AgentPlugin<S> {
    fn build(&self, app: &mut App) {
        use AgentSystems::{Act, Sense, Think};
        app.init_resource::<Admitted>()
            .add_message::<AgentNotice<S>>()
            .add_observer(halt::<S, Agent<S>>)
            .configure_sets(self.schedule, (Sense, Think, Act).chain())
            .add_systems(self.schedule, think::<S>.in_set(Think));
    }
}

/// The stages of an agent's frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AgentSystems {
    /// For your systems that write [`Agent::state`].
    Sense,
    /// Every brain is ticked once, in parallel.
    Think,
    /// For your systems that carry out [`Agent::action`], and read [`AgentNotice`]s.
    Act,
}
