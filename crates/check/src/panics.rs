//! Catches panics in the code under test, so that each ends up in a report and not on the console.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::failure::{Fault, Finding};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
    static CULPRIT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and turns a panic into a finding that names the innermost [`blame`].
pub(crate) fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Finding> {
    // proptest's `handle-panics` feature would silence a panic too, but it drops the location.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match IS_CATCHING.get() {
            true => LOCATION.set(info.location().map(ToString::to_string)),
            false => usual(info),
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref().copied()).unwrap_or("no message");
        let culprit = CULPRIT.take().map(|it| format!(" in {it}")).unwrap_or_default();
        let location = LOCATION.take().map(|it| format!("\n  at {it}")).unwrap_or_default();
        Finding { culprit, ..Finding::new(Fault::Panicked, format_args!("{message}{location}")) }
    })
}

/// Runs `work`. If that panics, and nothing inside it takes the blame, `culprit` does.
pub(crate) fn blame<R>(culprit: impl Display, work: impl FnOnce() -> R) -> R {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        CULPRIT.set(CULPRIT.take().or_else(|| Some(culprit.to_string())));
        panic::resume_unwind(payload)
    })
}
