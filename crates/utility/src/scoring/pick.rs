//! The rules that choose among scored options.

use core::hint::{cold_path, select_unpredictable};
use core::ops::ControlFlow;

use gumption_core::HasRng;

/// A scored option.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<T> {
    /// Its place among the options as declared.
    pub option: usize,
    /// What choosing it gives.
    pub choice: T,
    /// Its score, with any bonus for running. Never NaN.
    pub score: f32,
    /// Whether a decider is running it now. A rule should let it win a tie.
    pub running: bool,
}

/// The options of one priority, other than the default, for a [`Pick`] to choose from.
pub trait Candidates<T, R> {
    /// The default option's score, if there is one.
    fn bar(&self) -> Option<f32>;

    /// Scores the options in order, until `visit` breaks.
    fn each(&mut self, visit: impl FnMut(Candidate<T>) -> ControlFlow<()>);

    /// [`each`](Self::each) for a rule that passes over NaN scores by itself.
    #[doc(hidden)]
    #[inline]
    fn each_or_nan(&mut self, visit: impl FnMut(Candidate<T>) -> ControlFlow<()>) {
        self.each(visit);
    }

    /// Whether there are known to be many when this is compiled. It changes only the speed.
    #[doc(hidden)]
    #[inline]
    fn are_many(&self) -> bool {
        false
    }

    /// The decision's generator.
    fn rng(&mut self) -> &mut R;
}

/// Which scores a [`Pick`] prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Higher is better.
    HighestFirst,
    /// Lower is better, so a decider's bonus is subtracted.
    LowestFirst,
    /// Earlier is better.
    AsDeclared,
}

/// A rule that chooses an option: what a script calls a reasoner.
///
/// Implement it for every `T`, and for every `R` or, if it draws random numbers, for `R: HasRng`.
///
/// ```
/// use std::ops::ControlFlow;
/// use gumption::utility::{Candidate, Candidates, Pick};
///
/// struct LastAboveTheBar;
///
/// impl<T, R> Pick<T, R> for LastAboveTheBar {
///     fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
///         let (bar, mut last) = (candidates.bar().unwrap_or(0.0), None);
///         candidates.each(|candidate| {
///             if candidate.score > bar {
///                 last = Some(candidate);
///             }
///             ControlFlow::Continue(())
///         });
///         last
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rule that picks an option",
    note = "write `highest`, `lowest` or `first`, or implement `Pick`",
    note = "if it draws random numbers, add `random` to `#[reasoner(..)]`"
)]
pub trait Pick<T, R> {
    /// The winner. With none, the next priority is tried, and in the end the default wins.
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>>;

    /// Which scores it prefers.
    #[inline]
    fn order(&self) -> Order {
        Order::HighestFirst
    }

    /// For explanations: its type's name, which is shown without its path.
    #[inline]
    fn name(&self) -> &'static str {
        core::any::type_name::<Self>()
    }
}

/// The earliest candidate whose score times `sign` is the highest, and above the bar's. The running
/// one wins any tie.
#[inline(always)]
fn best<T, R>(candidates: &mut impl Candidates<T, R>, sign: f32) -> Option<Candidate<T>> {
    // Every comparison with NaN is false, so with no bar the first candidate leads.
    let mut top = candidates.bar().map_or(f32::NAN, |bar| bar * sign);
    // Who leads is unpredictable. Kept apart, these stay in registers and change with no branch.
    let (mut option, mut choice, mut running) = (0, None, false);
    // Among many, as with targets, a new leader is rare, and a branch is cheaper.
    let are_many = candidates.are_many() || size_of::<T>() > size_of::<u16>();
    candidates.each_or_nan(
        #[inline(always)]
        |new| {
            let merit = new.score * sign;
            if are_many && merit < top {
                return ControlFlow::Continue(());
            }
            if merit.is_nan() {
                cold_path();
                return ControlFlow::Continue(());
            }
            let is_no_better = merit <= top;
            let leads = !is_no_better | (new.running & (merit == top));
            top = if top > merit { top } else { merit };
            option = select_unpredictable(leads, new.option, option);
            choice = select_unpredictable(leads, Some(new.choice), choice.take());
            running = (leads & new.running) | (!leads & running);
            ControlFlow::Continue(())
        },
    );
    Some(Candidate { option, choice: choice?, score: top * sign, running })
}

/// The highest score above the bar, and the earliest of equals: `+` in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HighestScore;

impl<T, R> Pick<T, R> for HighestScore {
    #[inline(always)]
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
        best(candidates, 1.0)
    }
}

/// The lowest score below the bar, and the earliest of equals: `-` in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LowestScore;

impl<T, R> Pick<T, R> for LowestScore {
    #[inline(always)]
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
        best(candidates, -1.0)
    }

    #[inline]
    fn order(&self) -> Order {
        Order::LowestFirst
    }
}

/// The first score at or above the bar, or above 0 if there is no default: `>` in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstScore;

impl<T, R> Pick<T, R> for FirstScore {
    #[inline(always)]
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
        let (bar, mut first) = (candidates.bar(), None);
        candidates.each(|candidate| {
            if !bar.map_or(candidate.score > 0.0, |bar| candidate.score >= bar) {
                return ControlFlow::Continue(());
            }
            first = Some(candidate);
            ControlFlow::Break(())
        });
        first
    }

    #[inline]
    fn order(&self) -> Order {
        Order::AsDeclared
    }
}

/// A random one of the `N` highest scores above the bar and above 0, each as likely as its share
/// of their sum. A running option keeps its place while it is among them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weighted<const N: usize> {
    /// Leaves out the scores below this fraction of the highest.
    pub cutoff: f32,
}

impl<T, R: HasRng, const N: usize> Pick<T, R> for Weighted<N> {
    fn pick(&self, candidates: &mut impl Candidates<T, R>) -> Option<Candidate<T>> {
        const { assert!(N > 0, "`Weighted` needs at least one option to choose among") };
        let bar = candidates.bar().unwrap_or(0.0).max(0.0);
        let mut leaders = [const { None::<Candidate<T>> }; N];
        candidates.each(|new| {
            let beats = |score| new.score > score || (new.running && new.score == score);
            let place =
                leaders.iter().position(|old| old.as_ref().is_none_or(|old| beats(old.score)));
            if let Some(place) = place.filter(|_| new.score > 0.0 && beats(bar)) {
                leaders[place..].rotate_right(1);
                leaders[place] = Some(new);
            }
            ControlFlow::Continue(())
        });
        let weight = |leader: &Candidate<T>| leader.score.min(f32::MAX);
        let least = weight(leaders[0].as_ref()?) * self.cutoff.min(1.0);
        let finalists = leaders.iter().flatten().take_while(|leader| leader.score >= least);
        let running = finalists.clone().position(|finalist| finalist.running);
        let place = running.or_else(|| candidates.rng().next_weighted(finalists.map(weight)))?;
        leaders[place].take()
    }
}
