//! An app to test in, and a species that takes any brain.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use gumption::Notice;
use gumption::prelude::*;
use gumption_bevy::prelude::*;

pub(crate) const FRAME: Duration = Duration::from_millis(100);

#[derive(WorldState, Clone, Default)]
pub(crate) struct Npc {
    pub(crate) alarmed: bool,
    pub(crate) count: u64,
}

#[derive(Resource, Default)]
pub(crate) struct Siren(pub bool);

#[derive(Component)]
pub(crate) struct Health(pub u8);

impl Species for Npc {
    type Brain = Box<dyn for<'a> Behavior<Cx<'a, Self>> + Send + Sync>;
    type Action = &'static str;
    type Params = (Option<Res<'static, Siren>>, Query<'static, 'static, &'static Health>);
}

pub(crate) fn npc(brain: impl for<'a> Behavior<Cx<'a, Npc>> + Send + Sync + 'static) -> Agent<Npc> {
    Agent::new(Npc::default(), Box::new(brain))
}

/// Whatever the machine, there are two threads to think on.
pub(crate) fn pool() -> TaskPoolPlugin {
    TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(4) }
}

/// An app whose every frame from now on takes [`FRAME`].
pub(crate) fn app_with<S: Species>(
    schedule: impl ScheduleLabel,
    extras: impl FnOnce(&mut App),
) -> App {
    let mut app = App::new();
    app.add_plugins((pool(), TimePlugin, AgentPlugin::<S>::new(schedule)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    extras(&mut app);
    app.update();
    app
}

pub(crate) fn app<S: Species>() -> App {
    app_with::<S>(Update, |_| ())
}

pub(crate) trait Rig {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn frames(&mut self, count: usize);
    fn agent<S: Species>(&mut self, entity: Entity) -> &mut Agent<S>;
    /// Takes the notices of the last two frames.
    fn notices<S: Species>(&mut self) -> Vec<(Entity, Notice<S::Action>)>;

    fn doing<S: Species>(&mut self, entity: Entity) -> Option<S::Action> {
        self.agent::<S>(entity).action().map(|(_, action)| action.clone())
    }

    fn succeed<S: Species>(&mut self, entity: Entity) {
        let agent = self.agent::<S>(entity);
        assert!(agent.finish(agent.action().unwrap().0, Outcome::Success));
    }

    /// The notices as text: `+walk` for a start and `-walk` for a halt.
    fn told<S: Species<Action: std::fmt::Debug>>(&mut self) -> String {
        let word = |(_, notice)| match notice {
            Notice::Started(_, action) => format!("+{action:?}"),
            Notice::Halted(_, action) => format!("-{action:?}"),
        };
        self.notices::<S>().into_iter().map(word).collect::<Vec<_>>().join(" ").replace('"', "")
    }
}

impl Rig for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn agent<S: Species>(&mut self, entity: Entity) -> &mut Agent<S> {
        self.world_mut().get_mut::<Agent<S>>(entity).unwrap().into_inner()
    }

    fn notices<S: Species>(&mut self) -> Vec<(Entity, Notice<S::Action>)> {
        let mut messages = self.world_mut().resource_mut::<Messages<AgentNotice<S>>>();
        messages.drain().map(|message| (message.entity, message.notice)).collect()
    }
}
