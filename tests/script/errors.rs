//! What a script's mistakes are reported as.

use crate::{lines, load};

fn errors(source: &str) -> Vec<String> {
    lines(&load(source).unwrap_err())
}

/// The mistakes in an option's body, which starts on line 3.
fn in_option(body: &str) -> Vec<String> {
    errors(&format!("+\n= A : SumOfChildren\n{body}\n= B : FixedScore -> idle"))
}

#[test]
fn every_mistake_is_found_at_once() {
    let source = "\
context: Game.Soldier
default: Idel
default: Idle
conditions:
    tired: All [ a > 5, amo ]
    tired: Any [ a > ]
+
    = Chase : AllOrNothin
        tird
        -> chaes
    = Idle : FixedScore( scor: 1 )
        -> idle
        -> wait
    = Idle : SumOfChildrenWithThreshold( compare_method: LesThan, Threshold: 1, threshold: 2 )
        jitter : RandomScoreInRang {}
        own : My.Own {}
";
    assert_eq!(
        errors(source),
        [
            "1:10: the script is for `Game.Soldier`, but the state is `Guard`",
            "2:10: unknown option `Idel`; did you mean `Idle`?",
            "3:1: the section `default` is repeated",
            "5:25: unknown input `amo`; did you mean `ammo`?",
            "6:5: the condition `tired` is repeated",
            "6:22: expected a value, found `]`",
            "8:15: unknown consideration `AllOrNothin`; did you mean `AllOrNothing`?",
            "9:9: unknown input `tird`; did you mean `tired`?",
            "10:12: unknown action `chaes`; did you mean `chase`?",
            "11:26: unknown parameter `scor`; did you mean `score`?",
            "13:9: a second `->`; for several actions write `Sequence [ a, b ]`",
            "14:7: the option `Idle` is repeated",
            "14:58: unknown value `LesThan`; did you mean `LessThan`?",
            "14:81: the parameter `threshold` is repeated",
            "15:18: unknown appraisal `RandomScoreInRang`; did you mean `RandomScoreInRange`?",
            "16:15: unknown appraisal `My.Own`",
        ]
    );
}

#[test]
fn a_slip_in_an_option_gives_one_message() {
    for (body, expected) in [
        ("a +", "3:3: expected a value after `+`"),
        ("a b", "3:3: expected a new line, found `b`"),
        ("(a + b\n-> idle", "3:6: expected `)` after `b`"),
        ("a + b)", "3:6: expected a new line, found `)`"),
        ("alert ? 1", "3:9: expected `:` after `1`"),
        ("a\n&& b", "4:1: a line cannot start with an operator; end the line before with it"),
        ("a * 0,5", "3:6: expected a new line, found `,`"),
        ("a = 1 ? 1 : 0", "3:3: `=` opens an option; compare with `==`"),
        ("alert = true", "3:7: `=` opens an option; compare with `==`"),
        ("a; ", "3:2: unexpected `;`; a line end closes an item"),
        ("a − b", "3:3: unexpected `−` (U+2212)"),
        ("a * 5% ~ $$$", "3:8: unexpected `~`"),
        ("a\0\n\0b\0", "3:2: this is not readable text; save the file as UTF-8"),
        ("self.a", "3:1: `self.a` has a dot, which only a type may"),
        ("\"a\"", "3:1: a string can only be an argument of a host's type"),
        ("->", "3:1: expected an action after `->`"),
        ("-> Sequence [ idle, wait", "3:13: this `[` has no closing `]`"),
        ("-> Parallel []", "3:4: `Parallel` needs at least one action"),
        ("-> Sequenc [ idle ]", "3:4: expected `Sequence` or `Parallel`, found `Sequenc`"),
        ("r : RandomScoreInRange { min 1 }", "3:26: expected `parameter: value`, found `min`"),
        ("r : RandomScoreInRange { min: [1] }", "3:26: `min` takes a number"),
        ("piecewise(a, 1, 0, 0, 1)", "3:1: the points of `piecewise` must be in order of x"),
        ("= C FixedScore", "3:5: expected `:`, found `FixedScore`"),
        ("= C : Product( compensate: a )", "3:16: `compensate` takes `true` or `false`"),
        ("-", "3:1: a second reasoner; a script has only one"),
    ] {
        assert_eq!(in_option(body), [expected], "{body}");
    }
    assert!(in_option("-> idle\nb")[0].starts_with("4:1: only a new option can follow an action"));
}

#[test]
fn a_script_needs_a_reasoner_with_options() {
    for source in ["", "// nothing", "conditions: p: All []", "= A : FixedScore"] {
        assert!(errors(source)[0].contains("the script has no reasoner"), "{source}");
    }
    assert_eq!(errors("+"), ["1:1: expected an option, as in `= Idle : FixedScore`, after `+`"]);
    assert_eq!(errors("/* +"), ["1:1: this comment has no closing `*/`"]);
}

#[test]
fn conditions_may_not_form_a_cycle() {
    let source =
        "conditions:\np: All [ q ]\nq: Any [ a, !r ]\nr: All [ p ]\ns: All [ s ]\n+ = A : Avg";
    assert_eq!(
        errors(source),
        ["4:10: a cycle of conditions: p -> q -> r -> p", "5:10: a cycle of conditions: s -> s"]
    );
}

#[test]
fn a_script_past_a_limit_is_refused() {
    let padded = |length: usize| "+ = A : Avg".to_owned() + &" ".repeat(length - 11);
    assert!(load(&padded(4 << 20)).is_ok());
    assert_eq!(errors(&padded((4 << 20) + 1)), ["1:1: the text is over the limit of 4 MiB"]);
    for opener in ["-> Sequence [ ", "g : My.Own { x: ", "min(", "a ? "] {
        let body = opener.to_owned() + &opener.trim_start_matches("-> ").repeat(10_000);
        let errors = in_option(&body);
        assert!(errors.len() == 1 && errors[0].ends_with("deeper than 64 levels"), "{errors:?}");
    }
}

#[test]
fn a_flood_of_mistakes_is_reported_in_full() {
    let error = load(&("+ = A : Avg\n".to_owned() + &"amo\n".repeat(20_000))).unwrap_err();
    assert_eq!(error.to_string().matches("unknown input `amo`").count(), 20_000);
}
