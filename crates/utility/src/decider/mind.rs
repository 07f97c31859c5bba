//! What a decider needs of a reasoner, whether that is compiled in or loaded.

use core::fmt::Debug;
use core::mem::discriminant;

use gumption_core::HasState;

use crate::action::Chosen;
use crate::reasoner::Compiled;
use crate::scoring::election::{Standing, elect};
use crate::scoring::luck::Luck;
use crate::{Action, Candidate, OptionInfo, Reasoner};

/// What a [`Decider`](crate::Decider) thinks with: any [`Reasoner`], or `Loaded` for a script
/// that is loaded at run time.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a reasoner",
    note = "add `#[derive(Reasoner)]` to it"
)]
pub trait Mind {
    /// What its options do.
    type Action: Clone + Debug + 'static;

    /// Its options, if they are known before the game runs.
    #[doc(hidden)]
    const KNOWN_OPTIONS: &'static [OptionInfo] = &[];

    /// Whether the two are one choice.
    #[doc(hidden)]
    fn is_same_choice(a: &Self::Action, b: &Self::Action) -> bool;

    /// Whether the two differ at most in their targets.
    #[doc(hidden)]
    fn is_same_kind(a: &Self::Action, b: &Self::Action) -> bool;
}

/// A decider's view of each option as it is scored.
pub trait Bias<A: Clone + Debug + 'static> {
    /// Takes note of the option, and says how it stands.
    fn standing(&mut self, option: usize, choice: &impl Chosen<A>, score: f32) -> Standing;
}

/// What a decision with a winner comes to.
#[derive(Debug)]
pub enum Verdict<A: Clone + 'static> {
    /// The running option wins.
    Keep,
    /// The option at this place wins.
    Switch(usize, Action<A>),
}

impl<A: Clone + Debug> Verdict<A> {
    #[inline]
    pub(crate) fn on<T>(winner: &Candidate<T>, choice: &impl Chosen<A>) -> Self {
        if winner.running { Self::Keep } else { Self::Switch(winner.option, choice.to_action()) }
    }
}

/// A [`Mind`] that finds all that it needs in the context `C`.
pub trait Thinks<C>: Mind {
    /// Makes one decision.
    fn choose(cx: &mut C, bias: &mut impl Bias<Self::Action>) -> Option<Verdict<Self::Action>>;

    /// What each option does, if they come from a script.
    fn script(cx: &C) -> &[Action<Self::Action>];

    /// An option's name, if it comes from a script.
    fn name(cx: &C, option: usize) -> Option<&str>;
}

impl<R: Reasoner> Mind for R {
    type Action = R;
    const KNOWN_OPTIONS: &'static [OptionInfo] = R::OPTIONS;

    #[inline]
    fn is_same_choice(a: &R, b: &R) -> bool {
        a.same(b)
    }

    #[inline]
    fn is_same_kind(a: &R, b: &R) -> bool {
        discriminant(a) == discriminant(b)
    }
}

impl<C: HasState, R: Reasoner<State = C::State, Rng: Luck<C>>> Thinks<C> for R {
    #[inline]
    fn choose(cx: &mut C, bias: &mut impl Bias<R>) -> Option<Verdict<R>> {
        let rng = Luck::seed(cx);
        let winner = elect(
            &Compiled::<R>(cx.state()),
            &R::rule(),
            rng,
            #[inline(always)]
            |option, choice: &R::Choice, score| bias.standing(option, choice, score),
        )?;
        Some(Verdict::on(&winner, &winner.choice))
    }

    #[inline]
    fn script(_: &C) -> &[Action<R>] {
        R::SCRIPT
    }

    fn name(_: &C, option: usize) -> Option<&str> {
        R::SCRIPT.get(option).map(|_| R::OPTIONS[option].name)
    }
}
