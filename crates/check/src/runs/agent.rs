//! The behaviour under test, whatever its type and its context.

use std::fmt::Debug;

use gumption_core::{Behavior, Status, WorldState};

use super::parts::OutlineParts;
use super::sim::Request;
use super::{Call, Probe, Runs, Sim};
use crate::{Coverage, Property, States};

pub(super) trait Agent<S, A> {
    /// Lists the parts that are known without a context.
    fn prepare(&mut self, _coverage: &mut Coverage) {}

    /// Becomes new, for another case.
    fn begin(&mut self);

    /// Ticks or halts it. It gives no status if no context was found for it.
    fn call(
        &mut self,
        request: Request,
        sim: &mut Sim<S, A>,
        coverage: &mut Coverage,
    ) -> Option<Status>;

    /// Marks the parts that a whole case has called.
    fn mark(&self, _probe: &Probe, _coverage: &mut Coverage) {}
}

/// Runs the tree, decider or other behaviour that `make` gives, from each state, in a [`Sim`].
///
/// The world fails and delays the actions that are handed off, halts the behaviour, and makes any
/// [changes](Property::change) that it is given. Nothing may panic, and every start must get one end.
pub fn check_behavior<S, A, B>(
    states: impl States<S>,
    make: impl Fn() -> B + 'static,
) -> Property<Runs<S, A>>
where
    S: WorldState + Debug,
    A: Clone + Debug + 'static,
    B: Behavior<Sim<S, A>> + 'static,
{
    check_behavior_in(states, make, |sim, call| call.on(sim))
}

/// [`check_behavior`] in the game's own context, which `frame` builds from the [`Sim`] for each call.
///
/// ```
/// # use gumption::{Desk, hand_off, prelude::*};
/// # use gumption_check::{Probe, prelude::*};
/// #[derive(Context)]
/// struct Npc<'a> {
///     #[context(state)] ammo: &'a mut u8,
///     #[context(desk)] desk: &'a mut Desk<&'static str>,
///     #[context(tracer)] tracer: &'a mut Probe,
/// }
///
/// check_behavior_in(0..=6u8, || hand_off("wave"), |sim, call| {
///     call.on(&mut Npc { ammo: &mut sim.state, desk: &mut sim.desk, tracer: &mut sim.tracer });
/// })
/// .finishes_within(2)
/// .assert();
/// ```
pub fn check_behavior_in<S, A, B: 'static>(
    states: impl States<S>,
    make: impl Fn() -> B + 'static,
    frame: impl Fn(&mut Sim<S, A>, Call<'_, B>) + 'static,
) -> Property<Runs<S, A>>
where
    S: WorldState + Debug,
    A: Clone + Debug + 'static,
{
    Property::new(states, Runs::new(Framed { behavior: make(), make, frame, parts: None }))
}

struct Framed<B, M, F> {
    behavior: B,
    make: M,
    frame: F,
    /// An outline depends on the context's type, so it waits for the first call.
    parts: Option<OutlineParts>,
}

impl<S, A, B, M: Fn() -> B, F: Fn(&mut Sim<S, A>, Call<'_, B>)> Agent<S, A> for Framed<B, M, F> {
    fn begin(&mut self) {
        self.behavior = (self.make)();
    }

    fn call(
        &mut self,
        request: Request,
        sim: &mut Sim<S, A>,
        coverage: &mut Coverage,
    ) -> Option<Status> {
        let (mut status, mut found) = (None, None);
        let outline = self.parts.is_none().then_some(&mut found);
        (self.frame)(
            sim,
            Call { behavior: &mut self.behavior, request, status: &mut status, outline },
        );
        if let Some(outline) = found {
            self.parts = Some(OutlineParts::of(&outline, coverage));
        }
        status
    }

    fn mark(&self, probe: &Probe, coverage: &mut Coverage) {
        self.parts.iter().for_each(|parts| parts.mark(probe, coverage));
    }
}
