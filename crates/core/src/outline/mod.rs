//! What a behaviour, a domain or a reasoner is made of, and diagrams of it.

mod chart;
mod graphviz;
mod mermaid;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::Label;
use chart::Chart;

/// The fixed structure of a [behaviour](crate::Behavior::outline), a task domain or a reasoner.
///
/// What is started only at run time, such as a plan's steps, is not in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// Its type without path or parameters, such as `Sequence`, or one of the constants here.
    pub kind: String,
    /// What a trace calls it, if not its type.
    pub name: Option<String>,
    /// Its settings, such as a time limit or the text of a condition.
    pub detail: Option<String>,
    /// When its parent runs it, if it is a branch whose test can be told.
    pub when: Option<String>,
    /// Its children, each at the index that it has in a trace.
    pub children: Vec<Self>,
}

impl Outline {
    /// The kind of a decider's children.
    pub const OPTION: &str = "option";
    /// The kind of a task domain, whose children are its tasks.
    pub const DOMAIN: &str = "domain";
    /// The kind of a task, whose children are its methods.
    pub const TASK: &str = "task";
    /// The kind of a method, whose children are its subtasks.
    pub const METHOD: &str = "method";
    /// The kind of a subtask that stands for the domain's task of the same name.
    pub const REFERENCE: &str = "reference";
    /// The kind of any other subtask, and of a script's action.
    pub const STEP: &str = "step";

    /// The kinds that say what a part is for, and are no type.
    const ROLES: [&str; 5] = [Self::OPTION, Self::TASK, Self::METHOD, Self::REFERENCE, Self::STEP];

    /// A node of the type `B`.
    pub fn of<B: ?Sized>(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Label::Type(core::any::type_name::<B>()), children)
    }

    /// A node of any kind.
    pub fn new(kind: impl ToString, children: impl IntoIterator<Item = Self>) -> Self {
        let children = children.into_iter().collect();
        Self { kind: kind.to_string(), name: None, detail: None, when: None, children }
    }

    /// Adds a line to its [`detail`](Self::detail).
    #[must_use]
    pub fn detailed(mut self, line: impl Display) -> Self {
        let between = if self.detail.is_some() { "\n" } else { "" };
        self.detail.get_or_insert_default().extend([between, &line.to_string()]);
        self
    }

    /// Says [`when`](Self::when) it is entered.
    #[must_use]
    pub fn entered(self, when: impl Display) -> Self {
        Self { when: Some(when.to_string()), ..self }
    }

    /// Names it, unless the label is only a type.
    #[must_use]
    pub fn labelled(self, label: Label<'_>) -> Self {
        match label {
            Label::Type(_) => self,
            _ => Self { name: Some(label.to_string()), ..self },
        }
    }

    /// A diagram of it, as a Mermaid flowchart.
    ///
    /// ```
    /// use gumption::Behavior;
    /// use gumption::bt::{fail, invert};
    ///
    /// let diagram = Behavior::<()>::outline(&invert(fail())).mermaid().to_string();
    /// assert_eq!(diagram, "flowchart TD\n    n0[\"Invert\"]\n    n1(\"Fail\")\n    n0 --> n1\n");
    /// ```
    pub fn mermaid(&self) -> impl Display + use<> {
        let chart = Chart::of(self);
        fmt::from_fn(move |f| mermaid::write(&chart, f))
    }

    /// A diagram of it, in Graphviz's DOT language.
    pub fn graphviz(&self) -> impl Display + use<> {
        let chart = Chart::of(self);
        fmt::from_fn(move |f| graphviz::write(&chart, f))
    }
}
