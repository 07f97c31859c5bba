//! Replays the solved domains in the JSON Lines file that `PLAN_CASES` names.

#[path = "htn/tabular.rs"]
mod tabular;
#[path = "htn/threads.rs"]
mod threads;

use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    #[serde(flatten)]
    tables: tabular::Tables,
    cheapest: Option<u32>,
    first: Option<Vec<String>>,
}

#[test]
#[ignore = "needs PLAN_CASES"]
fn every_search_solves_every_case() {
    let path = std::env::var("PLAN_CASES").expect("PLAN_CASES names the file of cases");
    let cases = std::fs::read_to_string(path).expect("the cases can be read");
    for (number, line) in (1..).zip(cases.lines()) {
        let case: Case = serde_json::from_str(line).expect("a line is a case");
        let found = tabular::search_every_way(case.tables.goal());
        assert_eq!(found.cheapest, case.cheapest, "case {number}");
        assert_eq!(found.first.is_some(), case.cheapest.is_some(), "case {number}");
        if let Some(first) = case.first {
            assert_eq!(first, found.first.expect("there is a plan"), "case {number}");
        }
    }
    assert_ne!(cases.lines().count(), 0);
    println!("{} cases", cases.lines().count());
}
