//! States, cases and regression files.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use gumption_check::prelude::*;

use crate::plans::{Archer, Goal, archer};
use crate::{found, text};

#[test]
fn every_combination_is_checked_and_the_first_failure_reported() {
    let archers = || every!(Archer { foes: 0..=9, arrows: 0..=foes, ..Archer::default() });
    assert_eq!(check_plans(archers(), Goal::Win).assert().cases(), 55);
    let failure = found(Fault::TooLong, check_plans(archers(), Goal::Win).max_steps(4).run());
    assert_eq!(failure.state, archer(0, 4));
}

#[test]
#[should_panic = "more than 10000000 states"]
fn an_endless_list_is_refused() {
    let _ = every(std::iter::repeat(()));
}

#[test]
fn a_check_with_nothing_to_check_does_not_pass() {
    let random = || check_plans(any::<Archer>(), Goal::Win).cases(5);
    let failure = found(Fault::CannotCheck, random().invariant("impossible", |_| false).run());
    assert!(text(&failure).contains("only 0 of 1025") && text(&failure).contains("impossible"));
    found(Fault::CannotCheck, random().cases(0).run());
    found(Fault::CannotCheck, check_plans(every([]), Goal::Win).run());
    found(Fault::CannotCheck, check_plans(every(archer(1, 1)), Goal::Win).assume(|_| false).run());
    found(Fault::CannotCheck, check_runner(every(archer(1, 1)), Goal::Win).assume(|_| false).run());
}

#[test]
fn a_seed_fixes_the_cases() {
    let table =
        |seed| check_plans(any::<Archer>(), Goal::Win).cases(200).seed(seed).assert().to_string();
    assert_eq!(table(1), table(1));
    assert_ne!(table(1), table(2));
}

#[test]
fn a_failure_that_does_not_repeat_is_called_that() {
    let has_failed = AtomicBool::new(false);
    let check = check_plans(any::<Archer>(), Goal::Win)
        .ends_with("flaky", move |_| has_failed.swap(true, Ordering::Relaxed));
    found(Fault::Unrepeatable, check.run());
}

#[test]
fn a_failure_is_saved_and_replayed_through_a_regression_file() {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("regressions");
    let _ = fs::remove_dir_all(&project);
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("src/lib.rs"), "").unwrap();
    let source: &str = project.join("src/lib.rs").display().to_string().leak();
    let panic_of = |cases| {
        let check = check_plans(any::<Archer>(), Goal::WinWithoutFletching)
            .cases(cases)
            .configure(|config| config.source_file = Some(source));
        *catch_unwind(AssertUnwindSafe(|| check.assert()))
            .unwrap_err()
            .downcast::<String>()
            .unwrap()
    };
    assert!(panic_of(0).starts_with("cannot check"));
    let first = panic_of(100);
    assert!(first.starts_with("no plan"), "{first}");
    let saved = fs::read_to_string(project.join("proptest-regressions/lib.txt")).unwrap();
    assert!(saved.contains("Archer { arrows: 0, foes: 1, tired: false }"), "{saved}");
    assert_eq!(panic_of(0), first);
}
