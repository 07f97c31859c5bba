//! A copy of a running agent, however it was made, goes on just as the agent would.

use std::collections::HashSet;

use gumption::prelude::*;
use gumption::{AsyncAction, Awaited, Callback, Handle, Launch, Notice, Save, awaited, callback};
use serde::{Deserialize, Serialize};

use crate::game::*;

fn goes_on_alike(copy: impl Fn(&Game) -> Game) {
    for seed in 0..8 {
        let (mut kept, mut copied) = (Game::new(seed), Game::new(seed));
        for frame in 0..250 {
            copied = copy(&copied);
            assert_eq!(copied.frame(), kept.frame(), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_clone_in_every_frame() {
    goes_on_alike(Game::clone);
}

#[test]
fn a_save_in_every_frame() {
    goes_on_alike(|game| Save::new(game, &()).unwrap().load(&()).unwrap());
}

#[test]
fn plain_json_in_every_frame() {
    goes_on_alike(|game| serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap());
}

#[test]
fn those_games_reach_all_that_a_save_must_carry() {
    let mut missing = HashSet::from([
        r#""purpose":"Fresh""#,
        r#""purpose":{"Rival""#,
        r#""purpose":{"Control""#,
        r#""ending":{"TimedOut""#,
        r#""ending":{"Failed""#,
        r#""ending":{"Broken""#,
        r#""ending":"Outranked""#,
        r#""excluded":[""#,
        r#""failures":[{"#,
        r#""outcome":"Success""#,
        r#""action":"Eat""#,
    ]);
    for seed in 0..8 {
        let mut game = Game::new(seed);
        for _ in 0..250 {
            game.frame();
            let json = serde_json::to_string(&game).unwrap();
            missing.retain(|part| !json.contains(part));
        }
    }
    assert_eq!(missing, HashSet::new());
}

#[test]
fn a_rollback_replays_the_same_tickets() {
    let mut game = Game::after(3, 40);
    let snapshot = game.clone();
    let first = game.play(100);
    game = snapshot;
    assert_eq!(game.play(100), first);
}

/// Every format that the library has ever written has a file here. When this fails, the format has
/// changed: raise `Save::FORMAT`, and run the ignored test below to add its file.
#[test]
fn the_save_of_each_format_loads_or_names_its_format() {
    for format in 1..=Save::FORMAT {
        let loaded = Save::from(std::fs::read(fixture(format)).unwrap()).load::<[Game; 12]>(&());
        if format < Save::FORMAT {
            assert_eq!(loaded.err(), Some(gumption::SaveError::Format(format)));
            continue;
        }
        for (mut loaded, mut live) in loaded.unwrap().into_iter().zip(fixture_games()) {
            assert_eq!(loaded.play(50), live.play(50));
        }
    }
}

#[test]
#[ignore = "writes a file"]
fn write_the_fixture_of_this_format() {
    let save = Save::new(&fixture_games(), &()).unwrap();
    std::fs::write(fixture(Save::FORMAT), save.as_bytes()).unwrap();
}

fn fixture(format: u16) -> String {
    format!("{}/saves/format-{format}.save", env!("CARGO_MANIFEST_DIR"))
}

fn fixture_games() -> [Game; 12] {
    std::array::from_fn(|index| Game::after(index as u64, 1 + 9 * index))
}

#[test]
fn a_resumed_desk_starts_the_saved_action_again() {
    let is_busy = |game: &Game| game.cx.desk.running().next().is_some();
    let mut game = (1..).map(|frames| Game::after(1, frames)).find(is_busy).unwrap();
    let saved: Game = Save::new(&game, &()).unwrap().load(&()).unwrap();
    let (old, &act) = saved.cx.desk.running().next().unwrap();
    game.cx.desk.resume(saved.cx.desk);
    assert_eq!(game.cx.desk.next_notice(), Some(Notice::Halted(old, act)));
    let started = game.cx.desk.next_notice();
    assert!(matches!(started, Some(Notice::Started(new, again)) if new != old && again == act));
}

#[derive(Clone, Serialize, Deserialize)]
struct Request;

impl Launch<Vec<Handle>> for Request {
    fn launch(&mut self, handles: &mut Vec<Handle>, handle: Handle) {
        handles.push(handle);
    }
}

impl AsyncAction<u32> for Request {
    type Future = std::future::Pending<()>;

    fn begin(&mut self, begun: &mut u32) -> Self::Future {
        *begun += 1;
        std::future::pending()
    }

    fn end(&mut self, _: &mut u32, (): ()) -> Outcome {
        Outcome::Success
    }
}

#[test]
fn a_step_that_waits_on_a_handle_launches_again() {
    let (mut step, mut handles) = (callback(Request), Vec::new());
    step.tick(&mut handles);
    step = Save::new(&step, &()).unwrap().load::<Callback<Request>>(&()).unwrap();
    assert_eq!(step.tick(&mut handles), Status::Running);
    assert!(!handles.remove(0).finish(Outcome::Failure));
    assert!(handles.remove(0).finish(Outcome::Success));
    assert_eq!(step.tick(&mut handles), Status::Success);
}

#[test]
fn a_step_that_waits_on_a_future_makes_a_new_one() {
    let (mut step, mut begun): (Awaited<Request, _>, u32) = (awaited(Request), 0);
    step.tick(&mut begun);
    step = Save::new(&step, &()).unwrap().load(&()).unwrap();
    assert_eq!([step.tick(&mut begun), step.tick(&mut begun)], [Status::Running; 2]);
    assert_eq!(begun, 2);
}
