//! A name that two globs bring in is an error only where it is used, so this uses each of ours.

#![expect(unused_imports)]

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::prelude::*;
use gumption::prelude::*;
use gumption_bevy::prelude::*;

mod names {
    use super::{Agent, AgentNotice, AgentPlugin, AgentSystems, Cx, Species};
    use super::{Behavior, Context, Outcome, Start, Status, WorldState};
    use super::{Children, Decider, Operator, Planner, Reasoner, Response, Runner, Task};
}

/// Ours is the derive, and Bevy's the component.
#[derive(Children, Default)]
struct Steps {
    only: gumption::bt::Succeed,
}

#[test]
fn both_meanings_of_children_work_side_by_side() {
    assert_eq!(gumption::bt::Sequence::<Steps>::default().tick(&mut ()), Status::Success);
    assert_eq!(World::new().spawn(children![()]).get::<Children>().unwrap().len(), 1);
}
