//! The `gumption` command, run as a designer would.

use std::process::Command;

const GUARD: &str = "\
context: Game.Guard // for the wall's guards
default: Idle
conditions:
    unused: All [ never_read ]
+
    = Chase : AllOrNothing( threshold: 0.1 )
        sees_enemy
        1 - fatigue
        -> Sequence [ shout, chase ]
    = Idle : FixedScore( score: 0.5 )
        -> idle
";

/// Runs the command in a folder that holds `files`. Gives its exit code, output and errors.
fn run(files: &[(&str, &[u8])], arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_gumption"));
    let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_on(script: &str, arguments: &str) -> (i32, String, String) {
    run(&[("a.uai", script.as_bytes())], arguments)
}

fn printed(text: &str) -> (i32, String, String) {
    (0, text.into(), String::new())
}

#[test]
fn pick_prints_just_the_action() {
    let pick = |inputs| run_on(GUARD, &format!("pick a.uai {inputs}"));
    assert_eq!(pick("sees_enemy=true fatigue=0.25"), printed("Sequence [ shout, chase ]\n"));
    assert_eq!(pick("sees_enemy=False fatigue=-1 spare=2"), printed("idle\n"));
}

#[test]
fn pick_prints_nothing_without_an_action() {
    let script = ">\n= A : SumOfChildren\n x";
    assert_eq!(run_on(script, "pick a.uai x=0"), (0, String::new(), "no option wins\n".into()));
    assert_eq!(run_on(script, "pick a.uai x=1").2, "the option that wins has no action\n");
}

#[test]
fn explain_prints_the_scores() {
    let expected = "\
HighestScore
  default:
    Idle = 0.50 (FixedScore)

  Chase = 0.00 (AllOrNothing)
   Threshold: 0.1
    sees_enemy -> 0.00 x
    1 - fatigue -> 0.75 ok
";
    assert_eq!(run_on(GUARD, "explain a.uai sees_enemy=0 fatigue=.25"), printed(expected));
}

#[test]
fn the_seed_sets_the_draws() {
    let script = "+\n= A : SumOfChildren\n r : RandomScoreInRange { max: 1000 }";
    let [a, again, b] =
        [1, 1, 2].map(|seed| run_on(script, &format!("explain a.uai --seed {seed}")));
    assert_eq!(a, again);
    assert_ne!(a, b);
}

#[test]
fn what_cannot_be_decided_is_an_error_that_says_why() {
    for (script, arguments, says) in [
        (GUARD, "pick a.uai sees_enemy=1", "the input `fatigue` has no value\n --> a.uai:8:13"),
        (GUARD, "explain a.uai sees_enemy=1 fatige=0", "the command has `fatige`"),
        (GUARD, "pick a.uai fatigue=0,5", "a number such as 0.5"),
        (GUARD, "pick a.uai fatigue", "NAME=VALUE"),
        (GUARD, "pick a.uai fatigue=1 fatigue=2", "`fatigue` is given twice"),
        (GUARD, "pick b.uai", "cannot read `b.uai`"),
        ("+\n= A : My.Own", "pick a.uai", "`My.Own` is the game's own type"),
    ] {
        let (code, output, errors) = run_on(script, arguments);
        assert!(code != 0 && output.is_empty() && errors.contains(says), "{arguments}: {errors}");
    }
}

#[test]
fn check_leaves_the_games_names_alone() {
    let script = "My.Rule\n= A : My.Own( mode: Fast )\n anything\n -> whatever";
    assert_eq!(run_on(script, "check a.uai"), printed("a.uai: ok\n"));
}

#[test]
fn check_reports_every_mistake_in_every_file() {
    let bad = b"default: Idel\n+\n= Idle : FixedScor\n";
    let (code, output, errors) =
        run(&[("bad.uai", bad), ("good.uai", GUARD.as_bytes())], "check bad.uai lost.uai good.uai");
    assert_eq!((code, output.as_str()), (1, "good.uai: ok\n"));
    for says in
        ["bad.uai:1:10", "^^^^ did you mean `Idle`?", "bad.uai:3:10", "`lost.uai`", "2 of 3"]
    {
        assert!(errors.contains(says), "{errors}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", GUARD.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1_comment = [b"// m\xfcde\n", GUARD.as_bytes()].concat();
    for bytes in [windows.as_bytes(), &utf16, &latin1_comment] {
        assert_eq!(
            run(&[("a.uai", bytes)], "pick a.uai sees_enemy=0 fatigue=0"),
            printed("idle\n")
        );
    }
}

const TREE: &str = r#"(
    root: Guard("hp < 10", Subtree("flee")), // Any input and any leaf is the game's.
    subtrees: { "flee": Do(Run(
        to: Cover
    )) },
)"#;

#[test]
fn check_takes_trees() {
    let json = br#"{"root": {"Invert": {"Do": {"Run": {"to": "Cover"}}}}}"#;
    let files = [("a.ron", TREE.as_bytes()), ("b.JSON", json), ("c.uai", GUARD.as_bytes())];
    assert_eq!(
        run(&files, "check a.ron b.JSON c.uai"),
        printed("a.ron: ok\nb.JSON: ok\nc.uai: ok\n")
    );

    let broken = TREE.replace("hp < 10", "hp <").replace("Subtree(\"flee", "Subtree(\"flea");
    for command in ["check a.ron", "graph a.ron"] {
        let (code, output, errors) = run(&[("a.ron", broken.as_bytes())], command);
        assert_eq!((code, output.as_str()), (1, ""));
        for part in ["expected a value after `<`", "a.ron:2:34", "did you mean `flee`?"] {
            assert!(errors.contains(part), "{errors}");
        }
    }
}

#[test]
fn graph_draws_a_tree_however_it_is_saved() {
    let expected = r#"flowchart TD
    n0["Guard<br>hp #60; 10"]
    n1("flee<br>Run#40; to#58; Cover #41;")
    n0 --> n1
"#;
    let windows = format!("\u{feff}{}", TREE.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TREE.as_bytes(), windows.as_bytes(), &wide] {
        assert_eq!(run(&[("a.ron", bytes)], "graph a.ron"), printed(expected));
    }
}

#[test]
fn graph_draws_a_script_that_has_the_games_types() {
    let script = GUARD.replace("AllOrNothing", "Game.Eager");
    let (code, output, _) = run_on(&script, "graph a.uai --format graphviz");
    assert_eq!(code, 0);
    assert!(
        output.contains(r#"n1 [label="Chase\nGame.Eager\nsees_enemy\n1 - fatigue""#),
        "{output}"
    );
}
