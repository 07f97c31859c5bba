//! One expression, outside any script.

use alloc::string::String;
use core::fmt;

use gumption_core::WorldState;

use super::comparison::Comparison;
use super::{Inputs, Program, Slot};
use crate::{Diagnostics, Mistakes, check, ops, syntax};

/// An expression of the script language, checked against the state `S` and ready to run.
///
/// It prints as its text, on one line. To check one without a state, use [`check::expression`].
///
/// ```
/// use gumption::WorldState;
/// use gumption_script::Expression;
///
/// #[derive(WorldState, Clone, Debug)]
/// struct Guard { ammo: u8, enemy_near: bool }
///
/// let can_fire = Expression::parse("ammo > 0 && !enemy_near")?;
/// assert!(can_fire.holds(&Guard { ammo: 2, enemy_near: false }));
///
/// let error = Expression::<Guard>::parse("amo > 0").unwrap_err();
/// assert_eq!(error.as_slice()[0].to_string(), "1:1: unknown input `amo`; did you mean `ammo`?");
/// # Ok::<(), gumption_script::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression<S> {
    text: String,
    program: Program<S>,
    result: Slot,
    comparison: Option<Comparison<S>>,
}

impl<S> Expression<S> {
    /// Parses an expression over the state's fields. Line ends in it are only spaces.
    pub fn parse(source: &str) -> Result<Self, Diagnostics>
    where
        S: WorldState,
    {
        Self::parse_with(source, &Inputs::default())
    }

    /// Parses an expression over `inputs`.
    pub fn parse_with(source: &str, inputs: &Inputs<S>) -> Result<Self, Diagnostics> {
        let mut mistakes = Mistakes::default();
        let (graph, value) = check::expression(source, &mut mistakes);
        let (program, slots) = Program::link(&graph, [value], inputs, &mut mistakes);
        mistakes.finish(source).map_err(|error| error.in_file("expression"))?;
        Ok(Self {
            text: syntax::on_one_line(source).trim_start().into(),
            comparison: program.comparison(),
            program,
            result: slots.of(value),
        })
    }

    /// Its text, on one line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it comes to in `state`.
    #[inline]
    pub fn value(&self, state: &S) -> f32 {
        self.program.run::<16, _>(state, |frame| frame.get(self.result))
    }

    /// Whether it is true in `state`, which a number is above 0.5.
    #[inline(always)]
    pub fn holds(&self, state: &S) -> bool {
        match &self.comparison {
            Some(comparison) => comparison.holds(state),
            None => self.is_true(state),
        }
    }

    #[inline(never)]
    fn is_true(&self, state: &S) -> bool {
        self.value(state) > ops::TRUTH
    }
}

impl<S> fmt::Display for Expression<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
