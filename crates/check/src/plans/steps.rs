//! A plan from elsewhere.

use std::fmt::Debug;

use gumption_htn::Operator;

use super::walk::{numbered, tell_plan, walk};
use super::{Bounded, Bounds, DomainParts};
use crate::failure::Finding;
use crate::property::Acts;
use crate::search::{Case, Subject};
use crate::{Coverage, Property, States};

/// Checks a plan from elsewhere, such as a walkthrough or another planner: in each state, every
/// step that `steps` gives must be able to start.
pub fn check_steps<O: Operator<State: Debug>, L: IntoIterator<Item = O>>(
    states: impl States<O::State>,
    steps: impl Fn(&O::State) -> L + 'static,
) -> Property<Steps<O>> {
    let steps = Box::new(move |state: &O::State| steps(state).into_iter().collect());
    Property::new(states, Steps { steps, bounds: Bounds::default(), parts: DomainParts::default() })
}

/// What [`check_steps`] is about.
#[expect(missing_debug_implementations, reason = "it is only ever a type parameter")]
pub struct Steps<O: Operator> {
    steps: StepsFor<O::State, O>,
    bounds: Bounds,
    parts: DomainParts,
}

type StepsFor<S, O> = Box<dyn Fn(&S) -> Vec<O>>;

impl<O: Operator<State: Debug>> Subject for Steps<O> {
    type State = O::State;
    type Luck = ();

    fn prepare(&mut self, coverage: &mut Coverage) {
        self.parts.list_operators(O::ALL, "", coverage);
    }

    fn judge(&mut self, case: Case<'_, Self>) -> Result<(), Finding> {
        let steps = (self.steps)(case.state);
        steps.iter().for_each(|step| self.parts.mark_step(step.info(), case.coverage));
        walk(&steps, case.state, case.rules, &self.bounds).map_err(|mut finding| {
            if case.is_reported {
                tell_plan(&mut finding, "plan", case.state, numbered(&steps));
            }
            finding
        })
    }
}

impl<O: Operator<State: Debug>> Acts for Steps<O> {}

impl<O: Operator<State: Debug>> Bounded for Steps<O> {
    fn bounds(&mut self) -> &mut Bounds {
        &mut self.bounds
    }
}
