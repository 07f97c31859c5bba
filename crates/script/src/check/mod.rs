//! Checks all that does not depend on the host, and reduces expressions to one [`Graph`].
//!
//! What is left for the host is listed in the result: inputs, actions and dotted types. The loader
//! and the derive each look those up in their own way, and add to the same [`Mistakes`].

mod builtin;
mod conditions;
mod expression;
mod graph;
mod model;
#[cfg(feature = "load")]
mod outline;
mod types;

use alloc::format;
use alloc::vec::Vec;
use std::collections::HashSet;

pub use crate::syntax::ast::Action;
pub use builtin::{Builtin, Role};
pub use graph::{Graph, Node, Value};
pub use model::{Appraisal, Argument, Choice, Constant, Custom, Script, Type};

use crate::syntax::{self, ast};
use crate::{Mistakes, Name, Span};

/// Checks a script. The result is whole only if no mistake was added.
pub fn script<'s>(source: &'s str, mistakes: &mut Mistakes) -> Script<'s> {
    let written = syntax::script(source, mistakes).unwrap_or_default();
    // After a syntax error, what seems to be missing may only have been skipped.
    let is_whole = mistakes.is_empty();
    let mut checker = Checker::new(source, mistakes);
    checker.reject_repeats("section", written.headings.iter().copied());
    checker.conditions(&written.conditions);

    let names = || written.options.iter().filter_map(|option| option.name);
    checker.reject_repeats("option", names());
    let mut reasoner = None;
    for &name in &written.reasoners {
        let typed = ast::Typed { name, arguments: Vec::new() };
        if reasoner.replace(checker.typed(Role::Reasoner, &typed)).is_some() {
            checker.mistakes.add(name.span, "a second reasoner; a script has only one");
        }
    }
    if reasoner.is_none() && is_whole {
        let span = names().next().map_or(Span::default(), |name| name.span);
        let help = "write `+`, `-` or `>` on a line, with the options below it".into();
        checker.mistakes.add_with_help(span, "the script has no reasoner", Some(help));
    }
    let default = written.defaults.first().and_then(|&wanted| {
        let found = names().position(|name| name.text == wanted.text);
        if found.is_none() && names().count() == written.options.len() {
            checker.mistakes.unknown("option", wanted, names().map(|name| name.text));
        }
        found
    });
    let options = written.options.into_iter().map(|option| checker.option(option)).collect();
    Script {
        context: written.contexts.first().copied(),
        reasoner: reasoner.unwrap_or(Type::STAND_IN),
        default,
        options,
        customs: checker.customs,
        graph: checker.graph,
    }
}

/// Checks one expression, and gives its graph with the value that it comes to.
pub fn expression<'s>(source: &'s str, mistakes: &mut Mistakes) -> (Graph<'s>, Value) {
    let written = syntax::expression(source, mistakes);
    let mut checker = Checker::new(source, mistakes);
    let value = written.map_or(Value::FALSE, |expr| checker.expression(&expr));
    (checker.graph, value)
}

struct Checker<'s, 'm> {
    source: &'s str,
    graph: Graph<'s>,
    customs: Vec<Custom<'s>>,
    mistakes: &'m mut Mistakes,
}

impl<'s, 'm> Checker<'s, 'm> {
    fn new(source: &'s str, mistakes: &'m mut Mistakes) -> Self {
        Self { source, graph: Graph::new(), customs: Vec::new(), mistakes }
    }

    fn reject_repeats(&mut self, kind: &str, names: impl Iterator<Item = Name<'s>>) {
        let mut seen = HashSet::new();
        for name in names.filter(|name| !seen.insert(name.text)) {
            self.mistakes.add(name.span, format!("the {kind} `{}` is repeated", name.text));
        }
    }

    fn option(&mut self, option: ast::Choice<'s>) -> Choice<'s> {
        let consideration = option.consideration.as_ref();
        let consideration =
            consideration.map_or(Type::STAND_IN, |typed| self.typed(Role::Consideration, typed));
        let labels = option.appraisals.iter().filter_map(|appraisal| match appraisal {
            ast::Appraisal::Named(label, _) => Some(*label),
            ast::Appraisal::Expr(_) => None,
        });
        self.reject_repeats("appraisal", labels);
        let mut appraisals = Vec::new();
        for appraisal in &option.appraisals {
            let label = match appraisal {
                ast::Appraisal::Named(label, _) => label.text.into(),
                ast::Appraisal::Expr(ast::Expr { span, .. }) => {
                    syntax::on_one_line(&self.source[span.start..span.end])
                }
            };
            appraisals.push((label, self.appraisal(appraisal)));
        }
        if matches!(consideration, Type::Builtin(Builtin::FixedScore, _)) {
            appraisals.clear();
        }
        Choice {
            name: option.name.map_or("", |name| name.text),
            consideration,
            appraisals,
            action: option.action.unwrap_or(Action::Sequence(Vec::new())),
        }
    }
}
