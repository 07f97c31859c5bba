//! Which operators and methods the cases use.

use gumption::prelude::*;
use gumption_check::prelude::*;

use crate::{found, text};

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u8)]
enum Step {
    Walk,
    #[operator(when = |_| false)]
    Fly,
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Step)]
enum Travel {
    #[method(fly, then = [Fly])]
    #[method(far, when = |n| *n > 200, then = [Lost])]
    #[method(twice, when = |n| *n < 25, then = [Walk, Walk])]
    #[method(once, then = [Walk])]
    #[method(shadowed, when = |n| *n < 10, then = [])]
    Go,
    #[method(wander, then = [])]
    Lost,
}

#[test]
fn shares_count_each_case_once() {
    let coverage = check_plans(every(0..100), Travel::Go).assert();
    let shares = ["Go: twice", "Go: once", "Walk", "Fly", "Swim"].map(|name| coverage.share(name));
    assert_eq!(shares, [Some(0.25), Some(0.75), Some(1.0), Some(0.0), None]);
}

#[test]
fn each_unused_method_comes_with_its_reason() {
    let failure = found(Fault::NeverUsed, check_plans(every(0..100), Travel::Go).all_used().run());
    assert_eq!(text(&failure), "
never used: method `Go: fly`, method `Go: far`, method `Go: shadowed`, method `Lost: wander`, operator `Fly`
method `Go: fly`:
  it was tried, but always gave way to a later method such as `twice`
method `Go: far`:
  its condition `*n > 200` never held when its task came up
method `Go: shadowed`:
  whenever its condition held, an earlier method such as `twice` won
method `Lost: wander`:
  no plan has the task Lost
coverage:
  100 cases
   never  method    Go: fly
   never  method    Go: far
   25.0%  method    Go: twice
   75.0%  method    Go: once
   never  method    Go: shadowed
   never  method    Lost: wander
  100.0%  operator  Walk
   never  operator  Fly");
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u8)]
enum Act {
    #[operator(include)]
    Move(Step),
    Wave,
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[task(include)]
    Trip(Travel),
    #[method(greet, then = [Travel::Go, Wave])]
    Visit,
}

#[test]
fn a_sub_domain_is_counted_part_by_part() {
    let coverage = check_plans(every(0..=255), Goal::Visit).assert();
    let unused: Vec<_> = coverage.unused().map(|part| part.name.as_str()).collect();
    assert_eq!(unused, ["Trip/Go: fly", "Trip/Go: shadowed", "Move/Fly"]);
}

#[derive(Task, Clone, Debug, PartialEq)]
#[task(operators = Rare)]
enum Luck {
    #[method(jackpot, when = |n| *n == 7, then = [Cheer])]
    #[method(nothing, then = [])]
    Play,
}

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u8)]
enum Rare {
    Cheer,
}

#[test]
fn more_cases_are_tried_before_a_rare_part_is_called_unused() {
    let check = || {
        let next = std::cell::Cell::new(0);
        let counting = Just(()).prop_map(move |()| next.replace(next.get() + 1));
        check_plans(counting, Luck::Play).cases(3)
    };
    assert_eq!(check().run().unwrap().share("Cheer"), Some(0.0));
    assert_eq!(check().all_used().run().unwrap().cases(), 9);
}
