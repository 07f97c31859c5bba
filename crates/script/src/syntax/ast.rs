//! A script as it was written.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Name, Span};

/// Each section is a list, because it is the checker that rejects a repeated one.
#[derive(Default)]
pub(crate) struct Script<'s> {
    /// The word that opens each of `context:`, `default:` and `conditions:`.
    pub(crate) headings: Vec<Name<'s>>,
    pub(crate) contexts: Vec<Name<'s>>,
    pub(crate) defaults: Vec<Name<'s>>,
    pub(crate) conditions: Vec<Condition<'s>>,
    pub(crate) reasoners: Vec<Name<'s>>,
    pub(crate) options: Vec<Choice<'s>>,
}

pub(crate) struct Condition<'s> {
    pub(crate) name: Name<'s>,
    /// `All` or `Any`.
    pub(crate) mode: Name<'s>,
    pub(crate) tests: Vec<Expr<'s>>,
}

/// An option. A part is missing where it had a mistake.
#[derive(Default)]
pub(crate) struct Choice<'s> {
    pub(crate) name: Option<Name<'s>>,
    pub(crate) consideration: Option<Typed<'s>>,
    pub(crate) appraisals: Vec<Appraisal<'s>>,
    pub(crate) action: Option<Action<'s>>,
}

/// A type with its arguments.
pub(crate) struct Typed<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) arguments: Vec<(Name<'s>, Value<'s>)>,
}

pub(crate) enum Appraisal<'s> {
    Expr(Expr<'s>),
    Named(Name<'s>, Typed<'s>),
}

pub(crate) enum Value<'s> {
    One(Appraisal<'s>),
    List(Vec<Appraisal<'s>>),
}

/// What an option does.
#[derive(Debug)]
pub enum Action<'s> {
    /// One of the host's actions.
    Do(Name<'s>),
    /// Each in turn.
    Sequence(Vec<Self>),
    /// All at once.
    Parallel(Vec<Self>),
}

/// An expression in postfix order, so that a long one is walked and dropped without recursion.
pub(crate) struct Expr<'s> {
    pub(crate) terms: Vec<Term<'s>>,
    pub(crate) span: Span,
}

pub(crate) enum Term<'s> {
    Number(f32),
    Bool(bool),
    Text(String, Span),
    Name(Name<'s>),
    /// A function, and how many arguments precede it.
    Call(Name<'s>, usize),
    Not,
    Negate,
    Binary(Binary),
    Conditional,
}

#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
