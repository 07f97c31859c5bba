//! Plays one case: the world's turn, then the behaviour's, tick after tick.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Debug};

use gumption_core::{Outcome, Status, Ticket, WorldState};

use super::agent::Agent;
use super::script::Event;
use super::sim::Request;
use super::{Disturbance, Probe, Runs, Sim, World};
use crate::Coverage;
use crate::failure::{Fault, Finding};
use crate::panics::{blame, catch};
use crate::rules::Rules;
use crate::search::Case;
use crate::text::{counted, diff, wrapped};

struct Run<'a, S, A> {
    world: &'a World<S, A>,
    rules: &'a Rules<S>,
    coverage: &'a mut Coverage,
    agent: &'a mut dyn Agent<S, A>,
    sim: Sim<S, A>,
    probe: Probe,
    tick: usize,
    last_tick: usize,
    /// The actions under way, each with the tick before which it is done.
    actions: BTreeMap<Ticket, (A, usize)>,
    /// The tick on which the behaviour started, if it is running.
    running_since: Option<usize>,
    /// The first tick of those that nothing has disturbed.
    calm_since: usize,
    has_succeeded: bool,
    /// The recent ticks in which something was interrupted.
    switches: VecDeque<usize>,
}

pub(super) fn play<S: WorldState + Debug, A: Clone + Debug + 'static>(
    Runs { agent, world }: &mut Runs<S, A>,
    case: Case<'_, Runs<S, A>>,
) -> Result<(), Finding> {
    let probe = Probe::new(case.is_reported);
    let mut run = Run {
        world,
        rules: case.rules,
        coverage: case.coverage,
        agent: &mut **agent,
        sim: Sim::new(case.state.clone(), case.luck.seed, probe.clone()),
        probe,
        tick: 0,
        last_tick: world.ticks.min(case.luck.last_tick),
        actions: BTreeMap::new(),
        running_since: None,
        calm_since: 1,
        has_succeeded: false,
        switches: VecDeque::new(),
    };
    catch(|| run.play(&case.luck.events)).flatten().map_err(|mut finding| {
        if case.is_reported {
            run.probe.note_unwound();
            finding.tell("ticks", run.probe.timeline().show());
            finding.tell("the state by then", wrapped(&run.sim.state));
        }
        finding.at(run.tick)
    })
}

impl<S: WorldState + Debug, A: Clone + Debug> Run<'_, S, A> {
    fn play(&mut self, mut events: &[Event<S>]) -> Result<(), Finding> {
        self.agent.begin();
        while self.tick < self.last_tick || self.has_yet_to_end() {
            self.tick += 1;
            self.probe.begin_tick();
            let due;
            (due, events) = events.split_at(events.partition_point(|it| it.tick <= self.tick));
            if self.tick > 1 {
                self.worlds_turn(due)?;
            }
            self.agents_turn()?;
            self.check_switches()?;
            self.check_progress()?;
        }
        self.halt("the case is over, so the game halts it")?;
        self.agent.mark(&self.probe, self.coverage);
        Ok(())
    }

    /// Whether a required end has yet to be seen, or to be found missing.
    fn has_yet_to_end(&self) -> bool {
        self.world.finishes_within.is_some()
            && self.running_since.is_some_and(|it| it <= self.last_tick)
            || self.world.succeeds_within.is_some() && !self.has_succeeded
    }

    fn note(&self, what: fmt::Arguments<'_>) {
        self.probe.timeline().note(what, "");
    }

    /// Runs `change`, and puts `what` in the timeline if that changes the state.
    fn watch<R>(&mut self, what: fmt::Arguments<'_>, change: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.probe.timeline().is_kept().then(|| self.sim.state.clone());
        let result = change(self);
        if let Some(before) = before.filter(|before| !before.same(&self.sim.state)) {
            self.probe.timeline().note(what, diff(&before, &self.sim.state));
        }
        result
    }

    /// Actions end first, so that their effects meet the state that the behaviour last saw.
    fn worlds_turn(&mut self, events: &[Event<S>]) -> Result<(), Finding> {
        self.sim.now = self.sim.now.saturating_add(self.world.frame);
        if let Some(each_tick) = &self.world.each_tick {
            let actions: Vec<_> = self.actions.values().map(|(action, _)| action.clone()).collect();
            self.watch(format_args!("time passes"), |run| {
                blame("`each_tick`", || each_tick(&mut run.sim.state, &actions));
            });
            self.rules.check_invariants(&self.sim.state)?;
        }
        events.iter().for_each(|event| self.strike_action(event));
        self.finish_actions()?;
        for event in events {
            if event.happening.what == Disturbance::Halt && self.running_since.is_some() {
                self.disturbed_until(self.tick);
                self.halt("! the game halts it")?;
            }
            self.change_state(event);
        }
        Ok(())
    }

    fn disturbed_until(&mut self, tick: usize) {
        self.calm_since = self.calm_since.max(tick);
    }

    fn strike_action(&mut self, event: &Event<S>) {
        let place = usize::from(event.action) % self.actions.len().max(1);
        let Some((&ticket, (action, due))) = self.actions.iter_mut().nth(place) else { return };
        match event.happening.what {
            Disturbance::Fail => {
                self.probe.timeline().note(format_args!("! {action:?} goes wrong"), "");
                self.sim.desk.finish(ticket, Outcome::Failure);
                self.actions.remove(&ticket);
                self.disturbed_until(self.tick);
            }
            Disturbance::Delay(ticks) => {
                let delay = counted(ticks, "tick");
                self.probe.timeline().note(format_args!("! {action:?} is delayed by {delay}"), "");
                *due = due.saturating_add(ticks);
                self.disturbed_until(self.calm_since.max(self.tick).saturating_add(ticks));
            }
            Disturbance::Halt | Disturbance::Change(_) => {}
        }
    }

    fn finish_actions(&mut self) -> Result<(), Finding> {
        let tick = self.tick;
        let done: Vec<_> = self.actions.extract_if(.., |_, (_, due)| *due <= tick).collect();
        for (ticket, (action, _)) in done {
            let outcome = self.watch(format_args!("{action:?} is done"), |run| {
                let effect = || (run.world.effects)(&action, &mut run.sim.state);
                blame(format_args!("the effect of {action:?}"), effect)
            });
            self.sim.desk.finish(ticket, outcome);
            self.rules.check_invariants(&self.sim.state)?;
        }
        Ok(())
    }

    /// A change that would break an invariant is no fault of the behaviour's, and is left out.
    fn change_state(&mut self, Event { happening, .. }: &Event<S>) {
        let (Disturbance::Change(name), Some(change)) = (&happening.what, &happening.change) else {
            return;
        };
        let mut changed = self.sim.state.clone();
        blame(format_args!("the change \"{name}\""), || change(&mut changed));
        if !changed.same(&self.sim.state) && self.rules.check_invariants(&changed).is_ok() {
            self.watch(format_args!("! {name}"), |run| run.sim.state = changed);
            self.disturbed_until(self.tick);
        }
    }

    fn agents_turn(&mut self) -> Result<(), Finding> {
        let status = self.call(Request::Tick)?;
        self.rules.check_invariants(&self.sim.state)?;
        self.running_since.get_or_insert(self.tick);
        if status == Status::Running {
            return Ok(());
        }
        self.has_succeeded |= status == Status::Success;
        let verb = if status == Status::Success { "succeeds" } else { "fails" };
        self.note(format_args!("= the behaviour {verb}"));
        self.check_ended()?;
        if status == Status::Success { self.rules.check_goals(&self.sim.state) } else { Ok(()) }
    }

    fn halt(&mut self, why: &str) -> Result<(), Finding> {
        if self.running_since.is_none() {
            return Ok(());
        }
        self.note(format_args!("{why}"));
        self.call(Request::Halt)?;
        self.rules.check_invariants(&self.sim.state)?;
        self.check_ended()
    }

    fn call(&mut self, request: Request) -> Result<Status, Finding> {
        let status = self.watch(format_args!("the behaviour writes"), |run| {
            run.agent.call(request, &mut run.sim, run.coverage)
        });
        let cannot_check = |why| Finding::new(Fault::CannotCheck, why);
        let status = status.ok_or_else(|| cannot_check("the closure never calls `call.on(..)`"))?;
        let needs_trace = self.coverage.is_required || self.world.max_switches.is_some();
        if needs_trace && !self.probe.is_attached() {
            let why = "`all_used` and `max_switches` need `sim.tracer` as the context's tracer";
            return Err(cannot_check(why));
        }
        self.probe.check_lifecycle()?;
        self.read_desk();
        Ok(status)
    }

    /// Takes on the actions that were handed off, and drops those that were halted.
    fn read_desk(&mut self) {
        let desk = &self.sim.desk;
        self.actions.retain(|ticket, _| desk.running().any(|(running, _)| running == *ticket));
        for (ticket, action) in desk.running() {
            self.actions.entry(ticket).or_insert_with(|| {
                let mut timeline = self.probe.timeline();
                if timeline.is_kept() && !timeline.mentions(&format!("{action:?} starts")) {
                    timeline.note(format_args!("{action:?} is handed off"), "");
                }
                (action.clone(), self.tick.saturating_add((self.world.lasts)(action)))
            });
        }
    }

    fn check_ended(&mut self) -> Result<(), Finding> {
        self.running_since = None;
        self.actions.values().next().map_or(Ok(()), |(action, _)| {
            let detail = format!("the behaviour has ended, but {action:?} is still under way");
            Err(Finding::new(Fault::LifecycleBroken, detail))
        })
    }

    fn check_switches(&mut self) -> Result<(), Finding> {
        let Some((most, window)) = self.world.max_switches else { return Ok(()) };
        self.switches.extend(self.probe.has_switched().then_some(self.tick));
        self.switches.retain(|&switch| self.tick - switch < window);
        if self.switches.len() <= most {
            return Ok(());
        }
        let (count, window) = (self.switches.len(), counted(window, "tick"));
        let detail = format!("{count} within {window}, over the {most} allowed");
        Err(Finding::new(Fault::TooManySwitches, detail))
    }

    fn check_progress(&self) -> Result<(), Finding> {
        let check = |limit: Option<usize>, since: Option<usize>, what| match limit.zip(since) {
            Some((ticks, since))
                if self.tick + 1 >= since.max(self.calm_since).saturating_add(ticks) =>
            {
                let detail = format!("{what} after {}", counted(ticks, "undisturbed tick"));
                Err(Finding::new(Fault::Unfinished, detail))
            }
            _ => Ok(()),
        };
        check(self.world.finishes_within, self.running_since, "still running")?;
        check(self.world.succeeds_within, (!self.has_succeeded).then_some(1), "no success")
    }
}
