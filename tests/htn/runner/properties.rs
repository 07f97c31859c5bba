//! What holds under any run of changes, failures, timeouts and halts.

use gumption::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Goal, Scene, World};

#[derive(Clone, Copy, Debug)]
enum Event {
    Nothing,
    Flip(u8),
    Ammo(u8),
    Fail,
    Stall,
    Recover,
    Halt,
    Goal(Goal),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let goals = prop::sample::select(&[Goal::Day, Goal::Fight, Goal::Ponder, Goal::Raid]);
    let event = prop_oneof![
        12 => Just(Event::Nothing),
        4 => (0..4_u8).prop_map(Event::Flip),
        2 => (0..3_u8).prop_map(Event::Ammo),
        1 => Just(Event::Fail),
        1 => Just(Event::Stall),
        1 => Just(Event::Recover),
        1 => Just(Event::Halt),
        1 => goals.prop_map(Event::Goal),
    ];
    vec(event, 0..80)
}

impl Scene {
    fn eventful(budget: u32) -> Self {
        let mut scene = Self::new(Goal::Day, |s| s.exits = vec![1, 2]);
        scene.runner = scene.runner.budget(budget);
        scene
    }

    fn undergo(&mut self, event: Event) -> Status {
        let (World { carrying, armed, enemy, bridge_down, ammo, .. }, step) =
            (&mut self.game.world, self.runner.current_step());
        match event {
            Event::Nothing => {}
            Event::Flip(which) => {
                *[carrying, armed, enemy, bridge_down][usize::from(which)] ^= true
            }
            Event::Ammo(rounds) => *ammo = rounds,
            Event::Fail => self.game.failing.extend(step),
            Event::Stall => self.game.stalling.extend(step),
            Event::Recover => (self.game.failing, self.game.stalling) = (vec![], vec![]),
            Event::Halt => self.runner.halt(&mut self.game),
            Event::Goal(goal) => self.runner.set_goal(goal),
        }
        self.tick()
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    /// `Doing` checks that no step starts against its condition, and `Shoot`'s effect would
    /// underflow against its own.
    #[test]
    fn every_start_has_one_end_and_every_success_one_effect(
        events in events(),
        budget in prop_oneof![Just(3), Just(100), Just(50_000)],
    ) {
        let mut scene = Scene::eventful(budget);
        for event in events {
            if scene.undergo(event) != Status::Running {
                prop_assert!(scene.game.log.len().is_multiple_of(2));
            }
        }
        scene.runner.halt(&mut scene.game);
        let is_end = |entry: &String| entry.starts_with(char::is_lowercase);
        let runs = scene.game.log.chunks(2);
        prop_assert!(runs.clone().all(|run| matches!(run, [start, end] if !is_end(start) && is_end(end))));
        prop_assert_eq!(runs.filter(|run| *run == ["Shoot", "ok"]).count(), scene.game.world.effects as usize);
    }

    #[test]
    fn unrelated_changes_never_alter_the_trace(events in events(), noisy in vec(any::<bool>(), 80)) {
        let (mut quiet, mut loud) = (Scene::eventful(50_000), Scene::eventful(50_000));
        for (event, is_noisy) in events.into_iter().zip(noisy) {
            loud.game.world.noise += u32::from(is_noisy);
            prop_assert_eq!(quiet.undergo(event), loud.undergo(event));
            prop_assert_eq!(&quiet.game.log, &loud.game.log);
        }
    }

    #[test]
    fn a_clone_or_a_save_goes_on_as_the_original_does(
        events in events(),
        budget in prop_oneof![Just(3), Just(100), Just(50_000)],
        every in 3..9_usize,
    ) {
        let (mut original, mut copy) = (Scene::eventful(budget), Scene::eventful(budget));
        for (tick, event) in events.into_iter().enumerate() {
            if tick % every == 0 {
                copy = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
            } else if tick % every == 2 {
                copy = copy.clone();
            }
            prop_assert_eq!(original.undergo(event), copy.undergo(event));
            prop_assert_eq!((&original.game.log, &original.game.world), (&copy.game.log, &copy.game.world));
        }
    }
}
