use std::collections::HashSet;
use std::sync::{Arc, Condvar, Mutex};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use gumption::bt::*;
use gumption::prelude::*;
use gumption::{HasRng, Notice};
use gumption_bevy::prelude::*;

use crate::rig::*;

#[test]
fn an_agent_is_one_component_and_no_other_entity() {
    let mut app = app::<Npc>();
    let before = app.world().entity_count();
    let guard = app.spawn(npc(sequence((hand_off("walk"), hand_off("look")))));
    app.frames(2);
    assert_eq!(app.world().entity_count(), before + 1);
    assert_eq!(app.world().entity(guard).archetype().component_count(), 1);
}

#[test]
fn a_fact_sensed_in_a_frame_is_acted_on_in_that_frame() {
    fn sense(mut agent: Single<&mut Agent<Npc>>) {
        agent.state.alarmed = true;
    }
    fn act(mut agent: Single<&mut Agent<Npc>>) {
        let (ticket, &action) = agent.action().unwrap();
        assert_eq!(action, "flee");
        agent.finish(ticket, Outcome::Failure);
    }
    let mut app = app::<Npc>();
    app.add_systems(Update, (act.in_set(AgentSystems::Act), sense.in_set(AgentSystems::Sense)));
    let alarmed = |cx: &Cx<Npc>| cx.state.alarmed;
    let brain = priority((guard(alarmed, hand_off("flee")), otherwise(hand_off("idle"))));
    let guard = app.spawn(npc(brain));
    app.update();
    assert_eq!(app.told::<Npc>(), "+flee");
    assert_eq!(app.doing::<Npc>(guard), None);
}

#[test]
fn a_ticket_ends_only_its_own_action() {
    let mut app = app::<Npc>();
    let [one, other] = [(); 2].map(|()| app.spawn(npc(parallel((hand_off("a"), hand_off("b"))))));
    app.update();
    let tickets: Vec<_> = app.agent::<Npc>(one).actions().map(|(ticket, _)| ticket).collect();
    assert!(!app.agent::<Npc>(other).finish(tickets[0], Outcome::Success));
    assert!(app.agent::<Npc>(one).finish(tickets[0], Outcome::Success));
    assert!(!app.agent::<Npc>(one).finish(tickets[0], Outcome::Failure));
    app.update();
    assert_eq!((app.doing::<Npc>(one), app.doing::<Npc>(other)), (Some("b"), Some("a")));
    app.succeed::<Npc>(one);
    app.update();
    assert_eq!(app.agent::<Npc>(one).status(), Some(Status::Success));
}

#[test]
fn conditions_borrow_resources_and_queries() {
    let mut app = app::<Npc>();
    let siren = |cx: &Cx<Npc>| cx.params.0.is_some_and(|siren| siren.0);
    let hurt = |cx: &Cx<Npc>| cx.params.1.get(cx.entity).is_ok_and(|health| health.0 < 5);
    let brain = priority((guard(siren, hand_off("hide")), guard(hurt, hand_off("heal"))));
    app.spawn((npc(brain), Health(3)));
    app.update();
    app.insert_resource(Siren(true)).update();
    assert_eq!(app.told::<Npc>(), "+heal -heal +hide");
}

#[test]
fn agents_may_despawn_themselves_and_each_other() {
    let mut app = app::<Npc>();
    let victim = app.spawn(npc(hand_off("sleep")));
    let explode =
        move |cx: &mut Cx<Npc>| [victim, cx.entity].into_iter().for_each(|it| cx.despawn(it));
    let bombs = [(); 2].map(|()| app.spawn(npc(parallel((hand_off("fizz"), action(explode))))));
    app.update();
    assert!([victim, bombs[0], bombs[1]].iter().all(|&gone| app.world().get_entity(gone).is_err()));
    assert_eq!(app.told::<Npc>(), "+sleep +fizz +fizz -sleep -fizz -fizz");
}

#[test]
fn commands_and_notices_come_in_the_order_of_entities_from_any_thread() {
    let mut app = app::<Npc>();
    let log = Arc::new(Mutex::new(Vec::new()));
    let crowd: Vec<Entity> = (0..500)
        .map(|index| {
            let log = log.clone();
            let sign = action(move |cx: &mut Cx<Npc>| {
                let (log, entity) = (log.clone(), cx.entity);
                cx.commands(move |_| log.lock().unwrap().push(entity));
            });
            let agent = app.spawn(npc(sequence((sign, hand_off("wait")))));
            // Two tables, so that a query does not meet them in order.
            if index % 3 == 0 {
                app.world_mut().entity_mut(agent).insert(Health(1));
            }
            agent
        })
        .collect();
    app.update();
    let mut in_order = crowd;
    in_order.sort_by_key(|entity| entity.index());
    assert_eq!(*log.lock().unwrap(), in_order);
    let (told, notices): (Vec<_>, Vec<_>) = app.notices::<Npc>().into_iter().unzip();
    assert_eq!(told, in_order);
    assert!(notices.iter().all(|notice| matches!(notice, Notice::Started(..))));
}

#[test]
fn agents_draw_different_numbers_unless_seeded_alike() {
    let mut app = app::<Npc>();
    let gambler = || npc(action(|cx: &mut Cx<Npc>| cx.state.count = cx.next_u64()));
    let agents = [gambler(), gambler(), gambler().seeded(7), gambler().seeded(7)];
    let agents = agents.map(|agent| app.spawn(agent));
    app.update();
    let [a, b, c, d] = agents.map(|agent| app.agent::<Npc>(agent).state.count);
    assert!(a != b && b != c && c == d);
}

#[test]
fn agents_think_at_the_same_time() {
    let mut app = app::<Npc>();
    let meeting = Arc::new((Mutex::new(HashSet::new()), Condvar::new()));
    for _ in 0..200 {
        let meeting = meeting.clone();
        // The first to think waits until another thread does.
        app.spawn(npc(action(move |_: &mut Cx<Npc>| {
            let (threads, arrival) = &*meeting;
            let mut threads = threads.lock().unwrap();
            if threads.insert(std::thread::current().id()) {
                arrival.notify_all();
                drop(arrival.wait_timeout_while(threads, 300 * FRAME, |all| all.len() < 2));
            }
        })));
    }
    app.update();
    assert!(meeting.0.lock().unwrap().len() > 1);
}
