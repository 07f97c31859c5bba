//! The host's own types behind `dyn`, which their generic methods do not allow directly.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use gumption_core::Rng;

use crate::{Appraisal, Candidate, Candidates, CompareMethod, Consideration, Order, Pick};

pub(super) type AnyAppraisal<S> = Box<dyn Appraisal<S, Rng> + Send + Sync>;

type Children<'a> = &'a mut dyn ExactSizeIterator<Item = f32>;

pub(super) struct AnyConsideration {
    score: Box<dyn Fn(Children<'_>) -> f32 + Send + Sync>,
    threshold: Option<(f32, CompareMethod)>,
    name: &'static str,
}

impl AnyConsideration {
    pub(super) fn new(inner: impl Consideration + Send + Sync + 'static) -> Self {
        let (threshold, name) = (inner.threshold(), inner.name());
        Self { score: Box::new(move |children| inner.score(children)), threshold, name }
    }
}

impl Consideration for AnyConsideration {
    fn score(&self, mut children: impl ExactSizeIterator<Item = f32>) -> f32 {
        (self.score)(&mut children)
    }

    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        self.threshold
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

type Winner = Option<Candidate<()>>;

pub(super) struct AnyPick {
    pick: Box<dyn Fn(AnyCandidates<'_>) -> Winner + Send + Sync>,
    order: Order,
    name: &'static str,
}

impl AnyPick {
    pub(super) fn new(inner: impl Pick<(), Rng> + Send + Sync + 'static) -> Self {
        let (order, name) = (inner.order(), inner.name());
        Self { pick: Box::new(move |mut candidates| inner.pick(&mut candidates)), order, name }
    }
}

impl Pick<(), Rng> for AnyPick {
    fn pick(&self, candidates: &mut impl Candidates<(), Rng>) -> Winner {
        (self.pick)(AnyCandidates(candidates.bar(), candidates))
    }

    fn order(&self) -> Order {
        self.order
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

trait Field {
    fn visit(&mut self, visit: &mut dyn FnMut(Candidate<()>) -> ControlFlow<()>);
    fn generator(&mut self) -> &mut Rng;
}

impl<C: Candidates<(), Rng>> Field for C {
    fn visit(&mut self, visit: &mut dyn FnMut(Candidate<()>) -> ControlFlow<()>) {
        self.each(visit);
    }

    fn generator(&mut self) -> &mut Rng {
        self.rng()
    }
}

struct AnyCandidates<'a>(Option<f32>, &'a mut dyn Field);

impl Candidates<(), Rng> for AnyCandidates<'_> {
    fn bar(&self) -> Option<f32> {
        self.0
    }

    fn each(&mut self, mut visit: impl FnMut(Candidate<()>) -> ControlFlow<()>) {
        self.1.visit(&mut visit);
    }

    fn rng(&mut self) -> &mut Rng {
        self.1.generator()
    }
}
