//! The nodes that a file can name, and what each takes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::Text;
use crate::loaded::run::{Kept, Only, Test};
use crate::{cooldown, delay, every, guard, repeat, repeat_forever, restart_after, retry};
use crate::{run_limit, timeout, until_failure, until_success, wait};

/// What a node is, less its children.
#[derive(Debug)]
pub(in crate::loaded) enum Form {
    Composite(Rule),
    /// With its weights, if it has any.
    Shuffled(Option<Vec<f32>>),
    Priority,
    Switch(Text),
    Guard(Text),
    Case(f32),
    Otherwise,
    /// With its setting, for outlines.
    Kept(Kept, Option<String>),
    Invert,
    ForceSuccess,
    ForceFailure,
    Condition(Text),
    Succeed,
    Fail,
    RunForever,
    /// A place among the file's leaves.
    Do(usize),
    Named(Text),
    Subtree(Text),
}

/// A composite whose children can be shuffled.
#[derive(Clone, Copy, Debug)]
pub(in crate::loaded) enum Rule {
    Sequence,
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    ResumingSequence,
    Race,
    /// With its thresholds, if it has any.
    Parallel(Option<[u32; 2]>),
    IfElse,
}

impl Form {
    pub(in crate::loaded) fn expression(&self) -> Option<&Text> {
        match self {
            Self::Switch(text) | Self::Guard(text) | Self::Condition(text) => Some(text),
            _ => None,
        }
    }

    /// Its state as a run starts, if each agent keeps the whole node.
    pub(in crate::loaded) fn kept(&self) -> Option<Kept> {
        match self {
            Self::Kept(kept, _) => Some(kept.clone()),
            Self::Guard(_) => Some(Kept::Guard(guard(Test, Only))),
            _ => None,
        }
    }
}

pub(super) struct Word {
    pub(super) name: &'static str,
    pub(super) takes: &'static [Part],
    pub(super) make: fn(Parts) -> Form,
}

/// One thing that a node takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Child,
    Children,
    Seconds,
    Count,
    Number,
    Weights,
    Expression,
    Name,
    Leaf,
}

/// What was given to one node, other than children.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) time: Duration,
    pub(super) counts: Vec<u32>,
    pub(super) numbers: Vec<f32>,
    pub(super) text: Text,
    pub(super) leaf: usize,
}

impl Parts {
    fn timed<N>(self, make: fn(Duration, Only) -> N, keep: fn(N) -> Kept) -> Form {
        Form::Kept(keep(make(self.time, Only)), Some(format!("{:?}", self.time)))
    }

    fn counted<N>(self, make: fn(u32, Only) -> N, keep: fn(N) -> Kept) -> Form {
        Form::Kept(keep(make(self.counts[0], Only)), Some(format!("{}", self.counts[0])))
    }
}

impl Word {
    /// As in "`Timeout` takes seconds and one child".
    pub(super) fn usage(&self) -> String {
        let describe = |same: &[Part]| match (same[0], same.len()) {
            (Part::Child, 1) => "one child",
            (Part::Child, _) => "three children",
            (Part::Children, _) => "a list of children",
            (Part::Seconds, _) => "seconds",
            (Part::Count, 1) => "a count",
            (Part::Count, _) => "a count of successes, one of failures,",
            (Part::Number, _) => "a number",
            (Part::Weights, _) => "a list of weights",
            (Part::Expression, _) => "an expression in quotes",
            (Part::Name, _) => "a name in quotes",
            (Part::Leaf, _) => "one of the game's leaves",
        };
        let parts: Vec<_> = self.takes.chunk_by(Part::eq).map(describe).collect();
        let parts = if parts.is_empty() { "nothing".into() } else { parts.join(" and ") };
        format!("`{}` takes {parts}", self.name)
    }
}

macro_rules! words {
    ($($name:ident($($part:ident),*) => $make:expr,)*) => {
        pub(super) const NAMES: &[&str] = &[$(stringify!($name)),*];
        pub(super) const WORDS: &[Word] =
            &[$(Word { name: stringify!($name), takes: &[$(Part::$part),*], make: $make }),*];
    };
}

words! {
    Sequence(Children) => |_| Form::Composite(Rule::Sequence),
    Selector(Children) => |_| Form::Composite(Rule::Selector),
    ReactiveSequence(Children) => |_| Form::Composite(Rule::ReactiveSequence),
    ReactiveSelector(Children) => |_| Form::Composite(Rule::ReactiveSelector),
    ResumingSequence(Children) => |_| Form::Composite(Rule::ResumingSequence),
    Race(Children) => |_| Form::Composite(Rule::Race),
    Parallel(Children) => |_| Form::Composite(Rule::Parallel(None)),
    ParallelUntil(Count, Count, Children) =>
        |it| Form::Composite(Rule::Parallel(it.counts.try_into().ok())),
    IfElse(Child, Child, Child) => |_| Form::Composite(Rule::IfElse),
    Shuffled(Child) => |_| Form::Shuffled(None),
    Weighted(Weights, Child) => |it| Form::Shuffled(Some(it.numbers)),
    Priority(Children) => |_| Form::Priority,
    Switch(Expression, Children) => |it| Form::Switch(it.text),
    Guard(Expression, Child) => |it| Form::Guard(it.text),
    Case(Number, Child) => |it| Form::Case(it.numbers[0]),
    Otherwise(Child) => |_| Form::Otherwise,
    Invert(Child) => |_| Form::Invert,
    ForceSuccess(Child) => |_| Form::ForceSuccess,
    ForceFailure(Child) => |_| Form::ForceFailure,
    Repeat(Count, Child) => |it| it.counted(repeat, Kept::Repeat),
    Retry(Count, Child) => |it| it.counted(retry, Kept::Retry),
    RunLimit(Count, Child) => |it| it.counted(run_limit, Kept::RunLimit),
    UntilSuccess(Child) => |_| Form::Kept(Kept::UntilSuccess(until_success(Only)), None),
    UntilFailure(Child) => |_| Form::Kept(Kept::UntilFailure(until_failure(Only)), None),
    RepeatForever(Child) => |_| Form::Kept(Kept::RepeatForever(repeat_forever(Only)), None),
    RestartAfter(Seconds, Child) => |it| it.timed(restart_after, Kept::RestartAfter),
    Timeout(Seconds, Child) => |it| it.timed(timeout, Kept::Timeout),
    Delay(Seconds, Child) => |it| it.timed(delay, Kept::Delay),
    Cooldown(Seconds, Child) => |it| it.timed(cooldown, Kept::Cooldown),
    Every(Seconds, Child) => |it| it.timed(every, Kept::Every),
    Wait(Seconds) => |it| it.timed(|time, _| wait(time), Kept::Wait),
    Condition(Expression) => |it| Form::Condition(it.text),
    Succeed() => |_| Form::Succeed,
    Fail() => |_| Form::Fail,
    RunForever() => |_| Form::RunForever,
    Do(Leaf) => |it| Form::Do(it.leaf),
    Named(Name, Child) => |it| Form::Named(it.text),
    Subtree(Name) => |it| Form::Subtree(it.text),
}
