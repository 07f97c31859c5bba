//! The wide tree as derived types.

use gumption::HasState;
use gumption::bt::{Invert, Selector, Sequence, invert, selector, sequence};
use gumption::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Facts, Work, bearable};

pub type Duty = Sequence<Steps>;
pub type Ten<B> = Selector<Choices<B>>;
pub type Hundred = Ten<Ten<Duty>>;

#[derive(Children, Clone, Serialize, Deserialize)]
pub struct Steps {
    called: Called,
    safe: Invert<Exceeds>,
    work: Work,
}

#[derive(Children)]
pub struct Choices<B>(B, B, B, B, B, B, B, B, B, B);

#[derive(Clone, Serialize, Deserialize)]
struct Called(u32);

#[derive(Clone, Serialize, Deserialize)]
struct Exceeds(u32);

// These serve every context that has the facts, whatever its tracer.

impl<C: HasState<State = Facts>> Behavior<C> for Called {
    fn tick(&mut self, cx: &mut C) -> Status {
        (cx.state().call == self.0).into()
    }

    fn is_instant(&self) -> bool {
        true
    }
}

impl<C: HasState<State = Facts>> Behavior<C> for Exceeds {
    fn tick(&mut self, cx: &mut C) -> Status {
        (cx.state().danger > self.0).into()
    }

    fn is_instant(&self) -> bool {
        true
    }
}

/// A subtree that is made from its place among those of its size.
pub trait Numbered {
    fn numbered(place: u32) -> Self;
}

impl Numbered for Duty {
    fn numbered(duty: u32) -> Self {
        let safe = invert(Exceeds(bearable(duty)));
        sequence(Steps { called: Called(duty), safe, work: Work::on(duty) })
    }
}

impl<B: Numbered> Numbered for Ten<B> {
    fn numbered(first: u32) -> Self {
        let at = |place| B::numbered(10 * first + place);
        selector(Choices(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9)))
    }
}

pub fn flat(duties: usize) -> Selector<Vec<Duty>> {
    selector((0..duties as u32).map(Duty::numbered).collect())
}
