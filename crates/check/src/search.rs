//! Looks for a failing case, shrinks it, and reports it.

use std::cell::RefCell;
use std::fmt::Debug;

use proptest::sample::select;
use proptest::strategy::{BoxedStrategy, Just, Strategy};
use proptest::test_runner::{Config, TestCaseError, TestError, TestRunner, contextualize_config};

use crate::failure::{Fault, Finding};
use crate::panics::catch;
use crate::rules::Rules;
use crate::states::Source;
use crate::{Coverage, Disturbance, Failure, Property};

/// How many times over the cases are tried while a part that must be used is not.
const MAX_ROUNDS: usize = 10;
/// How many states may be skipped for each that is checked.
const MAX_SKIPS_PER_CASE: u32 = 100;

/// What a property is about.
pub trait Subject {
    /// What a case starts from.
    type State: Clone + Debug + 'static;
    /// The rest of a case: whatever is left to chance once it has started.
    type Luck: Clone + Debug + Default + 'static;

    /// Lists the parts that cases may use.
    fn prepare(&mut self, coverage: &mut Coverage);

    /// Tries one case.
    fn judge(&mut self, case: Case<'_, Self>) -> Result<(), Finding>;

    /// Generates the luck, if it matters.
    fn luck(&self) -> Option<BoxedStrategy<Self::Luck>> {
        None
    }

    /// Values that are each a little simpler than `luck`.
    fn simpler(_luck: &Self::Luck) -> Vec<Self::Luck> {
        Vec::new()
    }

    /// What `luck` does to a running behaviour.
    fn disturbances(_luck: &Self::Luck) -> Vec<(usize, Disturbance)> {
        Vec::new()
    }
}

/// One case, and what to hold it to.
#[expect(missing_debug_implementations, reason = "it is not exported")]
pub struct Case<'a, K: Subject + ?Sized> {
    pub(crate) state: &'a K::State,
    pub(crate) luck: &'a K::Luck,
    pub(crate) rules: &'a Rules<K::State>,
    pub(crate) coverage: &'a mut Coverage,
    /// Whether a finding will be shown, and so needs its story.
    pub(crate) is_reported: bool,
}

struct Search<K: Subject> {
    subject: K,
    rules: Rules<K::State>,
    coverage: Coverage,
    /// The rule that last ruled a state out.
    objection: Option<String>,
}

pub(crate) fn search<K: Subject>(property: Property<K>) -> Result<Coverage, Failure<K::State>> {
    let Property { subject, states, rules, mut config, all_used } = property;
    if config.source_file.is_none() {
        config.failure_persistence = None;
    }
    let mut config = contextualize_config(config);
    config.max_global_rejects =
        config.max_global_rejects.max(config.cases.saturating_mul(MAX_SKIPS_PER_CASE));
    let in_general = |finding| Failure::new(finding, None);

    let mut search = Search { subject, rules, coverage: Coverage::default(), objection: None };
    search.coverage.is_required = all_used;
    catch(|| search.subject.prepare(&mut search.coverage)).map_err(in_general)?;
    match (states, search.subject.luck()) {
        (Source::Random(states), luck) => {
            let luck = luck.unwrap_or_else(|| Just(K::Luck::default()).boxed());
            search.sample((luck, states), config)?;
        }
        (Source::Listed(mut states), luck) => {
            search.try_each(&mut states)?;
            if let Some(luck) = luck.filter(|_| !states.is_empty()) {
                search.sample((luck, select(states).boxed()), config)?;
            }
        }
    }
    if search.coverage.cases() == 0 {
        return Err(search.too_few_cases("there is no case to try"));
    }
    if all_used {
        search.coverage.check_all_used().map_err(in_general)?;
    }
    Ok(search.coverage)
}

impl<K: Subject> Search<K> {
    /// Tries a case, and says whether it counted.
    fn judge(
        &mut self,
        state: &K::State,
        luck: &K::Luck,
        is_reported: bool,
    ) -> Result<bool, Finding> {
        let Self { subject, rules, coverage, objection } = self;
        let trial = || {
            if let Some(rule) = rules.objection(state) {
                rule.clone_into(objection.get_or_insert_default());
                coverage.skip_case();
                return Ok(false);
            }
            coverage.begin_case();
            subject.judge(Case { state, luck, rules, coverage, is_reported }).map(|()| true)
        };
        catch(trial).flatten()
    }

    /// Tries each state with the plainest luck, and keeps those that count.
    fn try_each(&mut self, states: &mut Vec<K::State>) -> Result<(), Failure<K::State>> {
        for state in std::mem::take(states) {
            match self.judge(&state, &K::Luck::default(), false) {
                Ok(true) => states.push(state),
                Ok(false) => {}
                Err(_) => return Err(self.report(state, K::Luck::default())),
            }
        }
        Ok(())
    }

    /// proptest shrinks a pair from the left, so needless events go before the state is shrunk.
    fn sample(
        &mut self,
        cases: (BoxedStrategy<K::Luck>, BoxedStrategy<K::State>),
        config: Config,
    ) -> Result<(), Failure<K::State>> {
        let mut rng = TestRunner::new(config.clone()).new_rng();
        for _ in 0..MAX_ROUNDS {
            let mut runner = TestRunner::new_with_rng(config.clone(), rng);
            let search = RefCell::new(&mut *self);
            let result = runner.run(&cases, |(luck, state)| {
                match search.borrow_mut().judge(&state, &luck, false) {
                    Ok(true) => Ok(()),
                    Ok(false) => Err(TestCaseError::reject("skipped")),
                    Err(finding) => Err(TestCaseError::fail(finding.detail)),
                }
            });
            match result {
                Err(TestError::Fail(_, (luck, state))) => return Err(self.report(state, luck)),
                Err(TestError::Abort(why)) => return Err(self.too_few_cases(why.message())),
                Ok(()) if self.coverage.is_lacking() => rng = runner.new_rng(),
                Ok(()) => break,
            }
        }
        Ok(())
    }

    fn report(&mut self, state: K::State, mut luck: K::Luck) -> Failure<K::State> {
        // proptest makes a single pass, and moves one event at a time.
        while let Some(simpler) =
            K::simpler(&luck).into_iter().find(|luck| self.judge(&state, luck, false).is_err())
        {
            luck = simpler;
        }
        let finding = self.judge(&state, &luck, true).err().unwrap_or_else(|| {
            let why = "this case failed, and then passed; keep randomness and time in the context";
            Finding::new(Fault::Unrepeatable, why)
        });
        let mut failure = Failure::new(finding, Some(state));
        failure.disturbances = K::disturbances(&luck);
        failure
    }

    fn too_few_cases(&self, otherwise: &str) -> Failure<K::State> {
        let (cases, skipped) = (self.coverage.cases(), self.coverage.skipped());
        let why = self.objection.as_ref().map_or_else(
            || otherwise.to_owned(),
            |rule| {
                format!(
                    "only {cases} of {} states can be started from; the last one skipped breaks \
                     \"{rule}\"",
                    cases + skipped
                )
            },
        );
        Failure::new(Finding::new(Fault::CannotCheck, why), None)
    }
}
