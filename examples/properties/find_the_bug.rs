//! The three planted faults.

#[expect(dead_code, reason = "its `main`")]
#[path = "../find_the_bug/main.rs"]
mod example;

use gumption_check::prelude::*;

use crate::found;

#[test]
fn each_fault_is_found_as_the_manual_shows() {
    use example::ranger::Ranger;
    let plain =
        Ranger { health: 60, gold: 1, potions: 0, arrows: 0, in_town: false, wolf_near: false };
    let debt = found(Fault::InvariantBroken, example::stays_out_of_debt());
    assert_eq!(debt.state.as_ref(), Some(&plain));
    let stuck = found(Fault::NoPlan, example::always_has_a_plan());
    assert_eq!(stuck.state, Some(Ranger { health: 50, gold: 0, wolf_near: true, ..plain }));
    let unused = found(Fault::NeverUsed, example::uses_all_that_it_knows());
    assert!(
        unused
            .to_string()
            .starts_with("never used: method `Prosper: first_aid`, operator `Drink`\n")
    );

    // The shares in the last report depend on proptest's generator.
    let reports = [debt, stuck, unused].map(|failure| failure.to_string());
    for report in reports.iter().filter_map(|report| report.split("\ncoverage:").next()) {
        assert!(include_str!("../../docs/testing.md").contains(report), "{report}");
    }
}
