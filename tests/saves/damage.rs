//! Saves that are not as they were written.

use gumption::prelude::*;
use gumption::{Save, SaveError};
use serde_json::Value;

use crate::damaged::damaged;
use crate::game::*;

#[test]
fn every_flipped_bit_cut_and_extra_byte_is_refused() {
    let bytes = Save::new(&Game::after(2, 30), &()).unwrap().as_bytes().to_vec();
    let load = |bytes: Vec<u8>| Save::from(bytes).load::<Game>(&()).err();
    assert_eq!(load(bytes.clone()), None);
    for place in 0..bytes.len() {
        for bit in 0..8 {
            let mut flipped = bytes.clone();
            flipped[place] ^= 1 << bit;
            let format = u16::from_le_bytes([flipped[4], flipped[5]]);
            let is_same_format = format == Save::FORMAT;
            let error = if is_same_format { SaveError::Damaged } else { SaveError::Format(format) };
            assert_eq!(load(flipped), Some(error));
        }
        assert_eq!(load(bytes[..place].to_vec()), Some(SaveError::Damaged));
    }
    assert_eq!(load([&bytes[..], b"\n"].concat()), Some(SaveError::Damaged));
}

/// Without a `Save` nothing can tell that a number has changed, but the agent must still be sound.
#[test]
fn damaged_plain_serde_is_refused_or_runs_without_a_panic() {
    let mut loaded = 0;
    for (seed, frames) in (0..16).map(|seed| (seed, 1 + 5 * seed as usize)) {
        let Game { brain, cx } = Game::after(seed, frames);
        for brain in damaged(&serde_json::to_value(brain).unwrap()) {
            let Ok(brain) = serde_json::from_value(brain) else { continue };
            loaded += 1;
            let mut game = Game { brain, cx: cx.clone() };
            game.clone().brain.halt(&mut cx.clone());
            game.play(12);
        }
    }
    assert!(loaded > 1000, "{loaded}");
}

#[test]
fn a_runner_with_any_one_value_damaged_starts_no_step_whose_condition_fails() {
    for frames in 1..12 {
        let Game { mut cx, .. } = Game::new(0);
        let mut runner = Runner::new(Goal::Sword).budget(6).doing::<Checked>();
        for frame in 0..frames {
            cx.state.forge_lit = frame >= 4;
            runner.tick(&mut cx);
        }
        let saves: Vec<Value> = damaged(&serde_json::to_value(runner).unwrap());
        for save in saves {
            let Ok(mut runner) = serde_json::from_value::<Runner<Goal, Checked>>(save) else {
                continue;
            };
            let mut cx = cx.clone();
            assert!((0..400).any(|_| runner.tick(&mut cx) != Status::Running));
        }
    }
}

type Cx = gumption::SimpleContext<Smith, Planner<Goal>, Act>;

/// A step that takes two ticks.
#[derive(serde::Serialize, serde::Deserialize)]
struct Checked(bool);

impl Start<Act, Cx> for Checked {
    fn start(act: Act, cx: &mut Cx) -> Self {
        assert!(act.when(&cx.state), "{act:?} started in {:?}", cx.state);
        Self(false)
    }
}

impl Behavior<Cx> for Checked {
    fn tick(&mut self, _: &mut Cx) -> Status {
        if std::mem::replace(&mut self.0, true) { Status::Success } else { Status::Running }
    }
}
