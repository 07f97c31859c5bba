//! What a `Save` takes, and what it tells.

use std::collections::{HashMap, HashSet};

use gumption::{Save, SaveError};
use serde::{Deserialize, Serialize};

use crate::game::Game;

#[test]
fn hash_sets_and_every_float_come_back() {
    let set: HashSet<u32> = (0..100).collect();
    let map: HashMap<u32, Option<Option<()>>> = (0..100).map(|key| (key, Some(None))).collect();
    let value = (set, map, [f64::NAN, f64::INFINITY, -0.0, 0.1 + 0.2]);
    let design = || (0..100).collect::<HashSet<u32>>();
    let (set, map, floats): (HashSet<u32>, HashMap<_, _>, [f64; 4]) =
        Save::new(&value, &design()).unwrap().load(&design()).unwrap();
    assert_eq!((set, map, floats.map(f64::to_bits)), (value.0, value.1, value.2.map(f64::to_bits)));
}

#[test]
fn one_bad_agent_does_not_spoil_a_save_game() {
    let saves = [0, 1].map(|seed| Save::new(&Game::after(seed, 9), &()).unwrap());
    let mut file = serde_json::to_value(saves).unwrap();
    file[0].as_array_mut().unwrap().pop();
    let saves: [Save; 2] = serde_json::from_value(file).unwrap();
    assert_eq!(saves.map(|save| save.load::<Game>(&()).err()), [Some(SaveError::Damaged), None]);
}

#[test]
fn what_would_not_load_is_refused_at_once() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }
    #[derive(Serialize, Deserialize)]
    struct Sparse {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        first: Option<u8>,
        second: (u8, u8),
    }
    let sparse = Sparse { first: None, second: (0, 0) };
    for result in [Save::new(&Untagged::Number(1), &()), Save::new(&sparse, &())] {
        assert!(result.unwrap_err().to_string().starts_with("the value cannot be saved: "));
    }
}

#[test]
fn another_revision_is_outdated() {
    let save = Save::new(&7_u8, &1).unwrap();
    assert_eq!(
        [1, 2].map(|revision| save.load::<u8>(&revision)),
        [Ok(7), Err(SaveError::Outdated)]
    );
}
