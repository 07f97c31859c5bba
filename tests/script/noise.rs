//! A quick, seeded version of the fuzzing: damaged scripts load or fail, and never panic.

use gumption::Rng;
use gumption::script::{Diagnostics, Expression};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{Guard, load, seeded};

const SOUND: &str = include_str!("../../fuzz/seeds/script.uai");

const PIECES: &[&str] = &[
    "",
    "\n",
    "\r",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "?",
    "=",
    "->",
    "+",
    "-",
    ">",
    "!",
    "&&",
    "\"",
    "\\",
    "/*",
    "*/",
    "//",
    ".",
    "0x",
    "1e",
    "a",
    "é",
    "\u{feff}",
    "\0",
    "default:",
    "All",
    "conditions:",
    "Sequence",
    "min(",
    "My.Own",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_script_never_panics(
        edits in prop::collection::vec((any::<Index>(), 0..30_usize, select(PIECES)), 1..6),
    ) {
        let mut source = SOUND.to_owned();
        for (at, length, piece) in edits {
            let start = source.floor_char_boundary(at.index(source.len()));
            source.replace_range(start..source.ceil_char_boundary(start + length), piece);
        }
        for mistake in load(&source).as_ref().map_or_else(Diagnostics::as_slice, |_| &[]) {
            prop_assert!(source.get(mistake.span.start..mistake.span.end).is_some());
        }
    }

    #[test]
    fn any_jumble_runs_or_prints_its_mistakes(pieces in prop::collection::vec(select(PIECES), 0..8)) {
        let text = pieces.concat();
        let script = load(&format!("+ = A : Avg\n{text}"));
        let explained = script.map(|script| script.explain(&Guard::default(), &mut Rng::new(0)).options.len());
        let evaluated = Expression::parse(&text).map(|expression| expression.value(&Guard::default()));
        for error in explained.err().into_iter().chain(evaluated.err()) {
            prop_assert_eq!(error.to_string().matches("error: ").count(), error.as_slice().len());
        }
    }
}
