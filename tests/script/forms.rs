//! The many ways to write one script.

use std::fmt::Write;

use gumption::Rng;
use gumption::utility::Explanation;

use crate::{Guard, load};

const PLAIN: &str = "\
default: Idle
conditions:
    ready: All [
        armed
        !müde
    ]
    armed: Any [ ammo > 0, a > 1 ]
+
    = Chase : SumOfChildrenWithThreshold( threshold: 0.1, compare_method: GreaterOrEqualTo )
        ready ? 1 : 0
        a + b
        -> Sequence [ shout, chase ]
    = Idle : MaxOf
        0.5
        -> idle
";

fn explain(source: &str) -> Explanation {
    let guard = Guard { a: 0.25, b: 0.5, ammo: 1, ..Guard::default() };
    load(source).unwrap().explain(&guard, &mut Rng::new(0))
}

#[test]
fn layout_and_spelling_make_no_difference() {
    let expected = explain(PLAIN);
    assert_eq!(expected.chosen().map(|it| (it.name.as_str(), it.score)), Some(("Chase", 1.75)));
    let (heading, reasoner) = PLAIN.split_at(PLAIN.find("+\n").unwrap());
    let rewritten = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " // 注释 /* \n\n"),
        ("\n", "/* a\n b */"),
        ("    ", "\t"),
        ("    ", ""),
        ("    ", "\u{a0}"),
        (", ", "\n"),
        ("a + b", "a + /* and */\n b"),
        ("? 1 : 0", "?\n1 :\n0"),
        ("-> ", "->\n\n"),
        (" ]", ", ]"),
        (" [", "\n["),
        ("( threshold", "\n( Threshold"),
        ("compare_method", "CompareMethod"),
        ("MaxOf", "MaxScoreOfChildrenConsideration()"),
        ("\n+\n", "\nHighestScoreReasoner\n"),
        ("default:", "\u{feff}context: A.B.Guard\ndefault :"),
        ("shout", "Shout"),
    ];
    let rewritten = rewritten.map(|(from, to)| PLAIN.replace(from, to));
    for source in
        rewritten.into_iter().chain([PLAIN.trim_end().into(), format!("{reasoner}{heading}")])
    {
        assert_ne!(source, PLAIN);
        assert_eq!(explain(&source), expected, "{source}");
    }
}

#[test]
fn a_line_that_starts_with_a_minus_is_a_new_appraisal() {
    let scored = &explain("- = A : MinOf\n a\n - b\n (a\n - b)").options[0];
    let scores: Vec<_> = scored.appraisals.iter().flat_map(|appraisal| appraisal.score).collect();
    assert_eq!(scores, [0.25, -0.5, -0.25]);
}

#[test]
fn empty_conditions_and_shadowed_fields() {
    let source =
        "conditions:\nyes: All []\nno: Any []\nalert: All [ yes ]\n+ = A : Avg\nyes\nno\nalert";
    let scores: Vec<_> =
        explain(source).options[0].appraisals.iter().flat_map(|it| it.score).collect();
    assert_eq!(scores, [1.0, 0.0, 1.0]);
}

/// Expanding each use would take 2^20,000 steps, and recursion would overflow the stack.
#[test]
fn a_long_chain_of_conditions_is_computed_once() {
    let mut source = String::from("+ = A : Avg\n c0\nconditions:\n");
    for link in 0..20_000 {
        writeln!(source, "c{link}: All [ c{next}, c{next} + a ]", next = link + 1).unwrap();
    }
    assert_eq!(explain(&(source + "c20000: All [ ammo ]")).options[0].score, 1.0);
}
