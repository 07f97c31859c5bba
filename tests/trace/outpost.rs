//! The showcase, as one game that uses everything.

use gumption::trace::{Event, History};

use crate::world::World;

fn run(mut world: World, frames: u32) -> World {
    (0..frames).for_each(|_| world.step());
    world
}

#[test]
fn threads_change_nothing_and_the_seed_does() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(World::new(1_100, seed), 300))
    };
    let alone = on(1, 1);
    assert!(alone.tally.intruders_down > 0, "{alone}");
    assert_eq!(on(4, 1).checksum(), alone.checksum());
    assert_ne!(on(4, 2).checksum(), alone.checksum());
}

#[test]
fn a_traced_game_is_the_untraced_one_in_every_frame() {
    let (mut plain, mut traced) = (World::new(9, 1), World::new(9, 1));
    let mut history = History::new(usize::MAX);
    for frame in 0..900 {
        plain.step();
        traced.step_traced(&mut history);
        assert_eq!(plain.checksum(), traced.checksum(), "frame {frame}");
    }
    let tally = &plain.tally;
    assert!([tally.thefts, tally.alarms, tally.guards_down].iter().all(|count| *count > 0));

    // Each halt has a reason, its own or an outer one, unless the game halted the root.
    let mut has_reason: Vec<bool> = vec![];
    for event in history.events() {
        match event {
            Event::Frame { .. } => assert!(has_reason.is_empty()),
            Event::Enter { .. } => has_reason.push(has_reason.last() == Some(&true)),
            Event::Interrupting(_) | Event::PlanEnded(_) => *has_reason.last_mut().unwrap() = true,
            Event::Exit(_) => drop(has_reason.pop()),
            Event::Halted => assert!(has_reason.pop().unwrap() || has_reason.is_empty()),
            _ => {}
        }
    }
}

#[test]
fn a_saved_game_goes_on_as_the_original_does() {
    let mut world = World::new(12, 3);
    for _ in 0..20 {
        let loaded = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
        world = run(world, 47);
        assert_eq!(run(loaded, 47).checksum(), world.checksum());
    }
}
