//! One vocabulary in which trees, runners and deciders say what they do.

use alloc::string::String;
use core::fmt;

use crate::{Label, Status};

/// An [`Event`] as a [`Tracer`](crate::Tracer) receives it, with text that is not yet formatted.
pub type TraceEvent<'a> = Event<Label<'a>>;

/// Something that happened during a tick or a halt.
///
/// A parent brackets each call to a child with `Enter` and then `Exit` or `Halted`, so a tracer
/// that keeps a stack knows where every other event comes from. It prints as a line of a log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "record", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event<Text> {
    /// What follows is one agent's turn in one frame.
    Frame {
        /// The game's count of frames.
        number: u64,
        /// The agent's name.
        agent: Text,
    },
    /// A child is about to be ticked or halted.
    Enter {
        /// Its place among its parent's children, steps or options.
        index: usize,
        /// What it is called.
        label: Text,
    },
    /// The child last entered was ticked.
    Exit(Status),
    /// The child last entered was halted.
    Halted,
    /// Why a parent is about to halt whichever of its children are running.
    Interrupting(Text),
    /// A decider scored an option.
    Scored {
        /// The option, with its target.
        option: Text,
        /// Its score, before any bonus.
        #[cfg_attr(feature = "record", serde(with = "super::recorder::score"))]
        score: f32,
        /// What else counted: a bonus, a cooldown or a failure.
        #[cfg_attr(feature = "record", serde(skip_serializing_if = "Option::is_none"))]
        remark: Option<Text>,
    },
    /// A runner took on a plan for this goal. Its tasks and steps follow, parents first.
    Planned(Text),
    /// A runner found no plan. The goal's rejected methods follow.
    NoPlan {
        /// What it searched for.
        goal: Text,
        /// How the search ended.
        reason: Text,
    },
    /// A task of the plan. The methods that were rejected before the chosen one follow.
    Task {
        /// How far under the goal it lies.
        depth: usize,
        /// The task.
        label: Text,
        /// The method chosen.
        method: Text,
    },
    /// A step of the plan.
    Step {
        /// How far under the goal it lies.
        depth: usize,
        /// The operator.
        label: Text,
    },
    /// A dead end of one method of the task last named. A method may have several.
    Rejected {
        /// The method.
        method: Text,
        /// What stood in its way.
        reason: Text,
    },
    /// Why a runner's plan ended. A step that is still running is halted next.
    PlanEnded(Text),
    /// A field of the agent's state has a new value.
    Field {
        /// Its name in the source.
        name: Text,
        /// Its value.
        value: Text,
    },
    /// Anything else worth knowing, from the library or from the game.
    Note(Text),
}

impl<Text> Event<Text> {
    /// The same event with each of its texts in another form.
    pub fn map<'a, New>(&'a self, mut new: impl FnMut(&'a Text) -> New) -> Event<New> {
        match self {
            Self::Frame { number, agent } => Event::Frame { number: *number, agent: new(agent) },
            Self::Enter { index, label } => Event::Enter { index: *index, label: new(label) },
            Self::Exit(status) => Event::Exit(*status),
            Self::Halted => Event::Halted,
            Self::Interrupting(reason) => Event::Interrupting(new(reason)),
            Self::Scored { option, score, remark } => Event::Scored {
                option: new(option),
                score: *score,
                remark: remark.as_ref().map(new),
            },
            Self::Planned(goal) => Event::Planned(new(goal)),
            Self::NoPlan { goal, reason } => Event::NoPlan { goal: new(goal), reason: new(reason) },
            Self::Task { depth, label, method } => {
                Event::Task { depth: *depth, label: new(label), method: new(method) }
            }
            Self::Step { depth, label } => Event::Step { depth: *depth, label: new(label) },
            Self::Rejected { method, reason } => {
                Event::Rejected { method: new(method), reason: new(reason) }
            }
            Self::PlanEnded(reason) => Event::PlanEnded(new(reason)),
            Self::Field { name, value } => Event::Field { name: new(name), value: new(value) },
            Self::Note(text) => Event::Note(new(text)),
        }
    }
}

impl TraceEvent<'_> {
    /// A copy that can be kept. Each text is cut off with `…` after 2,000 bytes.
    pub fn owned(&self) -> Event<String> {
        self.map(|text| text.clipped().into_owned())
    }
}

impl Event<String> {
    /// The event as a tracer takes it.
    pub fn borrowed(&self) -> TraceEvent<'_> {
        self.map(|text| Label::Name(text))
    }
}

impl<Text: fmt::Display> fmt::Display for Event<Text> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Frame { number, .. } => write!(f, "frame {number}"),
            Self::Enter { label, .. } | Self::Note(label) => label.fmt(f),
            Self::Exit(status) => write!(f, "-> {status:?}"),
            Self::Halted => f.write_str("-> Halted"),
            Self::Interrupting(reason) => write!(f, "interrupting: {reason}"),
            Self::Scored { option, score, remark } => {
                write!(f, "{option} scores {score}")?;
                remark.as_ref().map_or(Ok(()), |remark| write!(f, " ({remark})"))
            }
            Self::Planned(goal) => write!(f, "new plan for {goal}"),
            Self::NoPlan { goal, reason } => write!(f, "cannot plan {goal}: {reason}"),
            Self::Task { label, method, .. } => write!(f, "> {label}: {method}"),
            Self::Step { label, .. } => write!(f, "+ {label}"),
            Self::Rejected { method, reason } => write!(f, "x {method}: {reason}"),
            Self::PlanEnded(reason) => write!(f, "plan ended: {reason}"),
            Self::Field { name, value } => write!(f, "{name} = {value}"),
        }
    }
}
