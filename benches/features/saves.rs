//! Saving and loading a tree in mid-run. The size is its count of duties, and an item is a duty.

use divan::Bencher;
use divan::counter::ItemsCount;
use gumption::bt::{Host, Loaded, Selector};
use gumption::prelude::*;
use gumption::{Save, SimpleContext};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::trees::{DUTIES, Facts, Work, file, typed};

/// A fresh agent, and one that is at work.
type Agents<T> = (T, T);

fn started<L, T>(fresh: T, lent: L) -> Agents<T>
where
    T: Behavior<SimpleContext<Facts, L>> + Clone,
{
    let (mut agent, facts) = (fresh.clone(), Facts { call: 2, danger: 0 });
    assert_eq!(agent.tick(&mut SimpleContext::new(facts).lending(lent)), Status::Running);
    (fresh, agent)
}

fn derived(duties: usize) -> Agents<Selector<Vec<typed::Duty>>> {
    started(typed::flat(duties), ())
}

fn loaded(duties: usize) -> Agents<Loaded<Facts, Work>> {
    let tree = Host::new().load(&file::ron(duties)).unwrap();
    started(Loaded::new(&tree), tree)
}

fn save<T: Serialize + DeserializeOwned>(bencher: Bencher, duties: usize, agents: Agents<T>) {
    let (fresh, agent) = agents;
    bencher.counter(ItemsCount::new(duties)).bench_local(|| Save::new(&agent, &fresh).unwrap());
}

fn load<T: Serialize + DeserializeOwned>(bencher: Bencher, duties: usize, agents: Agents<T>) {
    let (fresh, agent) = agents;
    let save = Save::new(&agent, &fresh).unwrap();
    bencher.counter(ItemsCount::new(duties)).bench_local(|| save.load::<T>(&fresh).unwrap());
}

/// What a rollback costs.
#[divan::bench(args = DUTIES)]
fn clone_derived(bencher: Bencher, duties: usize) {
    let (_, agent) = derived(duties);
    bencher.counter(ItemsCount::new(duties)).bench_local(|| agent.clone());
}

/// The same encoding with none of a `Save`'s checks.
#[divan::bench(args = DUTIES)]
fn save_by_hand(bencher: Bencher, duties: usize) {
    let (_, agent) = derived(duties);
    bencher.counter(ItemsCount::new(duties)).bench_local(|| postcard::to_allocvec(&agent).unwrap());
}

#[divan::bench(args = DUTIES)]
fn load_by_hand(bencher: Bencher, duties: usize) {
    let bytes = postcard::to_allocvec(&derived(duties).1).unwrap();
    let load = || postcard::from_bytes::<Selector<Vec<typed::Duty>>>(&bytes).unwrap();
    bencher.counter(ItemsCount::new(duties)).bench_local(load);
}

#[divan::bench(args = DUTIES)]
fn save_derived(bencher: Bencher, duties: usize) {
    save(bencher, duties, derived(duties));
}

#[divan::bench(args = DUTIES)]
fn load_derived(bencher: Bencher, duties: usize) {
    load(bencher, duties, derived(duties));
}

#[divan::bench(args = DUTIES)]
fn save_loaded(bencher: Bencher, duties: usize) {
    save(bencher, duties, loaded(duties));
}

#[divan::bench(args = DUTIES)]
fn load_loaded(bencher: Bencher, duties: usize) {
    load(bencher, duties, loaded(duties));
}
