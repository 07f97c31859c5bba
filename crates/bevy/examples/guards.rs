//! Two guards patrol, and chase off a thief: `cargo run -p gumption-bevy --example guards`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use gumption::prelude::*;
use gumption::{HandOff, Notice};
use gumption_bevy::prelude::*;

const POSTS: [f32; 2] = [0.0, 12.0];
const SIGHT: f32 = 4.0;
const SPEED: f32 = 3.0;

/// What a guard knows.
#[derive(WorldState, Clone)]
struct Guard {
    next_post: usize,
    thief: Option<Entity>,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Guard)]
enum Act {
    #[operator(effect = |s| s.next_post = (post + 1) % POSTS.len())]
    WalkTo { post: usize },
    #[operator(when = |s| s.thief == Some(thief))]
    Chase { thief: Entity },
    #[operator(effect = |s| s.thief = None)]
    Arrest { thief: Entity },
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(catch, each = |s| s.thief, then = |_, thief| [Chase { thief }, Arrest { thief }])]
    #[method(patrol, then = |s| [WalkTo { post: s.next_post }])]
    KeepOrder,
}

impl Species for Guard {
    type Brain = Runner<Goal, HandOff<Act>>;
    type Action = Act;
    type Params = ();
}

#[derive(Component)]
struct Position(f32);

#[derive(Component)]
struct Thief;

fn main() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, AgentPlugin::<Guard>::new(Update)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .add_systems(Startup, spawn)
        .add_systems(Update, look.in_set(AgentSystems::Sense))
        .add_systems(Update, (narrate, act).in_set(AgentSystems::Act));
    (0..70).for_each(|_| app.update());
}

fn spawn(mut commands: Commands) {
    for (name, at) in [("Ada", -6.0), ("Bo", 20.0)] {
        let guard = Guard { next_post: 0, thief: None };
        let agent = Agent::new(guard, Runner::new(Goal::KeepOrder).doing());
        commands.spawn((Name::new(name), Position(at), agent));
    }
    commands.spawn((Thief, Position(7.0)));
}

fn look(
    mut guards: Query<(&mut Agent<Guard>, &Position)>,
    thieves: Query<(Entity, &Position), With<Thief>>,
) {
    for (mut guard, here) in &mut guards {
        let seen = thieves.iter().find(|(_, there)| (there.0 - here.0).abs() < SIGHT);
        guard.state.thief = seen.map(|(thief, _)| thief);
    }
}

fn act(
    mut guards: Query<(&mut Agent<Guard>, &mut Position)>,
    thieves: Query<&Position, Without<Agent<Guard>>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let stride = SPEED * time.delta_secs();
    for (mut guard, mut here) in &mut guards {
        let Some((ticket, &act)) = guard.action() else { continue };
        let mut approach = |goal: f32| {
            here.0 += (goal - here.0).clamp(-stride, stride);
            (goal - here.0).abs() < 0.01
        };
        let is_done = match act {
            Act::WalkTo { post } => approach(POSTS[post]),
            Act::Chase { thief } => thieves.get(thief).is_ok_and(|there| approach(there.0)),
            Act::Arrest { thief } => {
                commands.entity(thief).try_despawn();
                true
            }
        };
        if is_done {
            guard.finish(ticket, Outcome::Success);
        }
    }
}

fn narrate(mut notices: MessageReader<AgentNotice<Guard>>, names: Query<&Name>, time: Res<Time>) {
    for AgentNotice { entity, notice } in notices.read() {
        let (verb, act) = match notice {
            Notice::Started(_, act) => ("starts", act),
            Notice::Halted(_, act) => ("gives up", act),
        };
        let name = names.get(*entity).map_or("someone", Name::as_str);
        println!("{:4.1} s  {name} {verb} {act:?}", time.elapsed_secs());
    }
}
