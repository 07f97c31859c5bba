//! What the world does to a behaviour in one case.

use std::fmt;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::{BoxedStrategy, Just, Strategy, any, prop_oneof};
use proptest::strategy::Union;

/// Half of all events fall this early, so that they often come close together.
const EARLY_TICKS: usize = 8;
/// The first tick sees the state as it was generated.
const FIRST_TICK: usize = 2;
/// Shrinking tries to end a case sooner only up to this tick.
const LATEST_CUT: usize = 1 << 10;

/// Something that the world does to a running behaviour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disturbance {
    /// An action that is under way fails.
    Fail,
    /// An action that is under way takes this many ticks longer.
    Delay(usize),
    /// The game halts the behaviour, which then starts afresh.
    Halt,
    /// The state changes from outside. This is the change's name, with its value if it has one.
    Change(String),
}

/// What the world may do.
pub(super) struct Hazards<S> {
    pub(super) most: usize,
    pub(super) failures: bool,
    pub(super) halts: bool,
    pub(super) max_delay: usize,
    pub(super) changes: Vec<BoxedStrategy<Happening<S>>>,
}

/// A disturbance, with the code that makes it if it is a change.
#[derive(Clone)]
pub(super) struct Happening<S> {
    pub(super) what: Disturbance,
    pub(super) change: Option<Change<S>>,
}

pub(super) type Change<S> = Rc<dyn Fn(&mut S)>;

impl<S> fmt::Debug for Happening<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.what.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Event<S> {
    /// The tick that it comes just before.
    pub(super) tick: usize,
    /// Which action it strikes, if several are under way.
    pub(super) action: u8,
    pub(super) happening: Happening<S>,
}

/// A case's events in order, and the seed of the behaviour's own random numbers.
#[derive(Clone, Debug)]
pub struct Script<S> {
    pub(super) events: Vec<Event<S>>,
    pub(super) seed: u64,
    /// Where shrinking has cut the case short, which brings forward the halt at its end.
    pub(super) last_tick: usize,
}

impl<S> Default for Script<S> {
    fn default() -> Self {
        Self { events: Vec::new(), seed: 0, last_tick: usize::MAX }
    }
}

impl<S: Clone + fmt::Debug + 'static> Hazards<S> {
    /// Generates scripts for runs of this many ticks.
    pub(super) fn scripts(&self, ticks: usize) -> BoxedStrategy<Script<S>> {
        let plain = |what| Happening { what, change: None };
        let delay = move |ticks| plain(Disturbance::Delay(ticks));
        let kinds = [
            self.failures.then(|| (2, Just(plain(Disturbance::Fail)).boxed())),
            (self.max_delay > 0).then(|| (2, (1..=self.max_delay).prop_map(delay).boxed())),
            (!self.changes.is_empty()).then(|| (5, Union::new(self.changes.clone()).boxed())),
            self.halts.then(|| (1, Just(plain(Disturbance::Halt)).boxed())),
        ];
        let kinds: Vec<_> = kinds.into_iter().flatten().collect();
        let events = if kinds.is_empty() || ticks < FIRST_TICK {
            Just(Vec::new()).boxed()
        } else {
            let tick = prop_oneof![FIRST_TICK..=ticks.min(EARLY_TICKS), FIRST_TICK..=ticks];
            let event = (Union::new_weighted(kinds), tick, any::<u8>())
                .prop_map(|(happening, tick, action)| Event { tick, action, happening });
            vec(event, 0..=self.most).boxed()
        };
        let script =
            |(events, seed)| Script { seed, ..Script::default() }.edited(|all| *all = events);
        (events, any::<u64>()).prop_map(script).boxed()
    }
}

impl<S: Clone> Script<S> {
    /// A copy with its events edited, and put in order.
    fn edited(&self, edit: impl FnOnce(&mut Vec<Event<S>>)) -> Self {
        let mut script = self.clone();
        edit(&mut script.events);
        script.events.sort_by_key(|event| event.tick);
        script
    }

    /// Scripts with fewer events, earlier events, two delays as one, a shorter delay or an earlier end.
    pub(super) fn simpler(&self) -> Vec<Self> {
        let shifts = |event: &Event<S>| tick_counts(event.tick - FIRST_TICK).rev();
        let hasten = |events: &mut [Event<S>], by| events.iter_mut().for_each(|it| it.tick -= by);
        let mut simpler = Vec::new();
        for (place, event) in self.events.iter().enumerate() {
            // An event holds the run up, so without it the later ones are needed sooner.
            for by in self.events.get(place + 1).into_iter().flat_map(shifts).chain([0]) {
                simpler.push(self.edited(|events| {
                    events.remove(place);
                    hasten(&mut events[place..], by);
                }));
            }
            for by in shifts(event) {
                simpler.push(self.edited(|events| hasten(&mut events[place..], by)));
                simpler.push(self.edited(|events| events[place].tick -= by));
            }
            let Disturbance::Delay(ticks) = event.happening.what else { continue };
            let lasting = |ticks| Happening { what: Disturbance::Delay(ticks), change: None };
            if let Some(Disturbance::Delay(more)) =
                self.events.get(place + 1).map(|it| &it.happening.what)
            {
                simpler.push(self.edited(|events| {
                    events.remove(place + 1);
                    events[place].happening = lasting(ticks.saturating_add(*more));
                }));
            }
            if ticks > 1 {
                simpler.push(self.edited(|events| events[place].happening = lasting(ticks - 1)));
            }
        }
        let ends = tick_counts(self.last_tick.min(LATEST_CUT) - 1);
        simpler.extend(ends.map(|last_tick| Self { last_tick, ..self.clone() }));
        simpler
    }
}

/// The numbers of ticks that are worth a try: all the small ones, and then ever fewer.
fn tick_counts(most: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..=most).filter(|&ticks| ticks <= 32 || ticks.is_power_of_two())
}
