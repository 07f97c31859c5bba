//! A truck delivers parcels over a square grid of roads, some of them closed. It tries the roads
//! that lead towards its goal first, and the planner finds the way round. Unit: a parcel.

use std::sync::Arc;

use divan::Bencher;
use gumption::prelude::*;
use gumption::{HasRng, Rng};

use super::time_plan;

const SIDE: u8 = 16;

type Town = (u8, u8);

struct Job {
    /// Where each parcel is, and where it goes.
    parcels: Vec<(Town, Town)>,
}

#[derive(WorldState, Clone)]
struct Truck {
    at: Town,
    load: Option<u32>,
    #[state(constant)]
    job: Arc<Job>,
}

/// Walls with a gap at alternate ends make dead ends for a greedy driver.
fn roads((x, y): Town, to: Town) -> impl Iterator<Item = Town> {
    let mut towns = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    towns.sort_by_key(|town| u32::from(town.0.abs_diff(to.0)) + u32::from(town.1.abs_diff(to.1)));
    let is_walled = move |next: &Town| x.max(next.0) % 4 == 0 && x != next.0 && y % 5 != 0;
    towns.into_iter().filter(move |next| next.0 < SIDE && next.1 < SIDE && !is_walled(next))
}

#[derive(Operator, Clone, Copy, Debug)]
#[operator(state = Truck)]
enum Act {
    #[operator(effect = |s| s.at = to)]
    Drive { to: Town },
    #[operator(when = |s| s.load.is_none(), effect = |s| s.load = Some(parcel))]
    Load { parcel: u32 },
    #[operator(when = |s| s.load.is_some(), effect = |s| s.load = None)]
    Unload,
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(next, each = |s| s.job.parcels.get(parcel as usize), then = |_, &(from, to)| [
        Reach { to: from },
        Load { parcel },
        Reach { to },
        Unload,
        Deliver { parcel: parcel + 1 },
    ])]
    #[method(done, when = |s| parcel as usize == s.job.parcels.len(), then = [])]
    Deliver { parcel: u32 },

    #[method(there, when = |s| s.at == to, then = [])]
    #[method(drive, each = |s| roads(s.at, to), then = |_, next| [Drive { to: next }, Reach { to }])]
    Reach { to: Town },
}

const SIZES: [u32; 3] = [10, 1_000, 10_000];

fn truck(size: u32) -> Truck {
    let mut rng = Rng::new(1);
    let mut town = || (rng.next_in(0..SIDE.into()) as u8, rng.next_in(0..SIDE.into()) as u8);
    let parcels = (0..size).map(|_| (town(), town())).collect();
    Truck { at: (0, 0), load: None, job: Arc::new(Job { parcels }) }
}

fn reach(at: Town, to: Town, seen: &mut [bool; 256], plan: &mut Vec<Act>) -> bool {
    let is_new = !std::mem::replace(&mut seen[usize::from(at.0 * SIDE + at.1)], true);
    let mut drive = |next| {
        plan.push(Act::Drive { to: next });
        reach(next, to, seen, plan) || plan.pop().is_none()
    };
    at == to || is_new && roads(at, to).any(&mut drive)
}

#[divan::bench(args = SIZES)]
fn hand_written(bencher: Bencher, size: u32) {
    let (truck, mut plan) = (truck(size), Vec::new());
    bencher.counter(size).bench_local(|| {
        plan.clear();
        let mut at = truck.at;
        for (parcel, &(from, to)) in (0..).zip(&truck.job.parcels) {
            for (goal, step) in [(from, Act::Load { parcel }), (to, Act::Unload)] {
                assert!(reach(
                    std::mem::replace(&mut at, goal),
                    goal,
                    &mut [false; 256],
                    &mut plan
                ));
                plan.push(step);
            }
        }
    });
}

#[divan::bench(args = SIZES)]
fn derived(bencher: Bencher, size: u32) {
    time_plan(bencher, size, truck(size), Goal::Deliver { parcel: 0 }, true);
}
