//! Diagrams of domains, trees and reasoners. `browser/diagrams.test.mjs` has them drawn.

use std::time::Duration;

use gumption::bt::*;
use gumption::prelude::*;
use gumption::{Label, Outline, SimpleContext, htn, utility};

/// Each arrow of a diagram as `from -text-> to`, with the boxes' texts on one line.
fn arrows(outline: &Outline) -> String {
    let dot = outline.graphviz().to_string().replace("\\n", "; ");
    let label = |line: &str| line.split('"').nth(1).unwrap_or_default().to_owned();
    let lines = || dot.lines().map(str::trim);
    let text = |id: &str| label(lines().find(|line| line.starts_with(&format!("{id} ["))).unwrap());
    let arrow = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [from, "->", to, ..] => Some(format!("\n{} -{}-> {}", text(from), label(line), text(to))),
        _ => None,
    };
    lines().filter_map(arrow).collect()
}

mod nav {
    use gumption::prelude::*;

    #[derive(Operator, Clone, Debug, PartialEq)]
    #[operator(state = u8)]
    pub enum Act {
        #[operator(when = |at| *at < 9, effect = |at| *at += 1)]
        Step,
    }

    #[derive(Task, Clone, Debug)]
    #[task(operators = Act)]
    pub enum Goal {
        #[method(there, when = |at| *at == to, then = [])]
        #[method(walk, then = [Step, Reach { to }])]
        Reach { to: u8 },
    }
}

#[derive(WorldState, Clone)]
struct Miner {
    at: u8,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = Miner)]
enum Act {
    #[operator(include, state = at)]
    Nav(nav::Act),
    Dig,
}

#[derive(Task, Clone, Debug)]
#[task(operators = Act)]
enum Goal {
    #[task(include, state = at)]
    Nav(nav::Goal),
    #[method(seam, each = 0..3, during = |s| s.at < 5, then = |_, to| [nav::Goal::Reach { to }, Dig])]
    #[allow(dead_code, reason = "it is only drawn")]
    Mine,
    #[method(by_hand, then = [Act::Dig, ..Some(Act::Dig)])]
    Dig,
}

#[test]
fn a_domain_draws_each_task_once() {
    let outline = htn::outline::<Goal>();
    let expected = "
Nav/Reach -1: *at == to-> there
Nav/Reach -2-> walk
walk -1-> Step; when *at < 9
walk -2-> Nav/Reach
Mine --> seam; during s.at < 5; each 0..3
seam; during s.at < 5; each 0..3 -1-> Nav/Reach
seam; during s.at < 5; each 0..3 -2-> Dig
Dig --> by_hand
by_hand -1-> Dig
by_hand -2-> ..Some(Act::Dig)";
    assert_eq!(arrows(&outline), expected);
    // One `Dig` is the task, and the other the operator.
    let diagram = outline.mermaid().to_string();
    for drawn in [r#"["Nav/Reach"]"#, r#"["Dig"]"#, r#"("Dig")"#] {
        assert_eq!(diagram.matches(drawn).count(), 1, "{drawn}");
    }
}

#[test]
fn a_compiled_tree_shows_its_settings() {
    let second = Duration::from_secs(1);
    let both = parallel((wait(second / 2), retry(3, fail()))).thresholds(1, 2).unwrap();
    let tree = named("nap", timeout(second, both));
    let expected = "
nap; Timeout; 1s --> Parallel; 1 to succeed, 2 to fail
Parallel; 1 to succeed, 2 to fail -1-> Wait; 500ms
Parallel; 1 to succeed, 2 to fail -2-> Retry; 3
Retry; 3 --> Fail";
    assert_eq!(arrows(&Behavior::<SimpleContext<u8>>::outline(&tree)), expected);
}

#[derive(serde::Deserialize, Clone, Debug)]
#[expect(dead_code, reason = "only its `Debug` is read")]
enum Leaf {
    Walk(u8),
}

#[test]
fn a_loaded_tree_shows_its_tests_with_or_without_a_game() {
    let source = r#"(
        root: Priority([
            Guard("at > 2", Subtree("home")),
            Otherwise(Switch("at", [Case(1, Weighted([2], Race([Condition("at")])))])),
        ]),
        subtrees: { "home": Do(Walk(0)) },
    )"#;
    let expected = "
Priority -1: at > 2-> home; Walk(0)
Priority -2: otherwise-> Switch; at
Switch; at -1-> Race; shuffled
Race; shuffled -weight 2-> Condition; at";
    assert_eq!(arrows(&Host::<Miner, Leaf>::new().load(source).unwrap().outline()), expected);
    assert_eq!(arrows(&check_tree(source).unwrap()), expected);
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Miner)]
enum Want {
    #[consider(Product, |s| s.at, |s| s.at > 1)]
    Work,
    #[consider(FixedScore { score: 0.5 })]
    Rest,
}

#[test]
fn a_reasoner_shows_its_appraisals() {
    let expected = "
Want -1-> Work; s.at; s.at > 1
Want -2-> Rest";
    assert_eq!(arrows(&utility::outline::<Want>()), expected);
}

#[test]
fn a_script_shows_its_actions() {
    let source =
        "default: Rest\n+\n= Work : Product\n at\n -> Parallel [ dig, sing ]\n= Rest : FixedScore";
    let host = utility::Host::<Miner, u8>::new().action("dig", 0).action("sing", 1);
    let expected = "
HighestScore -1-> Work; Product; at
Work; Product; at --> Parallel
Parallel -1-> dig
Parallel -2-> sing
HighestScore -2: default-> Rest; FixedScore";
    assert_eq!(arrows(&host.load(source).unwrap().outline()), expected);
}

#[test]
fn names_stay_text() {
    let drawn = |name| {
        let outline = Outline::new(Outline::STEP, []).labelled(Label::Name(name));
        let line = |diagram: String| {
            diagram.lines().find(|line| line.contains("n0")).unwrap().trim().to_owned()
        };
        (line(outline.mermaid().to_string()), line(outline.graphviz().to_string()))
    };
    let (mermaid, graphviz) = drawn("\"] --> </b>\\N&lt;\n\0é_a");
    assert_eq!(
        mermaid,
        r##"n0("#34;#93; #45;#45;#62; #60;/b#62;#92;N#38;lt#59;<br>#92;u#123;0#125;é_a")"##
    );
    assert_eq!(graphviz, r#"n0 [label="\"] --> </b>\\N&amp;lt;\n\\u{0}é_a", style=rounded]"#);
    assert_eq!(drawn("$$").0, r##"n0("#36;#8288;#36;")"##);
    assert_eq!(drawn(&"x".repeat(20_000)).0, format!("n0(\"{}#8230;\")", "x".repeat(1000)));
}
