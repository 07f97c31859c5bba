//! The context that a behaviour is checked in.

use std::any::Any;
use std::time::Duration;

use gumption_core::{
    Behavior, Context, Desk, HasClock, HasDesk, HasRng, HasState, HasStateMut, Lends, Outline, Rng,
    Status, Tracer, WorldState,
};
use gumption_htn::{Planner, Task};

use super::Probe;

/// The simulated game: a state `S`, and a desk whose actions `A` the checker carries out.
///
/// It is a context with all that a behaviour may ask for, and lends a planner for any task type.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sim<S, A = ()> {
    /// What the agent knows.
    pub state: S,
    /// Game time, which moves on by a [frame](crate::Property::frame) each tick.
    pub now: Duration,
    /// Random numbers, seeded by the case.
    pub rng: Rng,
    /// Where actions are handed off, to succeed, fail or be delayed.
    pub desk: Desk<A>,
    /// How the checker sees inside the behaviour.
    pub tracer: Probe,
    planners: Vec<Box<dyn Any>>,
}

impl<S, A> Sim<S, A> {
    pub(super) fn new(state: S, seed: u64, tracer: Probe) -> Self {
        let (now, desk, planners) = Default::default();
        Self { state, now, rng: Rng::new(seed), desk, tracer, planners }
    }
}

impl<S, A> Context for Sim<S, A> {
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        Some(&mut self.tracer)
    }
}

impl<S: WorldState, A> HasState for Sim<S, A> {
    type State = S;

    fn state(&self) -> &S {
        &self.state
    }
}

impl<S: WorldState, A> HasStateMut for Sim<S, A> {
    fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }
}

impl<S, A> HasClock for Sim<S, A> {
    fn now(&self) -> Duration {
        self.now
    }
}

impl<S, A> HasRng for Sim<S, A> {
    fn next_u64(&mut self) -> u64 {
        self.rng.next_u64()
    }
}

impl<S, A> HasDesk for Sim<S, A> {
    type Action = A;

    fn desk(&mut self) -> &mut Desk<A> {
        &mut self.desk
    }
}

impl<S, A, T: Task> Lends<Planner<T>> for Sim<S, A> {
    fn lend(&mut self) -> &mut Planner<T> {
        if !self.planners.iter().any(|planner| planner.is::<Planner<T>>()) {
            self.planners.push(Box::new(Planner::<T>::new()));
        }
        self.planners.iter_mut().find_map(|it| it.downcast_mut()).expect("it was just added")
    }
}

/// What the checker wants of a behaviour.
#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Tick,
    Halt,
}

/// A tick or a halt that waits for its context. See [`check_behavior_in`](crate::check_behavior_in).
#[derive(Debug)]
#[must_use = "give it a context with `on`"]
pub struct Call<'a, B> {
    pub(super) behavior: &'a mut B,
    pub(super) request: Request,
    pub(super) status: &'a mut Option<Status>,
    /// Where to put its outline, if that is wanted and the context is traced.
    pub(super) outline: Option<&'a mut Option<Outline>>,
}

impl<B> Call<'_, B> {
    /// Makes the call in `cx`.
    pub fn on<C: Context>(self, cx: &mut C)
    where
        B: Behavior<C>,
    {
        if let Some(outline) = self.outline.filter(|_| cx.tracer().is_some()) {
            *outline = Some(self.behavior.outline());
        }
        let call = cx.enter_child(0, self.behavior.trace_label());
        *self.status = Some(match self.request {
            Request::Tick => call.tick(self.behavior),
            Request::Halt => {
                call.halt(self.behavior);
                Status::Failure
            }
        });
    }
}
