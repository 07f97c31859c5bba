//! Trees described as data, built from the library's nodes, and watched as they run.

use std::time::Duration;

use gumption::bt::*;
use gumption::prelude::*;
use gumption::{Label, Rng, TraceEvent, Tracer};
use serde::Deserialize;

#[derive(Context, Clone, Debug, Default)]
pub struct World {
    #[context(clock)]
    pub now: Duration,
    #[context(rng)]
    pub rng: Rng,
    /// Bits for guards and switches to read.
    #[context(state)]
    pub flags: u8,
    /// The name of each leaf ticked so far.
    pub ticked: Vec<String>,
    /// Leaves' ticks and halts.
    pub events: Vec<String>,
    /// The path of each node that is running.
    pub running: Vec<Vec<usize>>,
    #[context(tracer)]
    pub trace: Option<Trace>,
    pub tree: Option<Tree<u8, Leaf>>,
}

impl HasTree<Leaf> for World {
    fn tree(&self) -> &Tree<u8, Leaf> {
        self.tree.as_ref().expect("the test has loaded a tree")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace(Vec<String>);

impl Tracer for Trace {
    fn record(&mut self, event: TraceEvent<'_>) {
        self.0.push(match event {
            TraceEvent::Enter { index, label } => format!("{index} {label}"),
            _ => format!("{event:?}"),
        });
    }
}

pub type Node = Box<dyn Behavior<World>>;

#[derive(Clone, Debug, Deserialize)]
pub struct Spec {
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(default)]
    pub children: Vec<Spec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "node", rename_all = "snake_case")]
pub enum Kind {
    Leaf { name: String, results: String },
    Condition { bit: u8 },
    Wait { seconds: u64 },
    Sequence,
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    ResumingSequence,
    Shuffled,
    Weighted,
    Priority,
    Switch,
    Parallel { successes: usize, failures: usize },
    Race,
    IfElse,
    Guard { bit: u8 },
    Invert,
    ForceSuccess,
    ForceFailure,
    Repeat { times: u32 },
    Retry { times: u32 },
    UntilSuccess,
    UntilFailure,
    RepeatForever,
    Timeout { seconds: u64 },
    Delay { seconds: u64 },
    RestartAfter { seconds: u64 },
    Cooldown { seconds: u64 },
    Every { seconds: u64 },
    RunLimit { runs: u32 },
    OnEnd,
    Deferred,
}

/// Which kind of list holds a composite's children.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Vec,
    Tuple,
}

impl Spec {
    pub fn build(&self, form: Form) -> Node {
        self.build_at(Vec::new(), form)
    }

    fn build_at(&self, path: Vec<usize>, form: Form) -> Node {
        let children = (self.children.iter().enumerate())
            .map(|(index, child)| child.build_at([&path[..], &[index]].concat(), form));
        macro_rules! composite {
            ($children:expr, |$list:ident| $make:expr) => {{
                let mut rest = $children;
                let count = rest.len();
                let mut next = || rest.next().unwrap();
                match (form, count) {
                    (Form::Vec, _) => {
                        let $list: Vec<_> = rest.collect();
                        Box::new($make) as Node
                    }
                    (_, 0) => {
                        let $list = ();
                        Box::new($make)
                    }
                    (_, 1) => {
                        let $list = (next(),);
                        Box::new($make)
                    }
                    (_, 2) => {
                        let $list = (next(), next());
                        Box::new($make)
                    }
                    (_, 3) => {
                        let $list = (next(), next(), next());
                        Box::new($make)
                    }
                    (_, 4) => {
                        let $list = (next(), next(), next(), next());
                        Box::new($make)
                    }
                    _ => panic!("too many children for this test"),
                }
            }};
        }
        let mut rest = children.clone();
        let mut child = || rest.next().unwrap();
        let flag = |bit: u8| move |world: &World| world.flags >> bit & 1 == 1;
        let secs = Duration::from_secs;
        let node: Node = match self.kind.clone() {
            Kind::Leaf { name, results } => Box::new(leaf(&name, &results)),
            Kind::Condition { bit } => Box::new(named(format!("bit{bit}"), condition(flag(bit)))),
            Kind::Wait { seconds } => Box::new(wait(secs(seconds))),
            Kind::Sequence => composite!(children, |list| sequence(list)),
            Kind::Selector => composite!(children, |list| selector(list)),
            Kind::ReactiveSequence => composite!(children, |list| reactive_sequence(list)),
            Kind::ReactiveSelector => composite!(children, |list| reactive_selector(list)),
            Kind::ResumingSequence => composite!(children, |list| resuming_sequence(list)),
            Kind::Shuffled => composite!(children, |list| reactive_sequence(shuffled(list))),
            Kind::Weighted => {
                let weights = &[2.0, 0.0, 1.0, 5.0][..children.len()];
                composite!(children, |list| selector(weighted(weights, list).unwrap()))
            }
            Kind::Priority => {
                let branches = children.enumerate().map(|(bit, body)| guard(flag(bit as u8), body));
                composite!(branches, |list| priority(list))
            }
            Kind::Switch => {
                let cases = children.enumerate().map(|(value, body)| case(value as u8, body));
                composite!(cases, |list| switch(|world: &World| world.flags % 4, list))
            }
            Kind::Parallel { successes, failures } => {
                composite!(children, |list| parallel(list).thresholds(successes, failures).unwrap())
            }
            Kind::Race => composite!(children, |list| race(list)),
            Kind::IfElse => Box::new(if_else(child(), child(), child())),
            Kind::Guard { bit } => Box::new(guard(flag(bit), child())),
            Kind::Invert => Box::new(invert(child())),
            Kind::ForceSuccess => Box::new(force_success(child())),
            Kind::ForceFailure => Box::new(force_failure(child())),
            Kind::Repeat { times } => Box::new(repeat(times, child())),
            Kind::Retry { times } => Box::new(retry(times, child())),
            Kind::UntilSuccess => Box::new(until_success(child())),
            Kind::UntilFailure => Box::new(until_failure(child())),
            Kind::RepeatForever => Box::new(repeat_forever(child())),
            Kind::Timeout { seconds } => Box::new(timeout(secs(seconds), child())),
            Kind::Delay { seconds } => Box::new(delay(secs(seconds), child())),
            Kind::RestartAfter { seconds } => Box::new(restart_after(secs(seconds), child())),
            Kind::Cooldown { seconds } => Box::new(cooldown(secs(seconds), child())),
            Kind::Every { seconds } => Box::new(every(secs(seconds), child())),
            Kind::RunLimit { runs } => Box::new(run_limit(runs, child())),
            Kind::OnEnd => Box::new(on_end(report, child())),
            Kind::Deferred => {
                let (spec, path) = (self.children[0].clone(), [&path[..], &[0]].concat());
                Box::new(deferred(move |_: &mut World| spec.build_at(path.clone(), form)))
            }
        };
        Box::new(Watched { node, path, last_tick: None })
    }
}

pub fn report(world: &mut World, end: End) {
    world.events.push(format!("{end:?}"));
}

/// Returns the letters of `results` in turn, and then the last for ever. A halt does not rewind it.
#[derive(Behavior, Clone, Debug, serde::Serialize, Deserialize)]
#[behavior(context = World, halt = |world| world.events.push(format!("halt({name})")))]
#[behavior(tick = |world| world.play(name, results))]
pub struct Leaf {
    name: String,
    results: String,
}

pub fn leaf(name: &str, results: &str) -> Leaf {
    Leaf { name: name.into(), results: results.into() }
}

pub fn letter(status: Status) -> char {
    match status {
        Status::Running => 'R',
        Status::Success => 'S',
        Status::Failure => 'F',
    }
}

impl World {
    fn play(&mut self, name: &str, results: &str) -> Status {
        let turn = self.ticked.iter().filter(|ticked| *ticked == name).count();
        let result = results.chars().take(turn + 1).last().unwrap();
        self.ticked.push(name.into());
        self.events.push(format!("{name}:{result}"));
        let statuses = [Status::Running, Status::Success, Status::Failure];
        statuses.into_iter().find(|&status| letter(status) == result).unwrap()
    }

    /// Ticks once and lets a second pass. Returns the status as a letter, and the events.
    pub fn frame(&mut self, tree: &mut impl Behavior<Self>) -> (char, Vec<String>) {
        let status = tree.tick(self);
        self.now += Duration::from_secs(1);
        (letter(status), std::mem::take(&mut self.events))
    }
}

/// Panics if its node, or the node's parent, breaks a lifecycle promise.
struct Watched {
    node: Node,
    path: Vec<usize>,
    last_tick: Option<Duration>,
}

impl Watched {
    fn watch(&mut self, world: &mut World, tick: fn(&mut Node, &mut World) -> Status) -> Status {
        assert_ne!(self.last_tick.replace(world.now), Some(world.now), "ticked twice in a tick");
        if !world.running.contains(&self.path) {
            world.running.push(self.path.clone());
        }
        let status = tick(&mut self.node, world);
        if status != Status::Running {
            self.end(world);
        }
        status
    }

    fn end(&self, world: &mut World) {
        world.running.retain(|path| *path != self.path);
        let outlives = |path: &Vec<usize>| path.starts_with(&self.path);
        assert!(!world.running.iter().any(outlives), "a child outlives {:?}", self.path);
    }
}

impl Behavior<World> for Watched {
    fn tick(&mut self, world: &mut World) -> Status {
        self.watch(world, Node::tick)
    }

    fn first_tick(&mut self, world: &mut World) -> Status {
        assert!(!world.running.contains(&self.path), "started while running");
        self.watch(world, Node::first_tick)
    }

    fn halt(&mut self, world: &mut World) {
        assert!(world.running.contains(&self.path), "halted while not running");
        self.node.halt(world);
        self.end(world);
    }

    fn trace_label(&self) -> Label<'_> {
        self.node.trace_label()
    }
}
