//! A day in the life of a villager who is driven by needs: `cargo run --example villager`.

mod village;

use std::time::Duration;

use gumption::SimpleContext;
use gumption::prelude::*;
use gumption::utility::Rethink;
use village::{Villager, Want};

type Day = SimpleContext<Villager>;

const MINUTE: Duration = Duration::from_secs(60);
const HOME: f32 = 0.0;
const FIELD: f32 = 50.0;
const PACES_A_MINUTE: f32 = 5.0;

/// Each want walks to its place, and then works on its need until that is met.
impl Behavior<Day> for Want {
    fn tick(&mut self, day: &mut Day) -> Status {
        let v = &mut day.state;
        let place = match *self {
            Want::Hide | Want::Sleep => HOME,
            Want::Eat { bush } => v.berries[bush].at,
            Want::Visit { friend } => v.friends[friend].at,
            Want::Work => FIELD,
        };
        if v.at != place {
            v.at = place.clamp(v.at - PACES_A_MINUTE, v.at + PACES_A_MINUTE);
            return Status::Running;
        }
        match *self {
            Want::Eat { bush } => {
                let Some(left) = v.berries[bush].ripe.checked_sub(1) else {
                    return Status::Failure;
                };
                (v.berries[bush].ripe, v.hunger) = (left, 0.0);
                Status::Success
            }
            Want::Visit { .. } => relieve(&mut v.loneliness, 0.02),
            Want::Sleep => relieve(&mut v.fatigue, 0.003),
            Want::Hide | Want::Work => Status::Running,
        }
    }
}

fn relieve(need: &mut f32, by: f32) -> Status {
    *need = (*need - by).max(0.0);
    if *need == 0.0 { Status::Success } else { Status::Running }
}

fn main() {
    let mut day = Day::new(Villager::new());
    // The bonus and the minimum time keep a villager from leaving things half done.
    let mut mind =
        Decider::<Want>::new().rethink(Rethink::Every(5 * MINUTE)).bonus(0.2).min_run(30 * MINUTE);
    let mut last = None;
    for minute in (6 * 60..30 * 60).map(|minute: u16| minute % (24 * 60)) {
        let v = &mut day.state;
        v.hour = f32::from(minute) / 60.0;
        v.wolf_near = (15.0..15.5).contains(&v.hour);
        v.hunger += 0.0012;
        v.fatigue += 0.001;
        v.loneliness += 0.001;

        mind.tick(&mut day);
        day.advance(MINUTE);

        let want = mind.running().and_then(|action| action.single().copied());
        if let Some(want) = want.filter(|&want| last.replace(want) != Some(want)) {
            println!("{:02}:{:02}  {want:?}", minute / 60, minute % 60);
        }
    }
    println!("\nThe scores at dawn, before any bonus:\n{}", Want::explain(&day.state));
}
