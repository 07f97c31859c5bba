//! `#[derive(WorldState)]` over the kinds of field that games have.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use glam::Vec3;
use gumption::changes;
use gumption::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum OnlyEq {
    #[default]
    Low,
    High,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Entity(u64);

/// Has no traits at all.
#[derive(Default)]
struct Map;

#[derive(WorldState, Clone, Debug, Default)]
struct Nav {
    at: u8,
    bridge_up: bool,
}

#[derive(WorldState, Clone, Default)]
#[state(computed(wounded = |s| s.health < 0.5))]
struct World {
    health: f32,
    position: Vec3,
    path: Vec<Vec3>,
    alert: OnlyEq,
    target: Option<Entity>,
    name: String,
    crates: Vec<u8>,
    stock: HashMap<String, f32>,
    prices: BTreeMap<u8, u8>,
    seen: HashSet<u32>,
    nav: Nav,
    #[state(constant)]
    map: Arc<Map>,
    #[state(constant)]
    speed: u8,
}

fn hash(state: &impl WorldState) -> u64 {
    let mut hasher = DefaultHasher::new();
    state.fingerprint(&mut hasher);
    hasher.finish()
}

fn with(change: impl FnOnce(&mut World)) -> World {
    let mut world = World::default();
    change(&mut world);
    world
}

#[test]
fn every_kind_of_field_tells_states_apart() {
    let hashed = [
        with(|s| s.health = 0.25),
        with(|s| s.position.y = 1.0),
        with(|s| s.target = Some(Entity(1))),
        with(|s| s.name.push('a')),
        with(|s| s.crates.push(0)),
        with(|s| s.stock = [("wood".into(), 1.0)].into()),
        with(|s| s.prices = [(1, 2)].into()),
        with(|s| s.seen = [1].into()),
        with(|s| s.nav.at = 1),
    ];
    let only_compared = [with(|s| s.alert = OnlyEq::High), with(|s| s.path.push(Vec3::X))];
    let start = World::default();
    for world in hashed.iter().chain(&only_compared) {
        assert!(!world.same(&start) && world.same(&world.clone()));
        assert_eq!(changes(&start, world).count(), 1);
    }
    assert!(hashed.iter().all(|world| hash(world) != hash(&start)));
}

#[test]
fn nan_signed_zero_map_order_and_constants_make_no_difference() {
    let fill = |s: &mut World, keys: &mut dyn Iterator<Item = u32>| {
        s.stock = keys.map(|key| (key.to_string(), f32::NAN)).collect();
        s.path = vec![Vec3::NAN];
    };
    let mut a = with(|s| fill(s, &mut (0..50)));
    let mut b = with(|s| fill(s, &mut (0..50).rev()));
    (a.health, b.health) = (0.0, -0.0);
    (a.position.x, b.position.x) = (f32::NAN, -f32::NAN);
    b.speed = 9;
    assert!(a.same(&b));
    assert_eq!(hash(&a), hash(&b));
    assert_eq!(changes(&a, &b).count(), 0);
}

#[test]
fn changes_name_stored_and_computed_fields() {
    let (before, after) = (World::default(), with(|s| s.health = 1.0));
    let lines: Vec<_> = changes(&before, &after).map(|change| change.to_string()).collect();
    assert_eq!(lines, ["health: 0.0 -> 1.0", "wounded: true -> false"]);
}

#[test]
fn numbers_can_be_read_by_name() {
    let world = with(|s| (s.health, s.speed) = (0.25, 7));
    let numbers: Vec<_> = World::FIELDS
        .iter()
        .filter_map(|field| Some((field.name, field.number?(&world))))
        .collect();
    assert_eq!(numbers, [("health", 0.25), ("speed", 7.0), ("wounded", 1.0)]);
}

#[test]
fn applying_changes_reaches_into_nested_states_and_collections() {
    let from = with(|s| (s.crates, s.prices) = (vec![0, 0], [(1, 1), (2, 2)].into()));
    let mut to = from.clone();
    (to.nav.at, to.crates[0], to.prices) = (3, 5, [(1, 7), (3, 3)].into());
    let mut world = from.clone();
    (world.nav.bridge_up, world.crates[1]) = (true, 6);
    world.prices.insert(4, 4);
    world.apply_changes(&from, &to);
    assert_eq!((world.nav.at, world.nav.bridge_up), (3, true));
    assert_eq!(world.crates, [5, 6]);
    assert_eq!(world.prices, [(1, 7), (3, 3), (4, 4)].into());
}

#[test]
fn assigning_copies_everything_into_the_old_buffers() {
    let source = with(|s| (s.crates, s.speed) = (vec![1; 100], 3));
    let mut world = with(|s| s.crates = vec![0; 100]);
    let buffer = world.crates.as_ptr();
    world.assign(&source);
    assert!(world.same(&source) && world.speed == 3 && Arc::ptr_eq(&world.map, &source.map));
    assert_eq!(world.crates.as_ptr(), buffer);
    assert_eq!(world.heap_bytes(), 100);
}

#[test]
fn enums_tuples_and_generics_are_states() {
    #[derive(WorldState, Clone)]
    enum Mood {
        Calm,
        Bored,
        Afraid { of: Entity, level: f32 },
    }
    #[derive(WorldState, Clone)]
    struct Pair<T>(T, [T; 2]);

    let afraid = |level| Mood::Afraid { of: Entity(1), level };
    assert!(afraid(f32::NAN).same(&afraid(f32::NAN)));
    assert!(!afraid(1.0).same(&afraid(2.0)) && !Mood::Calm.same(&Mood::Bored));
    assert_ne!(hash(&Mood::Calm), hash(&Mood::Bored));
    assert!(!Pair(1.0, [2.0, 3.0]).same(&Pair(1.0, [2.0, 4.0_f32])));
}
