//! Checks of behaviours as they run in a world that gets in their way.

mod agent;
mod parts;
mod probe;
mod run;
mod runner;
mod script;
mod sim;
mod timeline;

use std::fmt::Debug;
use std::rc::Rc;
use std::time::Duration;

use agent::Agent;
pub use agent::{check_behavior, check_behavior_in};
use gumption_core::{Outcome, WorldState};
pub use probe::Probe;
use proptest::strategy::{BoxedStrategy, Just, Strategy};
pub use runner::{carry_out, check_runner};
pub use script::Disturbance;
use script::{Happening, Hazards, Script};
pub use sim::{Call, Sim};

use crate::failure::Finding;
use crate::property::Acts;
use crate::search::{Case, Subject};
use crate::{Coverage, Property};

/// What [`check_behavior`] and [`check_runner`] are about: runs from a state `S`, in which actions
/// `A` are handed off.
#[expect(missing_debug_implementations, reason = "it is only ever a type parameter")]
pub struct Runs<S, A> {
    agent: Box<dyn Agent<S, A>>,
    world: World<S, A>,
}

/// How the simulated game behaves, and what it requires.
struct World<S, A> {
    ticks: usize,
    frame: Duration,
    hazards: Hazards<S>,
    lasts: Box<dyn Fn(&A) -> usize>,
    effects: Effects<S, A>,
    each_tick: Option<EachTick<S, A>>,
    finishes_within: Option<usize>,
    succeeds_within: Option<usize>,
    max_switches: Option<(usize, usize)>,
}

type Effects<S, A> = Box<dyn Fn(&A, &mut S) -> Outcome>;
type EachTick<S, A> = Box<dyn Fn(&mut S, &[A])>;

impl<S, A> Runs<S, A> {
    fn new(agent: impl Agent<S, A> + 'static) -> Self {
        let world = World {
            ticks: 50,
            frame: Duration::from_millis(100),
            hazards: Hazards {
                most: 12,
                failures: true,
                halts: true,
                max_delay: 20,
                changes: vec![],
            },
            lasts: Box::new(|_| 1),
            effects: Box::new(|_, _| Outcome::Success),
            each_tick: None,
            finishes_within: None,
            succeeds_within: None,
            max_switches: None,
        };
        Self { agent: Box::new(agent), world }
    }
}

impl<S: WorldState + Debug, A: Clone + Debug + 'static> Property<Runs<S, A>> {
    /// Requires each run to end within this many ticks of its start or of the last disturbance.
    pub fn finishes_within(mut self, ticks: usize) -> Self {
        self.subject.world.finishes_within = Some(ticks);
        self
    }

    /// Requires a first success within this many ticks of the start or of the last disturbance. The
    /// behaviour may fail and start again on the way.
    pub fn succeeds_within(mut self, ticks: usize) -> Self {
        self.subject.world.succeeds_within = Some(ticks);
        self
    }

    /// Requires at most `count` switches in any `ticks` ticks in a row. A switch is a tick in which
    /// the behaviour halts something that was running.
    pub fn max_switches(mut self, count: usize, ticks: usize) -> Self {
        self.subject.world.max_switches = Some((count, ticks));
        self
    }

    /// Lets the world make this change before any tick but the first.
    pub fn change(self, name: &str, change: impl Fn(&mut S) + 'static) -> Self {
        let what = Disturbance::Change(name.into());
        self.hazard(Just(Happening { what, change: Some(Rc::new(change)) }))
    }

    /// [`change`](Self::change) with a generated value, which shrinks too.
    pub fn change_with<V: Clone + Debug + 'static>(
        self,
        name: &str,
        values: impl Strategy<Value = V> + 'static,
        change: impl Fn(&mut S, V) + 'static,
    ) -> Self {
        let (name, change) = (name.to_owned(), Rc::new(change));
        self.hazard(values.prop_map(move |value| {
            let (what, change) =
                (Disturbance::Change(format!("{name}: {value:?}")), change.clone());
            Happening { what, change: Some(Rc::new(move |state| change(state, value.clone()))) }
        }))
    }

    fn hazard(mut self, changes: impl Strategy<Value = Happening<S>> + 'static) -> Self {
        self.subject.world.hazards.changes.push(changes.boxed());
        self
    }

    /// Says what an action writes to the state when it is done. It may return a `bool` or a
    /// `Result`, to fail. By default it writes nothing, except under [`check_runner`].
    pub fn effects<R: Into<Outcome>>(
        mut self,
        effects: impl Fn(&A, &mut S) -> R + 'static,
    ) -> Self {
        self.subject.world.effects = Box::new(move |action, state| effects(action, state).into());
        self
    }

    /// Says how many ticks an action takes if nothing delays it: by default 1.
    pub fn lasts(mut self, ticks: impl Fn(&A) -> usize + 'static) -> Self {
        self.subject.world.lasts = Box::new(ticks);
        self
    }

    /// Says how the state moves on between ticks, given the actions under way.
    pub fn each_tick(mut self, change: impl Fn(&mut S, &[A]) + 'static) -> Self {
        self.subject.world.each_tick = Some(Box::new(change));
        self
    }

    /// Sets how many ticks a case has: by default 50. It goes on while a required end is awaited.
    pub fn ticks(mut self, ticks: usize) -> Self {
        self.subject.world.ticks = ticks.max(1);
        self
    }

    /// Sets the game time between ticks: by default 100 ms.
    pub fn frame(mut self, time: Duration) -> Self {
        self.subject.world.frame = time;
        self
    }

    /// Sets how many disturbances a case may have: by default 12.
    pub fn max_disturbances(mut self, count: usize) -> Self {
        self.subject.world.hazards.most = count;
        self
    }

    /// Sets how many ticks one delay may add to an action: by default 20.
    pub fn max_delay(mut self, ticks: usize) -> Self {
        self.subject.world.hazards.max_delay = ticks;
        self
    }

    /// Keeps the world from making actions fail.
    pub fn without_failures(mut self) -> Self {
        self.subject.world.hazards.failures = false;
        self
    }

    /// Keeps the world from halting the behaviour before the case is over.
    pub fn without_halts(mut self) -> Self {
        self.subject.world.hazards.halts = false;
        self
    }
}

impl<S: WorldState + Debug, A: Clone + Debug + 'static> Subject for Runs<S, A> {
    type State = S;
    type Luck = Script<S>;

    fn prepare(&mut self, coverage: &mut Coverage) {
        self.agent.prepare(coverage);
    }

    fn judge(&mut self, case: Case<'_, Self>) -> Result<(), Finding> {
        run::play(self, case)
    }

    fn luck(&self) -> Option<BoxedStrategy<Script<S>>> {
        Some(self.world.hazards.scripts(self.world.ticks))
    }

    fn simpler(script: &Script<S>) -> Vec<Script<S>> {
        script.simpler()
    }

    fn disturbances(script: &Script<S>) -> Vec<(usize, Disturbance)> {
        script.events.iter().map(|event| (event.tick, event.happening.what.clone())).collect()
    }
}

impl<S: WorldState + Debug, A: Clone + Debug + 'static> Acts for Runs<S, A> {}
