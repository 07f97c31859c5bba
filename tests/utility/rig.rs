//! A context that logs what its actions do.

use std::time::Duration;

use gumption::prelude::*;
use gumption::utility::{HasScript, Script};
use gumption::{Rng, TraceEvent, Tracer};
use serde::{Deserialize, Serialize};

use crate::{Cat, Want};

#[derive(Context)]
pub(crate) struct Rig<'a, S: WorldState = Cat> {
    #[context(state)]
    pub(crate) state: S,
    #[context(clock)]
    pub(crate) now: Duration,
    #[context(rng)]
    rng: Rng,
    #[context(tracer)]
    pub(crate) trace: Option<Lines>,
    pub(crate) script: Option<&'a Script<S, Want>>,
    /// The actions that end when ticked. All others run.
    pub(crate) ends: Vec<(&'static str, Status)>,
    log: Vec<String>,
}

impl<S: WorldState> Rig<'_, S> {
    pub(crate) fn new(state: S) -> Self {
        let (now, rng) = (Duration::ZERO, Rng::new(1));
        Self { state, now, rng, trace: None, script: None, ends: Vec::new(), log: Vec::new() }
    }

    /// Ticks once and lets a second pass. Gives each first tick (`+`), later tick and halt (`-`), then any end.
    pub(crate) fn tick(&mut self, mind: &mut impl Behavior<Self>) -> String {
        let outcome = mind.tick(self).outcome();
        self.log.extend(outcome.map(|outcome| format!("={outcome:?}")));
        self.now += Duration::from_secs(1);
        std::mem::take(&mut self.log).join(" ")
    }

    pub(crate) fn ticks<const N: usize>(&mut self, mind: &mut impl Behavior<Self>) -> [String; N] {
        std::array::from_fn(|_| self.tick(mind))
    }

    pub(crate) fn halt(&mut self, mind: &mut impl Behavior<Self>) -> String {
        mind.halt(self);
        std::mem::take(&mut self.log).join(" ")
    }
}

impl<S: WorldState> HasScript<Want> for Rig<'_, S> {
    fn script(&self) -> &Script<S, Want> {
        self.script.unwrap()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Logged {
    name: String,
    has_started: bool,
}

impl<A: Reasoner> From<A> for Logged {
    fn from(action: A) -> Self {
        Self { name: format!("{action:?}"), has_started: false }
    }
}

impl<'a, S: WorldState> Behavior<Rig<'a, S>> for Logged {
    fn tick(&mut self, rig: &mut Rig<'a, S>) -> Status {
        let sign = if std::mem::replace(&mut self.has_started, true) { "" } else { "+" };
        rig.log.push(format!("{sign}{}", self.name));
        rig.ends.iter().find(|(name, _)| *name == self.name).map_or(Status::Running, |end| end.1)
    }

    fn halt(&mut self, rig: &mut Rig<'a, S>) {
        rig.log.push(format!("-{}", self.name));
    }
}

#[derive(Default)]
pub(crate) struct Lines(pub(crate) Vec<String>);

impl Tracer for Lines {
    fn record(&mut self, event: TraceEvent<'_>) {
        self.0.push(match event {
            TraceEvent::Enter { index, label } => format!("{index}:{label}"),
            TraceEvent::Scored { option, score, .. } => format!("{option}={score}"),
            TraceEvent::Interrupting(reason) => format!("({reason})"),
            other => format!("{other:?}"),
        });
    }
}
