//! A reasoner that is compiled in.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;
use core::ops::ControlFlow;

use gumption_core::{Label, Number, Outline, WorldState};

use crate::action::Chosen;
use crate::explanation::{Describe, explain};
use crate::scoring::election::{Slate, elect, impartial};
use crate::scoring::luck::{Certain, Luck};
use crate::{Action, Ballot, Explanation, Pick};

/// What explanations call an option and its appraisals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    /// The option's name.
    pub name: &'static str,
    /// Each appraisal's name or source text.
    pub appraisals: &'static [&'static str],
}

impl OptionInfo {
    pub(crate) fn outline(&self) -> Outline {
        let option = Outline::new(Outline::OPTION, []).labelled(Label::Name(self.name));
        self.appraisals.iter().fold(option, Outline::detailed)
    }
}

/// The options of the reasoner `R`, each with its appraisals.
pub fn outline<R: Reasoner>() -> Outline {
    Outline::of::<R>(R::OPTIONS.iter().map(OptionInfo::outline))
}

/// An enum that scores its own options against a state. Usually derived.
///
/// By hand, it looks like this:
///
/// ```
/// use std::ops::ControlFlow;
/// use gumption::utility::*;
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Want { Eat }
///
/// impl Reasoner for Want {
///     type State = f32;
///     type Choice = Self;
///     type Rng = NoRng;
///     const OPTIONS: &[OptionInfo] = &[OptionInfo { name: "Eat", appraisals: &["hunger"] }];
///
///     fn rule() -> impl Pick<Self, NoRng> { FirstScore }
///     fn same(&self, other: &Self) -> bool { self == other }
///
///     fn offer(_: i32, hunger: &f32, ballot: &mut impl Ballot<Self, NoRng>) -> ControlFlow<()> {
///         let score = ballot.score(&SumOfChildren, 1, |_, _| *hunger);
///         ballot.offer(0, Want::Eat, score)
///     }
/// }
///
/// assert_eq!([0.0, 0.7].map(|hunger| Want::select(&hunger)), [None, Some(Want::Eat)]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a reasoner",
    note = "add `#[derive(Reasoner)]` to it"
)]
pub trait Reasoner: Clone + Debug + 'static {
    /// What it reads.
    type State;

    /// What it chooses: `Self`, or `&'static Action<Self>` for a script in which some option has
    /// several actions or none.
    type Choice: Chosen<Self>;

    /// [`Rng`](gumption_core::Rng) if it draws random numbers, else [`NoRng`](crate::NoRng).
    type Rng: Clone;

    /// The options, as declared.
    const OPTIONS: &'static [OptionInfo];

    /// The priorities that its options have, highest first.
    const PRIORITIES: &'static [i32] = &[0];

    /// If it comes from a script, each variant by name, for loading that script at run time.
    const ACTIONS: &'static [(&'static str, Self)] = &[];

    /// If it comes from a script, what each option does.
    const SCRIPT: &'static [Action<Self>] = &[];

    /// The rule that picks an option.
    fn rule() -> impl Pick<Self::Choice, Self::Rng>;

    /// Enters the default option, if there is one.
    #[inline]
    fn offer_default(
        state: &Self::State,
        ballot: &mut impl Ballot<Self::Choice, Self::Rng>,
    ) -> ControlFlow<()> {
        let _ = (state, ballot);
        ControlFlow::Continue(())
    }

    /// Enters the other options of one priority, until the ballot breaks.
    fn offer(
        priority: i32,
        state: &Self::State,
        ballot: &mut impl Ballot<Self::Choice, Self::Rng>,
    ) -> ControlFlow<()>;

    /// Whether the two are one choice, so that going from one to the other restarts nothing.
    fn same(&self, other: &Self) -> bool;

    /// The best option in `state`. There is always one if there is a default that is not NaN.
    #[inline]
    fn select(state: &Self::State) -> Option<Self::Choice>
    where
        Self::Rng: Certain,
    {
        Self::select_with(state, &mut ())
    }

    /// [`select`](Self::select) for a reasoner that draws random numbers. It takes one from `rng`.
    #[inline]
    fn select_with<G>(state: &Self::State, rng: &mut G) -> Option<Self::Choice>
    where
        Self::Rng: Luck<G>,
    {
        let winner = elect(&Compiled::<Self>(state), &Self::rule(), Luck::seed(rng), impartial);
        winner.map(|winner| winner.choice)
    }

    /// Scores every option afresh, for people to read. Like a decision, it runs none of the game's
    /// appraisals after one that settles an option's score.
    fn explain(state: &Self::State) -> Explanation
    where
        Self::Rng: Certain,
    {
        Self::explain_with(state, &mut ())
    }

    /// [`explain`](Self::explain) with the draws that [`select_with`](Self::select_with) would make.
    fn explain_with<G>(state: &Self::State, rng: &mut G) -> Explanation
    where
        Self::Rng: Luck<G>,
    {
        explain(&Compiled::<Self>(state), &Self::rule(), Luck::seed(rng))
    }
}

/// What [`Reasoner::select_with`] gives, and which option that is.
pub fn winner<R: Reasoner<Rng: Luck<G>>, G>(
    state: &R::State,
    rng: &mut G,
) -> Option<(usize, R::Choice)> {
    let winner = elect(&Compiled::<R>(state), &R::rule(), Luck::seed(rng), impartial);
    winner.map(|winner| (winner.option, winner.choice))
}

/// A reasoner's options in one state.
pub(crate) struct Compiled<'a, R: Reasoner>(pub(crate) &'a R::State);

impl<R: Reasoner> Slate<R::Rng> for Compiled<'_, R> {
    type Choice = R::Choice;
    const ARE_MANY: bool = R::OPTIONS.len() > 16;

    #[inline(always)]
    fn priorities(&self) -> &[i32] {
        R::PRIORITIES
    }

    #[inline(always)]
    fn offer_default(&self, ballot: &mut impl Ballot<R::Choice, R::Rng>) -> ControlFlow<()> {
        R::offer_default(self.0, ballot)
    }

    #[inline(always)]
    fn offer(&self, priority: i32, ballot: &mut impl Ballot<R::Choice, R::Rng>) -> ControlFlow<()> {
        R::offer(priority, self.0, ballot)
    }
}

impl<R: Reasoner> Describe<R::Choice> for Compiled<'_, R> {
    fn name(&self, option: usize, choice: &R::Choice) -> String {
        if R::SCRIPT.is_empty() { format!("{choice:?}") } else { R::OPTIONS[option].name.into() }
    }

    fn label(&self, option: usize, appraisal: usize) -> &str {
        R::OPTIONS[option].appraisals[appraisal]
    }
}

/// Gives an appraisal's closure its parameter type.
#[inline(always)]
pub fn appraisal_closure<S, N: Number, F: Fn(&S) -> N>(closure: F) -> F {
    closure
}

/// Gives the closure of an `each` its parameter type, and calls it.
#[inline(always)]
pub fn each_closure<'s, S, R, I: IntoIterator<Item = R>>(
    state: &'s S,
    each: impl FnOnce(&'s S) -> I,
) -> I::IntoIter {
    each(state).into_iter()
}

/// Keeps a group of a large reasoner's options in a function of its own.
#[inline(never)]
pub fn outlined(group: impl FnOnce() -> ControlFlow<()>) -> ControlFlow<()> {
    group()
}

/// Finds a compiled script's input at compile time: the `number` of the field of that name.
#[expect(clippy::type_complexity, reason = "it is the type of `Field::number`")]
pub const fn script_input<S: WorldState>(name: &str) -> Option<Option<fn(&S) -> f32>> {
    let mut fields = S::FIELDS;
    while let [field, rest @ ..] = fields {
        let (mut a, mut b) = (field.name.as_bytes(), name.as_bytes());
        while let ([x, after_x @ ..], [y, after_y @ ..]) = (a, b)
            && *x == *y
        {
            (a, b) = (after_x, after_y);
        }
        if a.is_empty() && b.is_empty() {
            return Some(field.number);
        }
        fields = rest;
    }
    None
}
