//! Property tests of users' AI: each check passes on sound code and finds a planted fault.

mod choices;
mod coverage;
mod plans;
mod runners;
mod settings;
mod trees;

use gumption_check::{Coverage, Failure, Fault};

/// The failure, which must be of this kind.
#[track_caller]
fn found<S>(fault: Fault, result: Result<Coverage, Failure<S>>) -> Failure<S> {
    let failure = result.expect_err("the fault is found");
    assert_eq!(failure.fault, fault, "{failure}");
    failure
}

/// The report, without the line that says where a panic was.
fn text<S>(failure: &Failure<S>) -> String {
    let report = failure.to_string();
    report.lines().filter(|line| !line.contains(".rs:")).flat_map(|line| ["\n", line]).collect()
}
