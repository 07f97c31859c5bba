//! Expressions on their own.

use gumption::script::{Expression, Inputs};

use crate::{Guard, lines};

fn guard() -> Guard {
    Guard { a: 2.0, b: 3.0, c: 0.0, ammo: 7, alert: true, ..Guard::default() }
}

fn value(source: &str) -> f32 {
    Expression::parse(source).unwrap().value(&guard())
}

fn errors(source: &str) -> Vec<String> {
    lines(&Expression::<Guard>::parse(source).unwrap_err())
}

#[track_caller]
fn assert_values(cases: &[(&str, f32)]) {
    for &(source, expected) in cases {
        assert_eq!(value(source), expected, "{source}");
    }
}

#[test]
fn numbers_and_inputs() {
    assert_values(&[("5", 5.0), (".5", 0.5), ("5.", 5.0), ("1e-2", 0.01), ("0x1F", 31.0)]);
    assert_values(&[("0x1E-2", 28.0), ("true", 1.0), ("false", 0.0)]);
    assert_values(&[("ammo", 7.0), ("alert", 1.0), ("müde", 0.0), ("double", 4.0)]);
}

#[test]
fn operators_bind_and_group_as_documented() {
    assert_values(&[
        ("a + b * ammo", 23.0),
        ("ammo - b - a", 2.0),
        ("ammo % b * a", 2.0),
        ("-ammo % b", -1.0),
        ("!c + a", 3.0),
        ("a + 2 > b", 1.0),
        ("a < b == b > a", 1.0),
        ("c == c && c", 0.0),
        ("alert || c && c", 1.0),
        ("c || alert ? a : b", 2.0),
        ("alert ? a : c ? b : ammo", 2.0),
        ("alert ? c ? a : b : ammo", 3.0),
        ("(a\n + b) // sum\n * a", 10.0),
    ]);
}

#[test]
fn truth_equality_and_division() {
    assert_values(&[("c + 0.5 ? 1 : 2", 2.0), ("c + 0.51 ? 1 : 2", 1.0), ("!-a", 1.0)]);
    assert_values(&[("a && b", 1.0), ("c || b", 1.0), ("(alert ? 0.4 : 0.6) ? 1 : 2", 2.0)]);
    assert_values(&[("c == 0.001", 1.0), ("c == 0.0011", 0.0), ("c != 0.0005", 0.0)]);
    assert_values(&[("a / c", 0.0), ("a % c", 0.0), ("1 / 0", 0.0)]);
}

#[test]
fn functions() {
    assert_values(&[("min(ammo, a, b)", 2.0), ("max(a, b)", 3.0), ("abs(a - ammo)", 5.0)]);
    assert_values(&[("clamp(ammo, a, b)", 3.0), ("clamp(c, a, b)", 2.0)]);
    assert_values(&[("linear(b, a, 6)", 0.25), ("power(1 / a, b)", 0.125)]);
    assert_values(&[("smoothstep(b, a, 6)", 0.15625), ("logit(1 / a, 8)", 0.5)]);
    assert_values(&[("logistic(a, 8, 0.5)", 1.0), ("piecewise(b, 0, 0, 2, 1, 4, 5)", 3.0)]);
}

#[test]
fn the_host_adds_inputs() {
    let mut inputs = Inputs::default();
    inputs.add("letters", |guard: &Guard| guard.name.len());
    let expression = Expression::parse_with("letters  /* and */\n> a", &inputs).unwrap();
    assert!(expression.holds(&Guard { name: "Ann".into(), ..guard() }));
    assert!(!expression.holds(&guard()));
    assert_eq!(expression.to_string(), "letters > a");
}

#[test]
fn every_mistake_is_reported_with_its_place() {
    assert_eq!(
        errors("amo + name +\r\n  müde * mx(a, b) + abs(a, b)"),
        [
            "1:1: unknown input `amo`; did you mean `ammo`?",
            "1:7: the field `name` is not a number or a `bool`",
            "2:10: unknown function `mx`; did you mean `max`?",
            "2:21: wrong number of arguments; write `abs(x)`",
        ]
    );
    assert_eq!(errors(""), ["1:1: expected a value"]);
    assert_eq!(errors("a +"), ["1:3: expected a value after `+`"]);
    assert_eq!(errors("a b"), ["1:3: expected an operator, found `b`"]);
    assert_eq!(errors("a = 1"), ["1:3: `=` opens an option; compare with `==`"]);
    assert_eq!(errors("a & b"), ["1:3: unexpected `&`; write `&&`"]);
    assert_eq!(errors("0.5f"), ["1:1: `0.5f` is not a number"]);
    assert_eq!(errors("1e99"), ["1:1: `1e99` is too large a number"]);
}

#[test]
fn a_mistake_is_shown_under_its_line() {
    let error = Expression::<Guard>::parse("a +\n  amo").unwrap_err().in_file("guard.ron");
    let expected = "\
error: unknown input `amo`
 --> guard.ron:2:3
  |
2 |   amo
  |   ^^^ did you mean `ammo`?";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn length_is_free_and_depth_is_limited() {
    for terms in [10, 50, 400, 4000, 100_000] {
        assert_eq!(value(&vec!["a"; terms].join("+")), 2.0 * terms as f32);
    }
    assert_eq!(value(&("c ? 1 : ".repeat(10_000) + "b")), 3.0);
    let nested = |depth| "(".repeat(depth) + "a" + &")".repeat(depth);
    assert_eq!(value(&nested(64)), 2.0);
    for source in [nested(65), nested(100_000), "!".repeat(100_000)] {
        assert_eq!(errors(&source), ["1:65: this is nested deeper than 64 levels"]);
    }
}

#[test]
fn a_lone_comparison_holds_just_when_its_value_is_true() {
    let mut inputs = gumption::script::Inputs::<f32>::default();
    inputs.add("x", |x| *x);
    let mut forms: Vec<_> =
        ["x", "!x", "-x", "x ? 0.2 : 0.4", "x < 2 ? x : 1", "x < x"].map(String::from).into();
    for test in ["<", "<=", ">", ">=", "==", "!="] {
        for limit in ["0", "0.5", "-2"] {
            forms.extend([format!("x {test} {limit}"), format!("{limit} {test} x")]);
            forms.extend([format!("!(x {test} {limit})"), format!("x {test} {limit} ? 0.5 : 7")]);
        }
    }
    for form in forms {
        let expression = Expression::parse_with(&form, &inputs).unwrap();
        for x in [f32::NAN, f32::INFINITY, -f32::INFINITY, -2.0, -0.0, 0.0, 1e-40, 0.5, 0.6, 2.0] {
            assert_eq!(expression.holds(&x), expression.value(&x) > 0.5, "{form} at {x}");
        }
    }
}
