//! What a behaviour is made of.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::Label;

/// A behaviour's fixed structure, from [`Behavior::outline`](crate::Behavior::outline).
///
/// What is started only at run time, such as a plan's steps, is not in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// Its type without path or parameters, such as `Sequence`, or [`Outline::OPTION`].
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
    pub fn detailed(self, line: impl Display) -> Self {
        let before = self.detail.map_or(String::new(), |before| before + "\n");
        Self { detail: Some(format!("{before}{line}")), ..self }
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
}
