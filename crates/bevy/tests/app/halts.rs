use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use gumption::bt::*;
use gumption::prelude::*;
use gumption_bevy::prelude::*;

use crate::rig::*;

/// The health that each halted [`Hum`] saw.
#[derive(Resource, Default)]
struct Hushed(Vec<u8>);

#[derive(Behavior)]
#[behavior(context = Cx<'_, Npc>, tick = |_| Status::Running, halt = hush)]
struct Hum;

fn hush(cx: &mut Cx<Npc>) {
    let health = cx.params.1.get(cx.entity).map_or(0, |health| health.0);
    cx.commands(move |commands| {
        commands.queue(move |world: &mut World| world.resource_mut::<Hushed>().0.push(health));
    });
}

fn at_work() -> (App, Entity) {
    let mut app = app::<Npc>();
    let guard =
        app.init_resource::<Hushed>().spawn((npc(parallel((hand_off("walk"), Hum))), Health(9)));
    app.update();
    assert_eq!(app.told::<Npc>(), "+walk");
    (app, guard)
}

#[test]
fn every_way_to_lose_an_agent_halts_it_once_while_its_entity_is_whole() {
    let ways: [fn(EntityWorldMut); 5] = [
        |guard| guard.despawn(),
        |mut guard| _ = guard.remove::<Agent<Npc>>(),
        |mut guard| _ = guard.insert(npc(run_forever())),
        |mut guard| _ = guard.clear(),
        |guard| {
            let id = guard.id();
            guard.into_world_mut().spawn_empty().add_child(id).despawn_children();
        },
    ];
    for lose in ways {
        let (mut app, guard) = at_work();
        lose(app.world_mut().entity_mut(guard));
        app.update();
        assert_eq!(app.told::<Npc>(), "-walk");
        assert_eq!(app.world().resource::<Hushed>().0, [9]);
    }
}

#[test]
fn a_disabled_agent_rests_and_is_halted_when_despawned() {
    let (mut app, guard) = at_work();
    app.world_mut().entity_mut(guard).insert(Disabled);
    app.frames(3);
    assert_eq!(app.agent::<Npc>(guard).age(), FRAME);
    app.world_mut().despawn(guard);
    assert_eq!(app.told::<Npc>(), "-walk");
    assert_eq!(app.world().resource::<Hushed>().0.len(), 1);
}

#[test]
fn the_actions_of_an_agent_hidden_from_queries_are_halted_too() {
    #[derive(Component)]
    struct Prefab;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Prefab>();
    app.add_plugins((pool(), bevy_time::TimePlugin, AgentPlugin::<Npc>::new(bevy_app::Update)));
    let guard = app.spawn(npc(hand_off("walk")));
    app.update();
    app.world_mut().entity_mut(guard).insert(Prefab);
    app.world_mut().despawn(guard);
    assert_eq!(app.told::<Npc>(), "+walk -walk");
}

#[test]
fn what_is_not_running_is_not_halted() {
    let (mut app, guard) = at_work();
    let newborn = app.spawn(npc(Hum));
    app.world_mut().despawn(newborn);
    assert!(app.world().resource::<Hushed>().0.is_empty());
    app.succeed::<Npc>(guard);
    app.world_mut().despawn(guard);
    assert_eq!(app.told::<Npc>(), "");
}

#[test]
fn a_late_report_cannot_end_the_action_of_a_replacement() {
    let (mut app, guard) = at_work();
    let (old, _) = app.agent::<Npc>(guard).action().unwrap();
    app.world_mut().entity_mut(guard).insert(npc(hand_off("sit")));
    app.update();
    assert!(!app.agent::<Npc>(guard).finish(old, Outcome::Success));
    assert_eq!(app.told::<Npc>(), "-walk +sit");
}
