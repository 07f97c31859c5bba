//! The C API of `guard.h`, which documents it. Copy this crate, and put your own domain in.
//!
//! A pointer that may be null is an `Option` of a reference or a `Box`, so no `unsafe` block is
//! needed. The header says what the caller must promise for that.

mod domain;

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use domain::{Act, Facts, Goal};
use gumption::prelude::*;
use gumption::{HandOff, SimpleContext, Ticket};

/// What C holds a pointer to. It is empty after a panic, which may have left the agent half changed.
pub struct Guard(Option<Agent>);

struct Agent {
    brain: Runner<Goal, HandOff<Act>>,
    cx: SimpleContext<Facts, Planner<Goal>, Act>,
}

#[repr(C)]
pub enum GuardResult {
    Ok,
    BadArgument,
    StaleTicket,
    Panicked,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GuardFacts {
    post: u32,
    ammo: u32,
    enemy_near: u32,
}

#[repr(C)]
pub enum GuardActionKind {
    Idle,
    GoTo,
    Shoot,
    Restock,
}

#[repr(C)]
pub struct GuardAction {
    ticket: u64,
    kind: GuardActionKind,
    post: u32,
}

/// Every call goes through here, so that no panic reaches the engine.
fn shielded(
    guard: Option<&mut Guard>,
    call: impl FnOnce(&mut Agent) -> GuardResult,
) -> GuardResult {
    let Some(Guard(slot)) = guard else { return GuardResult::BadArgument };
    let Some(agent) = slot else { return GuardResult::Panicked };
    catch_unwind(AssertUnwindSafe(|| call(agent))).unwrap_or_else(|_| {
        quietly(|| *slot = None);
        GuardResult::Panicked
    })
}

/// Making and dropping run the domain's code too.
fn quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_create() -> Option<Box<Guard>> {
    quietly(|| {
        let cx = SimpleContext::new(Facts::default()).lending(Planner::new()).with_desk();
        Box::new(Guard(Some(Agent { brain: Runner::new(Goal::Guard).doing(), cx })))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_destroy(guard: Option<Box<Guard>>) {
    quietly(|| drop(guard));
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_set_facts(guard: Option<&mut Guard>, facts: GuardFacts) -> GuardResult {
    shielded(guard, |agent| {
        let GuardFacts { post, ammo, enemy_near } = facts;
        agent.cx.state = Facts { post, ammo, enemy_near: enemy_near != 0 };
        GuardResult::Ok
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_tick(guard: Option<&mut Guard>, seconds: f64) -> GuardResult {
    shielded(guard, |Agent { brain, cx }| {
        let Ok(elapsed) = Duration::try_from_secs_f64(seconds) else {
            return GuardResult::BadArgument;
        };
        cx.advance(elapsed);
        brain.tick(cx);
        GuardResult::Ok
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_action(
    guard: Option<&mut Guard>,
    out: Option<&mut MaybeUninit<GuardAction>>,
) -> GuardResult {
    let Some(out) = out else { return GuardResult::BadArgument };
    let out = out.write(GuardAction { ticket: 0, kind: GuardActionKind::Idle, post: 0 });
    shielded(guard, |agent| {
        if let Some((Ticket(ticket), act)) = agent.cx.desk.running().next() {
            let (kind, post) = match *act {
                Act::GoTo { post } => (GuardActionKind::GoTo, post),
                Act::Shoot => (GuardActionKind::Shoot, 0),
                Act::Restock => (GuardActionKind::Restock, 0),
            };
            *out = GuardAction { ticket, kind, post };
        }
        GuardResult::Ok
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_finish(
    guard: Option<&mut Guard>,
    ticket: u64,
    succeeded: u32,
) -> GuardResult {
    shielded(guard, |agent| {
        let was_running = agent.cx.desk.finish(Ticket(ticket), succeeded != 0);
        if was_running { GuardResult::Ok } else { GuardResult::StaleTicket }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_test_panic(guard: Option<&mut Guard>) -> GuardResult {
    shielded(guard, |_| panic!("`guard_test_panic` was called"))
}
