//! A domain that plans just as the one inside it, but says whose code it was that panicked.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::hash::Hasher;
use std::marker::PhantomData;
use std::rc::Rc;
use std::time::Duration;

use gumption_core::WorldState;
use gumption_htn::__private::Lift;
use gumption_htn::{Flow, Operator, OperatorInfo, Sink, State, Task, TaskInfo, Ways};

use crate::panics::blame;

/// How a watched domain holds the state of the operators `O`.
pub(crate) trait Watch<O: Operator>: Clone + 'static {
    type State: WorldState;

    /// Whether a plan may have steps.
    const STEPS: bool = true;

    /// The state, for a task's code to read, or for `step`'s.
    fn visit<'a>(state: &'a Self::State, step: Option<&O>) -> &'a O::State;

    /// Lets `step` change the state.
    fn change(state: &mut Self::State, step: &O, change: impl FnOnce(&mut O::State));
}

/// Holds the state as it is.
#[derive(Clone)]
pub(crate) struct Bare<const STEPS: bool = true>;

impl<O: Operator, const STEPS: bool> Watch<O> for Bare<STEPS> {
    type State = O::State;
    const STEPS: bool = STEPS;

    fn visit<'a>(state: &'a O::State, _: Option<&O>) -> &'a O::State {
        state
    }

    fn change(state: &mut O::State, _: &O, change: impl FnOnce(&mut O::State)) {
        change(state);
    }
}

/// Holds the state in a [`Trail`].
#[derive(Clone)]
pub(super) struct Trailed;

/// A state that knows the steps that led to it.
#[derive(Clone)]
pub(super) struct Trail<O: Operator> {
    state: O::State,
    /// Its last step's place in the journal.
    last: Option<usize>,
    journal: Rc<RefCell<Journal<O>>>,
}

struct Journal<O> {
    /// Every step taken, with the place of the one before it.
    steps: Vec<(O, Option<usize>)>,
    /// The last step of the state last visited, and the step that came to it.
    visit: (Option<usize>, Option<O>),
}

impl<O: Operator> Trail<O> {
    pub(super) fn new(state: O::State) -> Self {
        let journal = Journal { steps: Vec::new(), visit: (None, None) };
        Self { state, last: None, journal: Rc::new(RefCell::new(journal)) }
    }

    /// The steps to where the search last was, and whether it was in the code of the last of them.
    pub(super) fn last_visit(&self) -> (Vec<O>, bool) {
        let Journal { steps, visit: (last, visitor) } = &*self.journal.borrow();
        let places = std::iter::successors(*last, |&place| steps[place].1);
        let backwards = visitor.iter().chain(places.map(|place| &steps[place].0));
        let mut trail: Vec<_> = backwards.cloned().collect();
        trail.reverse();
        (trail, visitor.is_some())
    }
}

impl<O: Operator> WorldState for Trail<O> {
    fn same(&self, other: &Self) -> bool {
        self.state.same(&other.state)
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        self.state.fingerprint(hasher);
    }

    fn heap_bytes(&self) -> usize {
        self.state.heap_bytes()
    }
}

impl<O: Operator> Watch<O> for Trailed {
    type State = Trail<O>;

    fn visit<'a>(trail: &'a Trail<O>, step: Option<&O>) -> &'a O::State {
        trail.journal.borrow_mut().visit = (trail.last, step.cloned());
        &trail.state
    }

    fn change(trail: &mut Trail<O>, step: &O, change: impl FnOnce(&mut O::State)) {
        Self::visit(trail, Some(step));
        change(&mut trail.state);
        let mut journal = trail.journal.borrow_mut();
        journal.steps.push((step.clone(), trail.last));
        trail.last = Some(journal.steps.len() - 1);
        journal.visit = (trail.last, None);
    }
}

/// The task or operator `X`, with its state held as `W` says.
#[derive(Clone)]
pub(crate) struct Watched<X, W>(pub(crate) X, PhantomData<W>);

impl<X: Debug, W> Watched<X, W> {
    pub(crate) const fn new(inner: X) -> Self {
        Self(inner, PhantomData)
    }

    fn run<R>(&self, key: &str, code: impl FnOnce() -> R) -> R {
        blame(format_args!("the `{key}` of {self:?}"), code)
    }
}

impl<X: Debug, W> Debug for Watched<X, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<O: Operator, W: Watch<O>> Operator for Watched<O, W> {
    type State = W::State;
    const ALL: &'static [OperatorInfo] = O::ALL;

    fn info(&self) -> &'static OperatorInfo {
        self.0.info()
    }

    fn same(&self, other: &Self) -> bool {
        self.0.same(&other.0)
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        self.0.fingerprint(hasher);
    }

    fn when(&self, state: &W::State) -> bool {
        W::STEPS && self.run("when", || self.0.when(W::visit(state, Some(&self.0))))
    }

    fn expect(&self, state: &mut W::State) {
        W::change(state, &self.0, |state| self.run("expect", || self.0.expect(state)));
    }

    fn effect(&self, state: &mut W::State) {
        W::change(state, &self.0, |state| self.run("effect", || self.0.effect(state)));
    }

    fn cost(&self, state: &W::State) -> f64 {
        self.run("cost", || self.0.cost(W::visit(state, Some(&self.0))))
    }

    fn timeout(&self, state: &W::State) -> Option<Duration> {
        self.run("timeout", || self.0.timeout(W::visit(state, Some(&self.0))))
    }

    fn apply(&self, state: &mut W::State) {
        W::change(state, &self.0, |state| {
            blame(format_args!("the effect of {self:?}"), || self.0.apply(state));
        });
    }
}

impl<T: Task, W: Watch<T::Operator>> Watched<T, W> {
    fn run_method<R>(
        &self,
        method: usize,
        state: &W::State,
        code: impl FnOnce(&State<T>) -> R,
    ) -> R {
        let name = self.0.info().methods.get(method).map_or("?", |method| method.name);
        blame(format_args!("the method `{name}` of {self:?}"), || code(W::visit(state, None)))
    }
}

impl<T: Task, W: Watch<T::Operator>> Lift for Watched<T, W> {
    type Part = T;
    type Whole = Self;

    fn task(task: T) -> Self {
        Self::new(task)
    }

    fn step(step: T::Operator) -> Watched<T::Operator, W> {
        Watched::new(step)
    }
}

impl<T: Task, W: Watch<T::Operator>> Task for Watched<T, W> {
    type Operator = Watched<T::Operator, W>;
    const ALL: &'static [TaskInfo] = T::ALL;

    fn info(&self) -> &'static TaskInfo {
        self.0.info()
    }

    fn same(&self, other: &Self) -> bool {
        self.0.same(&other.0)
    }

    fn same_during(&self, other: &Self, method: usize) -> bool {
        self.0.same_during(&other.0, method)
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        self.0.fingerprint(hasher);
    }

    fn when(&self, method: usize, state: &W::State) -> bool {
        self.run_method(method, state, |state| self.0.when(method, state))
    }

    fn during(&self, method: usize, state: &W::State) -> Option<bool> {
        self.run_method(method, state, |state| self.0.during(method, state))
    }

    fn expand<K: Sink<Self>>(
        &self,
        method: usize,
        state: &W::State,
        ways: Ways<'_, Self, K>,
    ) -> Flow {
        self.run_method(method, state, |state| self.0.expand(method, state, ways.lift::<Self>()))
    }

    fn heuristic(&self, state: &W::State) -> f64 {
        self.run("heuristic", || self.0.heuristic(W::visit(state, None)))
    }
}
