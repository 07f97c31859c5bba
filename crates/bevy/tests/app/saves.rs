use std::collections::{BTreeMap, HashSet};

use bevy_app::App;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use gumption::Save;
use gumption::bt::*;
use gumption::prelude::*;
use gumption_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rig::*;

#[derive(WorldState, Clone, Debug, Serialize, Deserialize)]
struct Hunter {
    prey: Option<Entity>,
    friends: Vec<Entity>,
    grudges: BTreeMap<Entity, (Entity, u8)>,
    seen: HashSet<Entity>,
    /// It has an entity's bits, and is none.
    score: u64,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = Hunter)]
enum Act {
    #[operator(when = |s| s.prey == Some(prey))]
    Stalk {
        prey: Entity,
    },
    Pounce {
        prey: Entity,
    },
}

#[derive(Task, Clone, Debug, Serialize, Deserialize)]
#[task(operators = Act)]
enum Goal {
    #[method(hunt, each = |s| s.prey, then = |_, prey| [Stalk { prey }, Pounce { prey }])]
    Hunt,
}

impl Species for Hunter {
    type Brain = Timeout<Runner<Goal, HandOff<Act>>>;
    type Action = Act;
    type Params = ();
}

fn hunter(prey: Entity) -> Agent<Hunter> {
    let (friends, grudges, seen) = (vec![prey], [(prey, (prey, 1))].into(), [prey].into());
    let state = Hunter { prey: Some(prey), friends, grudges, seen, score: prey.to_bits() };
    Agent::new(state, timeout(10 * FRAME, Runner::new(Goal::Hunt).doing()))
}

/// A hunter that has stalked for four frames, in a game that has run for much longer.
fn mid_hunt() -> (App, Entity, Entity) {
    let mut app = app::<Hunter>();
    app.frames(50);
    let prey = app.spawn(());
    let hunter = app.spawn(hunter(prey));
    app.frames(4);
    app.notices::<Hunter>();
    (app, hunter, prey)
}

#[test]
fn a_loaded_agent_announces_its_action_and_its_timer_runs_on() {
    let (mut old, hunter, prey) = mid_hunt();
    let save = Save::new(old.agent::<Hunter>(hunter), &()).unwrap();

    let mut app = app::<Hunter>();
    let hunter = app.spawn(save.load::<Agent<Hunter>>(&()).unwrap());
    app.update();
    assert_eq!(app.told::<Hunter>(), format!("+Stalk {{ prey: {prey} }}"));
    app.frames(5);
    assert_eq!(app.agent::<Hunter>(hunter).status(), Some(Status::Running));
    app.update();
    assert_eq!(app.agent::<Hunter>(hunter).status(), Some(Status::Failure));
}

#[test]
fn a_remapped_agent_goes_on_with_its_plan_for_the_new_entities() {
    let (mut old, hunter, old_prey) = mid_hunt();
    let json = serde_json::to_string(old.agent::<Hunter>(hunter)).unwrap();

    let mut app = app::<Hunter>();
    let [_, _, prey] = [(); 3].map(|()| app.spawn(()));
    assert_ne!(prey, old_prey);
    let loaded: Agent<Hunter> = serde_json::from_str(&json).unwrap();
    let hunter = app.spawn(loaded.remapped(&mut EntityHashMap::from([(old_prey, prey)])).unwrap());
    let expected = Hunter { score: old_prey.to_bits(), ..self::hunter(prey).state };
    assert!(app.agent::<Hunter>(hunter).state.same(&expected));
    app.update();
    app.succeed::<Hunter>(hunter);
    app.update();
    let steps = format!("+Stalk {{ prey: {prey} }} +Pounce {{ prey: {prey} }}");
    assert_eq!(app.told::<Hunter>(), steps);
}

#[test]
fn assigning_a_clone_rolls_back_with_the_same_tickets() {
    let (mut app, hunter, _) = mid_hunt();
    let snapshot = app.agent::<Hunter>(hunter).clone();
    let play = |app: &mut App| {
        app.succeed::<Hunter>(hunter);
        let frame = |_| {
            app.update();
            app.notices::<Hunter>()
        };
        (0..9).map(frame).collect::<Vec<_>>()
    };
    let first = play(&mut app);
    assert_eq!(first.concat().len(), 3);
    *app.agent(hunter) = snapshot;
    assert_eq!(play(&mut app), first);
}

#[test]
fn inserting_a_save_over_a_live_agent_halts_one_and_announces_the_other() {
    let (mut app, hunter, prey) = mid_hunt();
    let snapshot = app.agent::<Hunter>(hunter).clone();
    let (old_ticket, _) = snapshot.action().unwrap();
    app.world_mut().entity_mut(hunter).insert(snapshot);
    app.update();
    let stalk = Act::Stalk { prey };
    assert_eq!(app.told::<Hunter>(), format!("-{stalk:?} +{stalk:?}"));
    assert!(!app.agent::<Hunter>(hunter).finish(old_ticket, Outcome::Success));
}
