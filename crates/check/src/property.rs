//! What every kind of check has in common.

use std::fmt;
use std::panic::Location;

use proptest::test_runner::{Config, RngSeed};

use crate::rules::{Rule, Rules};
use crate::search::{Subject, search};
use crate::states::Source;
use crate::{Coverage, Failure, States};

const DEFAULT_CASES: u32 = 1_000;
/// proptest's own limit is four times the cases, which a check of few cases would soon reach.
const MAX_SHRINK_ITERS: u32 = 100_000;

/// Something that must be true in every state, built up from a `check_` function.
///
/// `K` is what it is about: [`Plans`](crate::Plans), [`Steps`](crate::Steps),
/// [`Choices`](crate::Choices) or [`Runs`](crate::Runs).
#[must_use = "nothing is checked until `assert` or `run` is called"]
pub struct Property<K: Subject> {
    pub(crate) subject: K,
    pub(crate) states: Source<K::State>,
    pub(crate) rules: Rules<K::State>,
    pub(crate) config: Config,
    pub(crate) all_used: bool,
}

/// A subject that changes its state, step by step or tick by tick.
pub trait Acts: Subject {}

impl<K: Subject> Property<K> {
    pub(crate) fn new(states: impl States<K::State>, subject: K) -> Self {
        let config = Config {
            cases: DEFAULT_CASES,
            max_shrink_iters: MAX_SHRINK_ITERS,
            ..Config::default()
        };
        Self { subject, states: states.into_source(), rules: Rules::new(), config, all_used: false }
    }

    /// Starts only from states of which this is true.
    pub fn assume(mut self, holds: impl Fn(&K::State) -> bool + 'static) -> Self {
        let name = format!("assumption {}", self.rules.assumptions.len() + 1);
        self.rules.assumptions.push(Rule { name, holds: Box::new(holds) });
        self
    }

    /// Requires some case to use each operator, method, node and option.
    ///
    /// While one is unused, up to ten times as many random cases are tried.
    pub fn all_used(self) -> Self {
        Self { all_used: true, ..self }
    }

    /// Sets how many random cases to try: by default 1,000. `PROPTEST_CASES` overrides it.
    pub fn cases(self, cases: u32) -> Self {
        self.configure(|config| config.cases = cases)
    }

    /// Tries the same cases on every run. `PROPTEST_RNG_SEED` overrides it.
    pub fn seed(self, seed: u64) -> Self {
        self.configure(|config| config.rng_seed = RngSeed::Fixed(seed))
    }

    /// Changes any of proptest's other settings.
    pub fn configure(mut self, change: impl FnOnce(&mut Config)) -> Self {
        change(&mut self.config);
        self
    }

    /// Checks it in a test. Cases in the calling file's proptest regression file are tried first,
    /// and a new failing case is added there.
    ///
    /// # Panics
    ///
    /// With a report, if it does not hold.
    #[track_caller]
    pub fn assert(mut self) -> Coverage {
        self.config.source_file.get_or_insert(Location::caller().file());
        match self.run() {
            Ok(coverage) => coverage,
            Err(failure) => panic!("{failure}\n"),
        }
    }

    /// Checks it and returns the result. It uses no regression file, unless it is
    /// [configured](Self::configure) with a `source_file`.
    ///
    /// # Errors
    ///
    /// The smallest failing case that it found.
    pub fn run(self) -> Result<Coverage, Failure<K::State>> {
        search(self)
    }
}

impl<K: Acts> Property<K> {
    /// Requires this after every step or tick. A state that breaks it from the start is skipped.
    pub fn invariant(mut self, name: &str, holds: impl Fn(&K::State) -> bool + 'static) -> Self {
        self.rules.invariants.push(Rule { name: name.into(), holds: Box::new(holds) });
        self
    }

    /// Requires this at the end of a plan, or whenever a behaviour succeeds.
    pub fn ends_with(mut self, name: &str, holds: impl Fn(&K::State) -> bool + 'static) -> Self {
        self.rules.goals.push(Rule { name: name.into(), holds: Box::new(holds) });
        self
    }
}

impl<K: Subject> fmt::Debug for Property<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Property").field("config", &self.config).finish_non_exhaustive()
    }
}
