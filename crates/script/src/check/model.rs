//! A checked script.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Action, Builtin, Graph, Role, Value};
use crate::{CompareMethod, Mistakes, Name, PreCheckMode};

/// A checked script.
#[derive(Debug)]
pub struct Script<'s> {
    /// What `context:` names.
    pub context: Option<Name<'s>>,
    /// The rule that picks an option.
    pub reasoner: Type,
    /// The place of the default among the options.
    pub default: Option<usize>,
    /// The options, in source order.
    pub options: Vec<Choice<'s>>,
    /// Each use of a host's type.
    pub customs: Vec<Custom<'s>>,
    /// Every expression.
    pub graph: Graph<'s>,
}

impl Script<'_> {
    /// Whether it may draw random numbers, as any reasoner or appraisal of the host's may.
    pub fn is_random(&self) -> bool {
        let mut is_random = self.customs.iter().any(|custom| custom.role != Role::Consideration);
        let mut visit = |typed: &Type| {
            is_random |= matches!(typed, Type::Builtin(Builtin::RandomScoreInRange, _));
        };
        self.options.iter().for_each(|option| option.walk(&mut visit, &mut |_| {}));
        is_random
    }

    /// Adds a mistake if `context:` names another type than `state`.
    pub fn check_context(&self, state: &str, mistakes: &mut Mistakes) {
        if let Some(context) = self.context.filter(|context| context.last_segment() != state) {
            let message =
                format!("the script is for `{}`, but the state is `{state}`", context.text);
            mistakes.add(context.span, message);
        }
    }
}

/// An option.
#[derive(Debug)]
pub struct Choice<'s> {
    /// Its name.
    pub name: &'s str,
    /// What combines its appraisals.
    pub consideration: Type,
    /// Its appraisals, each with its name or its text.
    pub appraisals: Vec<(String, Appraisal)>,
    /// What it does: an empty sequence if it has no `->`.
    pub action: Action<'s>,
}

impl Choice<'_> {
    /// The values that scoring it reads.
    pub fn values(&self) -> Vec<Value> {
        let mut values = Vec::new();
        self.walk(&mut |_| {}, &mut |value| values.push(value));
        values
    }

    /// Calls `visit` with each type that scoring it uses, and `read` with each value.
    fn walk(&self, visit: &mut impl FnMut(&Type), read: &mut impl FnMut(Value)) {
        self.consideration.walk(visit, read);
        self.appraisals.iter().for_each(|(_, appraisal)| appraisal.walk(visit, read));
    }
}

/// Something that gives a score.
#[derive(Debug)]
pub enum Appraisal {
    /// An expression.
    Value(Value),
    /// An appraisal with parameters.
    Typed(Type),
}

impl Appraisal {
    /// Whether scoring it runs none of the host's code, so that it is harmless in any state.
    pub fn is_pure(&self) -> bool {
        let mut is_pure = true;
        self.walk(&mut |typed| is_pure &= matches!(typed, Type::Builtin(..)), &mut |_| {});
        is_pure
    }

    fn walk(&self, visit: &mut impl FnMut(&Type), read: &mut impl FnMut(Value)) {
        match self {
            Self::Value(value) => read(*value),
            Self::Typed(typed) => typed.walk(visit, read),
        }
    }
}

/// A reasoner, a consideration or an appraisal with parameters.
#[derive(Debug)]
pub enum Type {
    /// One of the language's, with the arguments given, under their Rust names.
    Builtin(Builtin, Vec<(&'static str, Argument)>),
    /// One of the host's: a place in [`Script::customs`].
    Custom(usize),
}

impl Type {
    /// Takes the place of a type that had a mistake.
    pub(super) const STAND_IN: Self = Self::Builtin(Builtin::SumOfChildren, Vec::new());

    fn walk(&self, visit: &mut impl FnMut(&Self), read: &mut impl FnMut(Value)) {
        visit(self);
        let Self::Builtin(_, arguments) = self else { return };
        for (_, argument) in arguments {
            match argument {
                Argument::Number(value) => read(*value),
                Argument::List(list) => list.iter().for_each(|each| each.walk(visit, read)),
                Argument::Flag(_) | Argument::Compare(_) | Argument::PreCheck(_) => {}
            }
        }
    }
}

/// An argument of a built-in type.
#[derive(Debug)]
pub enum Argument {
    /// Any expression.
    Number(Value),
    /// `true` or `false`.
    Flag(bool),
    /// A `compare_method`.
    Compare(CompareMethod),
    /// A `pre_check_mode`.
    PreCheck(PreCheckMode),
    /// Appraisals.
    List(Vec<Appraisal>),
}

/// A use of a host's type.
#[derive(Debug)]
pub struct Custom<'s> {
    /// What it is used as.
    pub role: Role,
    /// Its dotted name.
    pub name: Name<'s>,
    /// Its arguments, as written.
    pub arguments: Vec<(Name<'s>, Constant<'s>)>,
}

/// An argument of a host's type.
#[derive(Debug)]
pub enum Constant<'s> {
    /// A number, or arithmetic on numbers.
    Number(f32),
    /// `true` or `false`.
    Flag(bool),
    /// A string.
    Text(String),
    /// An enum value.
    Name(Name<'s>),
    /// Several in brackets.
    List(Vec<Self>),
}
