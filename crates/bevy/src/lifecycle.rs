//! What happens as an agent comes and goes.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::StaticSystemParam;
use bevy_ecs::world::DeferredWorld;
use gumption::{Behavior, Desk, Rng, Status, Ticket};

use crate::worker::Worker;
use crate::{Agent, AgentNotice, Cx, Params, Species};

/// How many agents have been inserted.
#[derive(Resource, Default)]
pub(crate) struct Admitted(u32);

/// Gives a new agent tickets of its own, so that no report meant for the one that it replaces can
/// end its actions. Those that a loaded agent has under way are announced again.
pub(crate) fn admit<S: Species>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut admitted) = world.get_resource_mut::<Admitted>() else { return };
    admitted.0 = admitted.0.wrapping_add(1);
    let desk = Desk::after(Ticket(u64::from(admitted.0) << 32));
    if let Some(mut agent) = world.get_mut::<Agent<S>>(entity) {
        let saved = std::mem::replace(&mut agent.desk, desk);
        agent.desk.resume(saved);
        if !std::mem::replace(&mut agent.is_seeded, true) {
            agent.rng = Rng::new(entity.to_bits());
        }
    }
}

/// Halts a brain while its entity is still whole, as the component `C` that it needs goes.
pub(crate) fn halt<S: Species, C: Component>(
    discard: On<Discard<C>>,
    mut agents: Query<&mut Agent<S>, Allow<Disabled>>,
    params: StaticSystemParam<S::Params>,
    mut notices: MessageWriter<AgentNotice<S>>,
    mut commands: Commands,
) {
    let entity = discard.entity;
    let Ok(agent) = agents.get_mut(entity).map(Mut::into_inner) else { return };
    let mut worker = Worker::default();
    if let Some(params) = S::Params::view(&params, entity)
        && agent.status.take() == Some(Status::Running)
    {
        let (brain, mut cx) = Cx::split(entity, agent, params, &mut worker);
        brain.halt(&mut cx);
    }
    notices.write_batch(clear_desk(entity, agent));
    worker.issue(&mut commands);
}

/// Runs after [`halt`], and reaches the agents that no query can see.
pub(crate) fn dismiss<S: Species>(
    mut world: DeferredWorld,
    HookContext { entity, .. }: HookContext,
) {
    let Some(agent) = world.get_mut::<Agent<S>>(entity) else { return };
    let notices: Vec<_> = clear_desk(entity, agent.into_inner()).collect();
    if !notices.is_empty() {
        world.write_message_batch(notices);
    }
}

fn clear_desk<S: Species>(
    entity: Entity,
    agent: &mut Agent<S>,
) -> impl Iterator<Item = AgentNotice<S>> {
    agent.desk.halt_all();
    std::iter::from_fn(move || Some(AgentNotice { entity, notice: agent.desk.next_notice()? }))
}
