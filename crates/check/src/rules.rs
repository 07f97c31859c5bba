//! What must be true of states.

use crate::failure::{Fault, Finding};
use crate::panics::blame;

/// A test, and what reports call it.
pub(crate) struct Rule<F: ?Sized> {
    pub(crate) name: String,
    pub(crate) holds: Box<F>,
}

type StateRule<S> = Rule<dyn Fn(&S) -> bool>;

/// The rules of one property.
pub(crate) struct Rules<S> {
    pub(crate) assumptions: Vec<StateRule<S>>,
    pub(crate) invariants: Vec<StateRule<S>>,
    pub(crate) goals: Vec<StateRule<S>>,
}

impl<S> Rules<S> {
    pub(crate) const fn new() -> Self {
        Self { assumptions: Vec::new(), invariants: Vec::new(), goals: Vec::new() }
    }

    /// What rules `state` out as a start, if anything does.
    pub(crate) fn objection(&self, state: &S) -> Option<&str> {
        first_broken(self.assumptions.iter().chain(&self.invariants), |holds| holds(state))
    }

    pub(crate) fn check_invariants(&self, state: &S) -> Result<(), Finding> {
        require(&self.invariants, state, Fault::InvariantBroken)
    }

    pub(crate) fn check_goals(&self, state: &S) -> Result<(), Finding> {
        require(&self.goals, state, Fault::GoalMissed)
    }
}

fn require<S>(rules: &[StateRule<S>], state: &S, fault: Fault) -> Result<(), Finding> {
    first_broken(rules, |holds| holds(state)).map_or(Ok(()), |name| Err(Finding::new(fault, name)))
}

/// The name of the first rule whose test `apply` finds false.
pub(crate) fn first_broken<'a, F: ?Sized + 'a>(
    rules: impl IntoIterator<Item = &'a Rule<F>>,
    apply: impl Fn(&F) -> bool,
) -> Option<&'a str> {
    let is_broken = |Rule { name, holds }: &&Rule<F>| {
        !blame(format_args!("the test of \"{name}\""), || apply(holds))
    };
    rules.into_iter().find(is_broken).map(|rule| rule.name.as_str())
}
