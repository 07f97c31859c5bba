//! The wide tree as a state machine, and a duty as one hand-written behaviour.

use gumption::HasState;
use gumption::prelude::*;

use super::{Facts, Work, bearable};

pub struct Duty {
    bearable: u32,
    work: Work,
}

impl Duty {
    pub fn new(duty: u32) -> Self {
        Self { bearable: bearable(duty), work: Work::on(duty) }
    }

    fn is_due(&self, facts: &Facts) -> bool {
        facts.call == self.work.duty && facts.danger <= self.bearable
    }
}

impl<C: Context + HasState<State = Facts>> Behavior<C> for Duty {
    fn tick(&mut self, cx: &mut C) -> Status {
        if self.work.done > 0 || self.is_due(cx.state()) {
            self.work.tick(cx)
        } else {
            Status::Failure
        }
    }

    fn halt(&mut self, cx: &mut C) {
        self.work.halt(cx);
    }
}

pub struct Machine {
    duties: Vec<Duty>,
    running: Option<usize>,
}

impl Machine {
    pub fn new(duties: usize) -> Self {
        Self { duties: (0..duties as u32).map(Duty::new).collect(), running: None }
    }

    pub fn tick(&mut self, facts: &Facts) -> Status {
        let due = || self.duties.iter().position(|duty| duty.is_due(facts));
        let Some(duty) = self.running.or_else(due) else { return Status::Failure };
        let status = self.duties[duty].work.tick(&mut ());
        self.running = (status == Status::Running).then_some(duty);
        status
    }
}
