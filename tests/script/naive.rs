//! Random scripts, against an evaluator that follows the manual word for word.

use std::fmt::Write;

use gumption::Rng;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Guard, load, seeded};

#[derive(Clone, Debug)]
enum Expr {
    Number(f32),
    Name(&'static str),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    Call(&'static str, Box<[Self; 2]>),
    Conditional(Box<[Self; 3]>),
}

/// Loosest first.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

impl Expr {
    /// With only the parentheses that the precedence of operators calls for.
    fn text(&self, at_least: usize) -> String {
        let (level, text) = match self {
            Self::Number(number) => (7, number.to_string()),
            Self::Name(name) => (7, name.to_string()),
            Self::Unary(sign, x) => (7, format!("{sign}{}", x.text(7))),
            Self::Call(name, x) => (7, format!("{name}({}, {})", x[0].text(0), x[1].text(0))),
            Self::Conditional(x) => {
                (0, format!("{} ? {} : {}", x[0].text(1), x[1].text(0), x[2].text(0)))
            }
            Self::Binary(sign, x) => {
                let level = 1 + LEVELS.iter().position(|level| level.contains(sign)).unwrap();
                (level, format!("{} {sign} {}", x[0].text(level), x[1].text(level + 1)))
            }
        };
        if level < at_least { format!("({text})") } else { text }
    }

    fn value(&self, names: &dyn Fn(&str) -> f32) -> f32 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => names(name),
            Self::Unary("-", x) => -x.value(names),
            Self::Unary(_, x) => f32::from(x.value(names) <= 0.5),
            Self::Conditional(x) => x[if x[0].value(names) > 0.5 { 1 } else { 2 }].value(names),
            Self::Binary(sign, x) | Self::Call(sign, x) => {
                let (a, b) = (x[0].value(names), x[1].value(names));
                match *sign {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" | "%" if b == 0.0 => 0.0,
                    "/" => a / b,
                    "%" => a % b,
                    "min" => a.min(b),
                    "max" => a.max(b),
                    test => f32::from(holds(test, a, b)),
                }
            }
        }
    }
}

fn holds(test: &str, a: f32, b: f32) -> bool {
    match test {
        "||" => a > 0.5 || b > 0.5,
        "&&" => a > 0.5 && b > 0.5,
        "==" | "EqualTo" => (a - b).abs() <= 0.001,
        "!=" | "NotEqualTo" => (a - b).abs() > 0.001,
        "<" | "LessThan" => a < b,
        "<=" | "LessOrEqualTo" => a <= b,
        ">" | "GreaterThan" => a > b,
        _ => a >= b,
    }
}

/// Few enough values that ties and exact thresholds are common.
fn number() -> impl Strategy<Value = f32> + Clone {
    select(&[0.0, 0.0005, 0.25, 0.5, 0.75, 1.0, 3.0][..])
}

fn expr(names: &'static [&'static str]) -> BoxedStrategy<Expr> {
    let leaf = prop_oneof![number().prop_map(Expr::Number), select(names).prop_map(Expr::Name)];
    let tree = leaf.prop_recursive(3, 12, 2, |x| {
        let pair = [x.clone(), x.clone()].prop_map(Box::new);
        prop_oneof![
            1 => (select(&["-", "!"][..]), x.clone()).prop_map(|(sign, x)| Expr::Unary(sign, Box::new(x))),
            5 => (select(LEVELS.concat()), pair.clone()).prop_map(|(sign, x)| Expr::Binary(sign, x)),
            1 => (select(&["min", "max"][..]), pair).prop_map(|(name, x)| Expr::Call(name, x)),
            2 => [x.clone(), x.clone(), x].prop_map(|x| Expr::Conditional(Box::new(x))),
        ]
    });
    tree.boxed()
}

/// A consideration as written, with `T` for its threshold.
const CONSIDERATIONS: &[&str] = &[
    "AllOrNothing(threshold: T)",
    "AllOrNothingFixed(threshold: T, score: 0.75)",
    "MaxOf",
    "MinOf",
    "FixedScore(score: T)",
    "SumOfChildren",
    "Avg",
    "Threshold(threshold: T)",
    "Product",
    "Product(compensate: false)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: EqualTo)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: NotEqualTo)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: GreaterThan)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: LessThan)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: GreaterOrEqualTo)",
    "SumOfChildrenWithThreshold(threshold: T, compareMethod: LessOrEqualTo)",
];

fn consider(written: &str, threshold: f32, children: &[f32]) -> f32 {
    let (all, n) = (children.iter().copied(), children.len() as f32);
    let is_any_below = children.iter().any(|&child| child < threshold);
    match written.split('(').next().unwrap() {
        "FixedScore" => threshold,
        "AllOrNothing" | "AllOrNothingFixed" if is_any_below => 0.0,
        "AllOrNothingFixed" => 0.75,
        _ if children.is_empty() => 0.0,
        "AllOrNothing" | "SumOfChildren" => all.sum(),
        "MaxOf" => all.fold(f32::MIN, f32::max),
        "MinOf" => all.fold(f32::MAX, f32::min),
        "Avg" => all.sum::<f32>() / n,
        "Threshold" => all.take_while(|&child| child >= threshold).sum(),
        "Product" if written.contains("false") => all.map(|s| s.clamp(0.0, 1.0)).product(),
        "Product" => {
            all.map(|s| s.clamp(0.0, 1.0)).map(|s| s + (1.0 - s) * (1.0 - 1.0 / n) * s).product()
        }
        _ => {
            let method = written.rsplit(' ').next().unwrap().trim_end_matches(')');
            all.filter(|&child| holds(method, child, threshold)).sum()
        }
    }
}

fn pick(reasoner: &str, scores: &[f32], default: Option<usize>) -> Option<usize> {
    let mut others = (0..scores.len()).filter(|&option| Some(option) != default);
    let bar = default.map(|default| scores[default]);
    let winner = match (reasoner, bar) {
        (">", Some(bar)) => others.find(|&option| scores[option] >= bar),
        (">", None) => others.find(|&option| scores[option] > 0.0),
        _ => {
            let merit =
                |option: usize| if reasoner == "+" { scores[option] } else { -scores[option] };
            let best =
                others.reduce(|best, next| if merit(next) > merit(best) { next } else { best });
            best.filter(|&best| default.is_none_or(|default| merit(best) > merit(default)))
        }
    };
    winner.or(default)
}

const ACTIONS: [&str; 4] = ["idle", "chase", "shout", "wait"];
const ALL_NAMES: &[&str] = &["a", "b", "c", "p", "q"];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_loaded_script_agrees_with_the_manual(
        [a, b, c] in [number(), number(), number()],
        p in prop::collection::vec(expr(&["a", "b", "q"]), 0..3),
        q in prop::collection::vec(expr(&["a", "b", "c"]), 0..3),
        reasoner in select(&["+", "-", ">"][..]),
        default in prop::option::of(0..4_usize),
        options in prop::collection::vec(
            (select(CONSIDERATIONS), expr(ALL_NAMES), prop::collection::vec(expr(ALL_NAMES), 0..4)),
            1..=4,
        ),
    ) {
        let default = default.map(|default| default % options.len());
        let lines = |exprs: &[Expr]| exprs.iter().map(|expr| expr.text(0) + "\n").collect::<String>();
        let mut source = format!("conditions:\np: All [{}]\nq: Any [{}]\n{reasoner}\n", lines(&p), lines(&q));
        for ((written, threshold, children), action) in options.iter().zip(ACTIONS) {
            let consideration = written.replace(": T", &format!(": {}", threshold.text(0)));
            writeln!(source, "= {action} : {consideration}\n{}-> {action}", lines(children)).unwrap();
        }
        source.extend(default.map(|default| format!("default: {}", ACTIONS[default])));

        let fields = |name: &str| match name { "a" => a, "b" => b, _ => c };
        let q = f32::from(q.iter().any(|test| test.value(&fields) > 0.5));
        let with_q = |name: &str| if name == "q" { q } else { fields(name) };
        let p = f32::from(p.iter().all(|test| test.value(&with_q) > 0.5));
        let names = |name: &str| if name == "p" { p } else { with_q(name) };
        let scores: Vec<_> = options.iter().map(|(written, threshold, children)| {
            let children: Vec<_> = children.iter().map(|child| child.value(&names)).collect();
            consider(written, threshold.value(&names), &children)
        }).collect();

        let (script, guard) = (load(&source).unwrap(), Guard { a, b, c, ..Guard::default() });
        let explained = script.explain(&guard, &mut Rng::new(0));
        for scored in explained.default.iter().chain(&explained.options) {
            let option = ACTIONS.iter().position(|name| *name == scored.name).unwrap();
            prop_assert_eq!(scored.score, scores[option], "{} in\n{}", scored.name, source);
        }
        let chosen = script.select(&guard, &mut Rng::new(0)).map(|action| *action.single().unwrap());
        prop_assert_eq!(chosen, pick(reasoner, &scores, default).map(|option| ACTIONS[option]), "{}", source);
        prop_assert_eq!(chosen, explained.chosen().map(|scored| scored.name.as_str()));
    }
}
