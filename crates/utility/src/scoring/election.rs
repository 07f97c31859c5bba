//! One decision: the default sets the bar, then each priority is put to the rule in turn.

use core::ops::ControlFlow;

use super::consideration::Consideration;
use super::pick::{Candidate, Candidates, Order, Pick};

/// Where a [`Reasoner`](crate::Reasoner) enters its options, each by `score` and then `offer`.
pub trait Ballot<T, R> {
    /// Scores an option that has `count` appraisals, which `appraise` scores by their places.
    fn score(
        &mut self,
        consideration: &impl Consideration,
        count: usize,
        appraise: impl FnMut(usize, &mut R) -> f32,
    ) -> f32;

    /// [`score`](Self::score) for a script. An appraisal that `is_pure` runs none of the game's
    /// code, so an explanation may score it where a decision would not.
    #[doc(hidden)]
    #[inline(always)]
    fn score_script(
        &mut self,
        consideration: &impl Consideration,
        is_pure: &[bool],
        appraise: impl FnMut(usize, &mut R) -> f32,
    ) -> f32 {
        self.score(consideration, is_pure.len(), appraise)
    }

    /// Enters the option just scored. It breaks when no more options are wanted.
    fn offer(&mut self, option: usize, choice: T, score: f32) -> ControlFlow<()>;
}

/// The options of a reasoner or of a loaded script, in one state.
pub(crate) trait Slate<R> {
    type Choice;
    /// See [`Candidates::are_many`].
    const ARE_MANY: bool = false;

    /// Highest first.
    fn priorities(&self) -> &[i32];
    fn offer_default(&self, ballot: &mut impl Ballot<Self::Choice, R>) -> ControlFlow<()>;
    fn offer(&self, priority: i32, ballot: &mut impl Ballot<Self::Choice, R>) -> ControlFlow<()>;
}

/// What a decider makes of an option.
#[derive(Clone, Copy, Debug)]
pub enum Standing {
    /// It is judged on its score.
    Fresh,
    /// It is the one running.
    Running {
        /// How much better that makes it.
        bonus: f32,
    },
    /// It may not be chosen now.
    Barred,
}

/// The [`Standing`] of every option outside a decider.
#[inline(always)]
pub(crate) fn impartial<T>(_: usize, _: &T, _: f32) -> Standing {
    Standing::Fresh
}

#[inline(always)]
pub(crate) fn elect<R, S: Slate<R>>(
    slate: &S,
    rule: &impl Pick<S::Choice, R>,
    mut rng: R,
    standing: impl FnMut(usize, &S::Choice, f32) -> Standing,
) -> Option<Candidate<S::Choice>> {
    let judge = Judge { rng: &mut rng, standing, order: rule.order(), is_last: true };
    let mut round = Round { slate, judge, priority: 0, bar: None };
    let mut default = None;
    let _ = slate.offer_default(&mut Count(
        &mut round.judge,
        |candidate: Candidate<_>, admitted: bool| {
            // A default that is barred still keeps out whatever is worse.
            if !candidate.score.is_nan() {
                round.bar = Some(candidate.score);
                default = admitted.then_some(candidate);
            }
            ControlFlow::Continue(())
        },
    ));
    let count = slate.priorities().len();
    // Over a range, the optimiser sees that a single priority needs no loop.
    for place in 0..count {
        (round.priority, round.judge.is_last) = (slate.priorities()[place], place + 1 == count);
        if let Some(winner) = rule.pick(&mut round) {
            return Some(winner);
        }
    }
    default
}

struct Judge<'a, R, F> {
    rng: &'a mut R,
    standing: F,
    order: Order,
    /// Above the last priority an option needs a score above 0, or the lower would never be tried.
    is_last: bool,
}

/// The options of one priority.
struct Round<'a, S, R, F> {
    slate: &'a S,
    judge: Judge<'a, R, F>,
    priority: i32,
    bar: Option<f32>,
}

impl<S, R, F> Candidates<S::Choice, R> for Round<'_, S, R, F>
where
    S: Slate<R>,
    F: FnMut(usize, &S::Choice, f32) -> Standing,
{
    #[inline(always)]
    fn bar(&self) -> Option<f32> {
        self.bar
    }

    #[inline(always)]
    fn each(&mut self, mut visit: impl FnMut(Candidate<S::Choice>) -> ControlFlow<()>) {
        self.each_or_nan(
            #[inline(always)]
            |new| if new.score.is_nan() { ControlFlow::Continue(()) } else { visit(new) },
        );
    }

    #[inline(always)]
    fn each_or_nan(&mut self, mut visit: impl FnMut(Candidate<S::Choice>) -> ControlFlow<()>) {
        let mut count = Count(
            &mut self.judge,
            #[inline(always)]
            |candidate, admitted| {
                if admitted { visit(candidate) } else { ControlFlow::Continue(()) }
            },
        );
        let _ = self.slate.offer(self.priority, &mut count);
    }

    #[inline(always)]
    fn are_many(&self) -> bool {
        S::ARE_MANY
    }

    #[inline(always)]
    fn rng(&mut self) -> &mut R {
        self.judge.rng
    }
}

/// A ballot that passes on each option, and whether it may be chosen.
struct Count<'a, 'r, R, F, V>(&'a mut Judge<'r, R, F>, V);

impl<T, R, F, V> Ballot<T, R> for Count<'_, '_, R, F, V>
where
    F: FnMut(usize, &T, f32) -> Standing,
    V: FnMut(Candidate<T>, bool) -> ControlFlow<()>,
{
    #[inline(always)]
    fn score(
        &mut self,
        consideration: &impl Consideration,
        count: usize,
        mut appraise: impl FnMut(usize, &mut R) -> f32,
    ) -> f32 {
        let rng = &mut *self.0.rng;
        consideration.score((0..count).map(
            #[inline(always)]
            move |child| appraise(child, rng),
        ))
    }

    #[inline(always)]
    fn offer(&mut self, option: usize, choice: T, score: f32) -> ControlFlow<()> {
        let Self(judge, visit) = self;
        let standing = (judge.standing)(option, &choice, score);
        let admitted = !matches!(standing, Standing::Barred) && (judge.is_last || score > 0.0);
        let (score, running) = match standing {
            Standing::Running { bonus } if judge.order == Order::LowestFirst => {
                (score - bonus, true)
            }
            // A score of 0 is how a consideration vetoes an option, and no bonus overrides that.
            Standing::Running { bonus } => (if score == 0.0 { score } else { score + bonus }, true),
            Standing::Fresh | Standing::Barred => (score, false),
        };
        visit(Candidate { option, choice, score, running }, admitted)
    }
}
