//! Checks of what a reasoner chooses.

use std::fmt::Debug;

use gumption_core::Rng;
use gumption_utility::__private::{Luck, winner};
use gumption_utility::{Explanation, Reasoner};
use proptest::prelude::{BoxedStrategy, Strategy, any};

use crate::failure::{Fault, Finding};
use crate::panics::catch;
use crate::rules::{Rule, first_broken};
use crate::search::{Case, Subject};
use crate::{Coverage, PartKind, Property, States};

/// Checks that the reasoner `R` chooses something in each state: `check_choices::<Want>(states)`.
pub fn check_choices<R>(states: impl States<R::State>) -> Property<Choices<R>>
where
    R: Reasoner<State: Clone + Debug, Rng: Luck<Rng>>,
{
    Property::new(states, Choices { rules: Vec::new() })
}

/// What [`check_choices`] is about.
#[expect(missing_debug_implementations, reason = "it is only ever a type parameter")]
pub struct Choices<R: Reasoner> {
    rules: Vec<Rule<Test<R::State, R::Choice>>>,
}

type Test<S, C> = dyn Fn(&S, &C) -> bool;

impl<R: Reasoner<State: Clone + Debug, Rng: Luck<Rng>>> Property<Choices<R>> {
    /// Requires this of each state and the choice that is made in it.
    pub fn rule(
        mut self,
        name: &str,
        holds: impl Fn(&R::State, &R::Choice) -> bool + 'static,
    ) -> Self {
        self.subject.rules.push(Rule { name: name.into(), holds: Box::new(holds) });
        self
    }
}

impl<R: Reasoner<State: Clone + Debug, Rng: Luck<Rng>>> Subject for Choices<R> {
    type State = R::State;
    type Luck = u64;

    fn prepare(&mut self, coverage: &mut Coverage) {
        for option in R::OPTIONS {
            let part = coverage.add(PartKind::Option, option.name.into());
            coverage.give_reason(part, f32::NEG_INFINITY, "it was never scored");
        }
    }

    fn judge(&mut self, case: Case<'_, Self>) -> Result<(), Finding> {
        let (state, rng) = (case.state, || Rng::new(*case.luck));
        // An explanation also scores the options that a choice never reaches, and those may panic.
        let explain = || catch(|| R::explain_with(state, &mut rng())).ok();
        let mut finding = match winner::<R, _>(state, &mut rng()) {
            None => Finding::new(Fault::NoChoice, "no option wins"),
            Some((option, choice)) => {
                let Some(name) = first_broken(&self.rules, |holds| holds(state, &choice)) else {
                    case.coverage.mark(option);
                    if case.coverage.is_lacking()
                        && let Some(scores) = explain()
                    {
                        give_reasons(&scores, case.coverage);
                    }
                    return Ok(());
                };
                let mut finding = Finding::new(Fault::WrongChoice, name);
                finding.tell("choice", format_args!("{choice:?}"));
                finding
            }
        };
        if let Some(scores) = case.is_reported.then(explain).flatten() {
            finding.tell("scores", scores);
        }
        Err(finding)
    }

    fn luck(&self) -> Option<BoxedStrategy<u64>> {
        // A reasoner that draws no random numbers has an empty generator.
        (size_of::<R::Rng>() > 0).then(|| any::<u64>().boxed())
    }
}

/// Keeps for each unused option the case in which it came closest.
fn give_reasons(scores: &Explanation, coverage: &mut Coverage) {
    let Some(winner) = scores.chosen() else { return };
    for loser in scores.default.iter().chain(&scores.options) {
        if coverage.wants_reason(loser.option) {
            let reason = format_args!(
                "at its closest it scored {:.2}, and {} won with {:.2}",
                loser.score, winner.name, winner.score
            );
            coverage.give_reason(
                loser.option,
                (-(loser.score - winner.score).abs()).max(f32::MIN),
                reason,
            );
        }
    }
}
