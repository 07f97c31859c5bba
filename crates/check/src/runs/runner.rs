//! A plan runner whose steps the simulated game carries out.

use std::fmt::Debug;

use gumption_core::{Behavior, HandOff, Status, hand_off};
use gumption_htn::{Operator, Planner, Runner, State, Task};

use super::agent::Agent;
use super::sim::Request;
use super::{Call, Runs, Sim};
use crate::plans::{Bare, DomainParts, Watched};
use crate::{Coverage, Property, States};

/// [`check_behavior`](crate::check_behavior) for a [`Runner`] with this goal. Its steps are handed
/// off and [carried out](carry_out), and its coverage is of methods and operators.
pub fn check_runner<T: Task<Operator: Operator<State: Debug>>>(
    states: impl States<State<T>>,
    goal: T,
) -> Property<Runs<State<T>, T::Operator>> {
    let runner = Runner::new(Watched::new(goal)).doing();
    Property::new(states, Runs::new(Planning { runner, parts: DomainParts::default() }))
        .effects(carry_out)
}

/// Does the game's part of a step: writes what it `expect`s, or fails if its `when` no longer holds.
///
/// Give it to [`effects`](Property::effects) for a behaviour that has a runner inside it.
pub fn carry_out<O: Operator>(step: &O, state: &mut O::State) -> bool {
    let is_possible = step.when(state);
    if is_possible {
        step.expect(state);
    }
    is_possible
}

struct Planning<T: Task> {
    runner: Runner<Watched<T, Bare>, Errand<T::Operator>>,
    parts: DomainParts,
}

/// Hands off a watched step as the step itself.
struct Errand<O>(HandOff<O>);

impl<O> From<Watched<O, Bare>> for Errand<O> {
    fn from(step: Watched<O, Bare>) -> Self {
        Self(hand_off(step.0))
    }
}

impl<S, O: Clone> Behavior<Sim<S, O>> for Errand<O> {
    fn tick(&mut self, sim: &mut Sim<S, O>) -> Status {
        self.0.tick(sim)
    }

    fn halt(&mut self, sim: &mut Sim<S, O>) {
        self.0.halt(sim);
    }
}

impl<T: Task> Agent<State<T>, T::Operator> for Planning<T> {
    fn prepare(&mut self, coverage: &mut Coverage) {
        self.parts = DomainParts::of::<T>(coverage);
    }

    fn begin(&mut self) {
        self.runner = Runner::new(self.runner.goal().clone()).doing();
    }

    fn call(
        &mut self,
        request: Request,
        sim: &mut Sim<State<T>, T::Operator>,
        coverage: &mut Coverage,
    ) -> Option<Status> {
        let mut status = None;
        Call { behavior: &mut self.runner, request, status: &mut status, outline: None }.on(sim);
        if let Some((plan, step)) = self.runner.plan().zip(self.runner.current_step()) {
            self.parts.mark_step(step.info(), coverage);
            if self.runner.remaining().len() == plan.steps().len() {
                self.parts.mark_methods(plan, coverage);
            }
        } else if status == Some(Status::Success) && !sim.tracer.has_inner_success() {
            // A plan with no steps is gone by the end of the tick that found it, so find it again.
            let goal = Watched::<T, Bare<false>>::new(self.runner.goal().0.clone());
            if let Ok(plan) = Planner::new().plan(&sim.state, goal) {
                self.parts.mark_methods(plan, coverage);
            }
        }
        status
    }
}
