//! Replays the sample scripts of UtilityAIScript, which are not part of this project:
//!
//! `SCRIPT_CASES=folder cargo test --test script_cases -- --ignored`

use std::fs;
use std::path::PathBuf;

use gumption::Rng;
use gumption::script::check_syntax;
use gumption::utility::{Action, Host};

fn folder() -> PathBuf {
    std::env::var_os("SCRIPT_CASES").expect("set SCRIPT_CASES to the folder of samples").into()
}

#[test]
#[ignore = "needs SCRIPT_CASES"]
fn every_sample_parses() {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "ai_script")).collect();
    for path in &scripts {
        let parsed = check_syntax(&fs::read_to_string(path).unwrap());
        parsed.map_err(|error| error.in_file(path.display())).unwrap();
    }
    assert!(!scripts.is_empty());
    println!("parsed {} scripts", scripts.len());
}

#[test]
#[ignore = "needs SCRIPT_CASES"]
fn every_case_chooses_its_action() {
    let table = fs::read_to_string(folder().join("cases.tsv")).unwrap();
    let cases: Vec<_> = table.lines().skip(1).collect();
    for case in &cases {
        let [script, inputs, expected, ..] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("too few columns in `{case}`");
        };
        let mut host = Host::new();
        for action in ["do_attack", "do_chase", "do_eat", "do_idle", "do_patrol"] {
            host = host.action(action, action.to_owned());
        }
        for (name, value) in inputs.split(' ').map(|input| input.split_once('=').unwrap()) {
            let value = value.parse::<bool>().map_or_else(|_| value.parse().unwrap(), f32::from);
            host = host.input(name, move |()| value);
        }
        let script = host.load(&fs::read_to_string(folder().join(script)).unwrap()).unwrap();
        assert_eq!(
            script.select(&(), &mut Rng::new(0)),
            Some(&Action::Do(expected.into())),
            "{case}"
        );
    }
    assert!(!cases.is_empty());
    println!("ran {} cases", cases.len());
}
