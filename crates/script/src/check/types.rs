//! Checks types and their arguments.

use alloc::format;
use alloc::string::String;
use std::collections::HashSet;

use super::builtin::Takes;
use super::{Appraisal, Argument, Builtin, Checker, Constant, Custom, Role, Type};
use crate::syntax::ast::{self, Term};
use crate::{CompareMethod, Name, PreCheckMode};

macro_rules! by_name {
    ($kind:ident: $($value:ident),*) => { &[$((stringify!($value), $kind::$value)),*] };
}

const COMPARE_METHODS: &[(&str, CompareMethod)] = by_name!(
    CompareMethod: EqualTo, NotEqualTo, GreaterThan, LessThan, GreaterOrEqualTo, LessOrEqualTo
);
const PRE_CHECK_MODES: &[(&str, PreCheckMode)] = by_name!(PreCheckMode: AllRequired, AnySuffice);

impl<'s> Checker<'s, '_> {
    pub(super) fn appraisal(&mut self, appraisal: &ast::Appraisal<'s>) -> Appraisal {
        match appraisal {
            ast::Appraisal::Expr(expr) => Appraisal::Value(self.expression(expr)),
            ast::Appraisal::Named(_, typed) => Appraisal::Typed(self.typed(Role::Appraisal, typed)),
        }
    }

    pub(super) fn typed(&mut self, role: Role, typed: &ast::Typed<'s>) -> Type {
        let mut seen = HashSet::<String>::new();
        for (name, _) in &typed.arguments {
            if !seen.insert(Name::fold(name.text).collect()) {
                self.mistakes.add(name.span, format!("the parameter `{}` is repeated", name.text));
            }
        }
        let (name, arguments) = (typed.name, typed.arguments.iter());
        if name.text.contains('.') {
            let arguments = arguments.map(|(name, value)| (*name, self.constant(*name, value)));
            let custom = Custom { role, name, arguments: arguments.collect() };
            self.customs.push(custom);
            Type::Custom(self.customs.len() - 1)
        } else if let Some(builtin) = Builtin::find(role, name.text) {
            let arguments =
                arguments.filter_map(|(name, value)| self.argument(builtin, *name, value));
            Type::Builtin(builtin, arguments.collect())
        } else {
            let text = name.text.strip_suffix("Consideration").unwrap_or(name.text);
            let known = Builtin::all(role).flat_map(Builtin::names).copied();
            self.mistakes.unknown(role.noun(), Name { text, ..name }, known);
            Type::STAND_IN
        }
    }

    fn argument(
        &mut self,
        builtin: Builtin,
        name: Name<'s>,
        value: &ast::Value<'s>,
    ) -> Option<(&'static str, Argument)> {
        let &(parameter, takes) = self.mistakes.find("parameter", name, builtin.parameters())?;
        let expr = match value {
            ast::Value::One(ast::Appraisal::Expr(expr)) => Some(expr),
            _ => None,
        };
        let argument = match (takes, value, expr.map(|expr| &expr.terms[..])) {
            (Takes::Number, _, Some(_)) => Argument::Number(self.expression(expr?)),
            (Takes::Flag, _, Some(&[Term::Bool(flag)])) => Argument::Flag(flag),
            (Takes::Compare, _, Some(&[Term::Name(value)])) => {
                Argument::Compare(self.mistakes.find("value", value, COMPARE_METHODS)?.1)
            }
            (Takes::PreCheck, _, Some(&[Term::Name(value)])) => {
                Argument::PreCheck(self.mistakes.find("value", value, PRE_CHECK_MODES)?.1)
            }
            (Takes::List, ast::Value::List(list), _) => {
                Argument::List(list.iter().map(|each| self.appraisal(each)).collect())
            }
            (Takes::List, ast::Value::One(one), _) => Argument::List([self.appraisal(one)].into()),
            _ => {
                let wanted = match takes {
                    Takes::Number | Takes::List => "a number",
                    Takes::Flag => "`true` or `false`",
                    Takes::Compare => "a name such as `GreaterThan`",
                    Takes::PreCheck => "`AllRequired` or `AnySuffice`",
                };
                self.mistakes.add(name.span, format!("`{}` takes {wanted}", name.text));
                return None;
            }
        };
        Some((parameter, argument))
    }

    fn constant(&mut self, name: Name<'s>, value: &ast::Value<'s>) -> Constant<'s> {
        match value {
            ast::Value::One(one) => self.single_constant(name, one),
            ast::Value::List(list) => {
                Constant::List(list.iter().map(|each| self.single_constant(name, each)).collect())
            }
        }
    }

    fn single_constant(&mut self, name: Name<'s>, value: &ast::Appraisal<'s>) -> Constant<'s> {
        if let ast::Appraisal::Expr(expr) = value {
            match &expr.terms[..] {
                [Term::Bool(flag)] => return Constant::Flag(*flag),
                [Term::Text(text, _)] => return Constant::Text(text.clone()),
                [Term::Name(name)] => return Constant::Name(*name),
                _ => {}
            }
            let value = self.expression(expr);
            if let Some(number) = self.graph.as_number(value) {
                return Constant::Number(number);
            }
        }
        let message = format!("`{}` must be constant, as it is for a host's type", name.text);
        self.mistakes.add(name.span, message);
        Constant::Number(0.0)
    }
}
