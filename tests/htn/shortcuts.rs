//! The derive writes faster code for small goals, base cases and tasks with one way. Whichever of it
//! runs, the plan and the count of steps are those of a search that goes one step at a time.

use gumption::htn::Search;
use gumption::prelude::*;
use proptest::prelude::*;

#[derive(Operator, Clone, Debug, PartialEq)]
#[operator(state = u16)]
enum Act {
    #[operator(when = |s| s >> _0 & 1 == 1, effect = |s| *s ^= 1 << _0)]
    Clear(u16),
    #[operator(effect = |s| *s = s.rotate_left(_0))]
    Turn(u32),
    #[operator(when = |s| s % _0 == 0)]
    Check(u16),
}

#[derive(Task, Clone, Copy, Debug)]
#[task(operators = Act)]
enum Goal {
    #[method(both, when = |s| s & 1 == 1, then = [Either, Fixed, Check(3)])]
    #[method(guarded, during = |s| s & 2 == 0, then = [Any, Either, Check(5)])]
    #[method(computed, when = |s| s & 4 == 0, then = |s| [..(0..s % 3).map(|_| Turn(1)), Check(2)])]
    #[method(last, then = [Fixed, Check(7)])]
    Small,
    #[method(as_it_is, when = |s| s & 8 == 0, then = [])]
    #[method(clear, then = [Clear(3)])]
    #[method(turn, then = [Turn(5)])]
    Either,
    #[method(any, each = |s| 0..s % 9, then = |_, bit| [Clear(bit), Turn(2)])]
    Any,
    #[method(only, when = |s| s % 11 > 0, during = |s| s % 13 > 0, then = [Turn(1), Either, Turn(1)])]
    Fixed,

    #[method(many, each = 0..150, then = |_, by| [Turn(by), Check(97)])]
    Wide,

    #[method(done, when = _0 == 0, then = [])]
    #[method(split, when = _0 > 0, then = [Deep(_0 / 8), Small, Deep(_0 - 1)])]
    #[method(skip, when = _0 > 0, then = [Turn(3), Deep(_0 - 1)])]
    Deep(u8),
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn shortcuts_change_nothing(state: u16, goal in prop::sample::select(&[Goal::Small, Goal::Small, Goal::Wide, Goal::Deep(40)])) {
        let mut stepwise = Search::new(&state, goal);
        while stepwise.advance(1).is_none() {}
        let expected = stepwise.finish().map(ToString::to_string);
        let mut planner = Planner::new();
        // A cold planner's buffers are too small for the fastest code.
        for _ in 0..2 {
            prop_assert_eq!(&planner.plan(&state, goal).map(ToString::to_string), &expected);
            prop_assert_eq!(planner.steps_taken(), stepwise.steps_taken());
        }
        prop_assert_eq!(planner.explain(&state, goal).result.map(|plan| plan.to_string()), expected);
    }
}
