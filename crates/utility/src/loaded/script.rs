//! A loaded script.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::hint::cold_path;
use core::marker::PhantomData;
use core::ops::ControlFlow;

use gumption_core::{HasRng, HasState, Outline, Rng, SimpleContext, WorldState};
use gumption_script::{Diagnostics, Program, Slot};

use super::Host;
use super::erased::AnyPick;
use super::option::{Batch, Scene, ScriptOption};
use crate::decider::mind::{Bias, Thinks, Verdict};
use crate::explanation::{Describe, explain};
use crate::scoring::election::{Slate, Standing, elect, impartial};
use crate::scoring::luck::Luck;
use crate::{Action, Ballot, Candidate, Explanation, FirstScore, HighestScore, LowestScore, Mind};

/// Enough for a script of some fifty options, and a slot of one byte needs no mask.
const USUAL_VALUES: usize = 256;

/// A script over the state `S` and the actions `A`, loaded by a [`Host`].
///
/// It holds nothing of any agent, so one serves any number of agents and threads.
pub struct Script<S, A: Clone + 'static> {
    pub(super) host: Host<S, A>,
    pub(super) program: Program<S>,
    pub(super) rule: Rule,
    pub(super) batches: Vec<Batch>,
    pub(super) default: Option<Entry>,
    /// The options other than the default.
    pub(super) entries: Vec<Entry>,
    pub(super) options: Vec<ScriptOption<S>>,
    /// What each option does.
    pub(super) actions: Vec<Action<A>>,
    pub(super) is_random: bool,
    pub(super) outline: Outline,
}

/// An option's place, and where its batch puts its score if it is in one.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) option: usize,
    pub(super) score: Option<Slot>,
}

pub(super) enum Rule {
    Highest,
    Lowest,
    First,
    Custom(AnyPick),
}

/// Writes `$body` once for each kind of rule, so that the built-in ones are inlined.
macro_rules! with_rule {
    ($rule:expr, |$name:ident| $body:expr) => {
        match $rule {
            Rule::Highest => {
                let $name = &HighestScore;
                $body
            }
            Rule::Lowest => {
                let $name = &LowestScore;
                $body
            }
            Rule::First => {
                let $name = &FirstScore;
                $body
            }
            Rule::Custom($name) => $body,
        }
    };
}

impl<S, A: Clone> Script<S, A> {
    /// What the best option in `state` does. A script that draws random numbers, or uses a
    /// reasoner or an appraisal of the host's, takes one number from `rng`.
    #[inline]
    pub fn select(&self, state: &S, rng: &mut impl HasRng) -> Option<&Action<A>> {
        self.elect(state, seed(self.is_random, rng), impartial)
            .map(|winner| &self.actions[winner.option])
    }

    /// Scores every option afresh, with the draws that `select` would make.
    pub fn explain(&self, state: &S, rng: &mut impl HasRng) -> Explanation {
        let rng = seed(self.is_random, rng);
        self.program.run::<USUAL_VALUES, _>(state, |frame| {
            let staged = Staged::<_, _, false>(self, Scene { state, frame });
            with_rule!(&self.rule, |rule| explain(&staged, rule, rng))
        })
    }

    /// Its reasoner, over its options, over what each does.
    pub fn outline(&self) -> Outline {
        self.outline.clone()
    }

    /// Becomes the script in `source`, under the same host. If that has a mistake, nothing changes.
    ///
    /// A running action goes on if the new script still has it, and is halted otherwise.
    pub fn reload(&mut self, source: &str) -> Result<(), Diagnostics>
    where
        S: WorldState,
    {
        *self = self.host.load(source)?;
        Ok(())
    }

    #[inline(never)]
    fn elect(
        &self,
        state: &S,
        rng: Rng,
        standing: impl FnMut(usize, &(), f32) -> Standing,
    ) -> Option<Candidate<()>> {
        self.program.run::<USUAL_VALUES, _>(
            state,
            #[inline(always)]
            |frame| {
                for batch in &self.batches {
                    batch.score(frame);
                }
                let staged = Staged::<_, _, true>(self, Scene { state, frame });
                with_rule!(&self.rule, |rule| elect(&staged, rule, rng, standing))
            },
        )
    }
}

/// Like its compiled form, a script that draws nothing leaves the game's generator alone.
#[inline]
fn seed(is_random: bool, source: &mut impl HasRng) -> Rng {
    if is_random { Luck::seed(source) } else { Rng::default() }
}

impl<S, A: Clone> Debug for Script<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Script ")?;
        f.debug_list().entries(self.options.iter().map(|option| &option.name)).finish()
    }
}

/// A script's options in one state, in which its batches may have been `SCORED`.
struct Staged<'a, S, A: Clone + 'static, const SCORED: bool>(&'a Script<S, A>, Scene<'a, S>);

impl<S, A: Clone, const SCORED: bool> Staged<'_, S, A, SCORED> {
    #[inline(always)]
    fn enter(&self, entry: Entry, ballot: &mut impl Ballot<(), Rng>) -> ControlFlow<()> {
        let Self(script, scene) = self;
        let score = match entry.score {
            Some(slot) if SCORED => scene.frame.get(slot),
            _ => {
                cold_path();
                script.options[entry.option].score(Scene { ..*scene }, ballot)
            }
        };
        ballot.offer(entry.option, (), score)
    }
}

impl<S, A: Clone, const SCORED: bool> Slate<Rng> for Staged<'_, S, A, SCORED> {
    type Choice = ();

    #[inline(always)]
    fn priorities(&self) -> &[i32] {
        &[0]
    }

    #[inline(always)]
    fn offer_default(&self, ballot: &mut impl Ballot<(), Rng>) -> ControlFlow<()> {
        let Some(default) = self.0.default else { return ControlFlow::Continue(()) };
        self.enter(default, ballot)
    }

    #[inline(always)]
    fn offer(&self, _: i32, ballot: &mut impl Ballot<(), Rng>) -> ControlFlow<()> {
        for &entry in &self.0.entries {
            self.enter(entry, ballot)?;
        }
        ControlFlow::Continue(())
    }
}

impl<S, A: Clone> Describe<()> for Staged<'_, S, A, false> {
    fn name(&self, option: usize, (): &()) -> String {
        self.0.options[option].name.clone()
    }

    fn label(&self, option: usize, appraisal: usize) -> &str {
        &self.0.options[option].labels[appraisal]
    }
}

/// A context that can reach a loaded script whose actions are `A`.
///
/// A [`SimpleContext`] has it when it lends the script, a reference to it or an `Arc` of it.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no script whose actions are `{A}`",
    note = "keep a `&Script` in it, and implement `HasScript<{A}>`"
)]
pub trait HasScript<A: Clone + 'static>: HasState {
    /// The script as it is now.
    fn script(&self) -> &Script<Self::State, A>;
}

impl<S, A, L, Handed, T> HasScript<A> for SimpleContext<S, L, Handed, T>
where
    S: WorldState,
    A: Clone + 'static,
    L: core::borrow::Borrow<Script<S, A>>,
{
    #[inline]
    fn script(&self) -> &Script<S, A> {
        self.lent.borrow()
    }
}

/// Makes a [`Decider`](crate::Decider) think with the script of its [context](HasScript).
///
/// The decider holds no part of the script, so it stays a plain value and follows every reload.
#[derive(Clone, Debug)]
pub struct Loaded<A>(PhantomData<A>);

impl<A: Clone + Debug + PartialEq + 'static> Mind for Loaded<A> {
    type Action = A;

    #[inline]
    fn is_same_choice(a: &A, b: &A) -> bool {
        a == b
    }

    #[inline]
    fn is_same_kind(a: &A, b: &A) -> bool {
        a == b
    }
}

impl<C: HasScript<A> + HasRng, A: Clone + Debug + PartialEq + 'static> Thinks<C> for Loaded<A> {
    #[inline]
    fn choose(cx: &mut C, bias: &mut impl Bias<A>) -> Option<Verdict<A>> {
        let rng = seed(cx.script().is_random, cx);
        let script = cx.script();
        let standing =
            |option, _: &(), score| bias.standing(option, &&script.actions[option], score);
        let winner = script.elect(cx.state(), rng, standing)?;
        Some(Verdict::on(&winner, &&script.actions[winner.option]))
    }

    #[inline]
    fn script(cx: &C) -> &[Action<A>] {
        &cx.script().actions
    }

    fn name(cx: &C, option: usize) -> Option<&str> {
        cx.script().options.get(option).map(|option| option.name.as_str())
    }
}
