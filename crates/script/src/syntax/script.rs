//! The grammar of scripts.

use alloc::format;
use alloc::vec::Vec;

use super::ast::{Action, Appraisal, Choice, Condition, Script, Typed, Value};
use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::{Name, nearest};

const HEADINGS: [&str; 3] = ["context", "default", "conditions"];

/// The section that the next item belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Conditions,
    Option,
}

impl<'s> Parser<'s, '_> {
    pub(super) fn script(&mut self) -> Script<'s> {
        let (mut script, mut within) = (Script::default(), Within::Nothing);
        while self.peek(0).kind != Kind::End {
            self.item(|parser| parser.script_item(&mut script, &mut within));
        }
        script
    }

    fn script_item(&mut self, script: &mut Script<'s>, within: &mut Within) -> Parsed<()> {
        let is_name = self.peek(0).kind == Kind::Name;
        let in_option = script.options.last_mut().filter(|_| *within == Within::Option);
        // In an option, a name on its own line is an input.
        let names_reasoner = is_name && self.text(1) == "=" && in_option.is_none();
        if self.at_condition() {
            if *within != Within::Conditions {
                self.report(self.peek(0).span, "a condition belongs under `conditions:`");
                *within = Within::Conditions;
            }
            script.conditions.push(self.condition()?);
        } else if self.at_label() && !self.at_named_appraisal() {
            return self.section(script, within);
        } else if names_reasoner || self.at_reasoner_sign() {
            script.reasoners.push(self.next());
        } else if self.eat("=") {
            *within = Within::Option;
            return self.option(script.options.push_mut(Choice::default()));
        } else if let Some(option) = in_option {
            self.option_item(option)?;
        } else if matches!(self.text(0), "+" | "-" | ">") {
            script.reasoners.push(self.next());
            return self.expected("an option, as in `= Idle : FixedScore`,");
        } else {
            return self.unexpected("`context:`, `default:`, `conditions:` or a reasoner");
        }
        self.end_of_item()
    }

    fn end_of_item(&mut self) -> Parsed<()> {
        let ended = self.peek(0).starts_line || matches!(self.text(0), "->" | "=");
        if ended { Ok(()) } else { self.unexpected("a new line") }
    }

    fn at_label(&self) -> bool {
        self.peek(0).kind == Kind::Name && self.text(1) == ":"
    }

    fn at_condition(&self) -> bool {
        self.at_label() && self.peek(2).kind == Kind::Name && self.text(3) == "["
    }

    fn at_named_appraisal(&self) -> bool {
        self.at_label() && self.peek(2).kind == Kind::Name && self.text(3) == "{"
    }

    fn section(&mut self, script: &mut Script<'s>, within: &mut Within) -> Parsed<()> {
        let (mut heading, _colon) = (self.next(), self.next());
        if !HEADINGS.contains(&heading.text) {
            let Name { text, span } = heading;
            let Some(meant) = nearest(text, HEADINGS) else {
                let message = match within {
                    Within::Nothing => format!("unknown section `{text}`"),
                    Within::Conditions => format!("a condition is written `{text}: All [ .. ]`"),
                    Within::Option => {
                        format!(
                            "write `= {text} : Type` for an option, or `{text} : Type {{ .. }}` for an appraisal"
                        )
                    }
                };
                return self.fail(span, &message);
            };
            self.report(span, &format!("unknown section `{text}`; did you mean `{meant}`?"));
            heading.text = meant;
        }
        script.headings.push(heading);
        *within = Within::Nothing;
        match heading.text {
            "context" => script.contexts.push(self.dotted("the state's type")?),
            "default" => script.defaults.push(self.name("an option's name")?),
            _ => *within = Within::Conditions,
        }
        Ok(())
    }

    fn condition(&mut self) -> Parsed<Condition<'s>> {
        let name = self.name("a condition's name")?;
        let (_colon, mode) = (self.next(), self.next());
        Ok(Condition { name, mode, tests: self.list("[", Self::at_label, Self::expression)? })
    }

    fn option(&mut self, option: &mut Choice<'s>) -> Parsed<()> {
        option.name = Some(self.name("the option's name")?);
        self.expect(":")?;
        let name = self.dotted("a consideration's type")?;
        // On a later line, a parenthesis opens an expression unless an argument follows.
        let has_arguments =
            self.text(0) == "(" && (!self.peek(0).starts_line || self.text(2) == ":");
        let arguments = if has_arguments { self.arguments("(")? } else { Vec::new() };
        option.consideration = Some(Typed { name, arguments });
        Ok(())
    }

    fn option_item(&mut self, option: &mut Choice<'s>) -> Parsed<()> {
        let start = self.peek(0).span;
        if self.eat("->") {
            if option.action.replace(self.action()?).is_some() {
                self.report(start, "a second `->`; for several actions write `Sequence [ a, b ]`");
            }
        } else {
            option.appraisals.push(self.appraisal()?);
            if option.action.is_some() {
                let message = "only a new option can follow an action; \
                    appraisals go before `->`, and several actions in `Sequence [ a, b ]`";
                self.report(start.to(self.previous()), message);
            }
        }
        Ok(())
    }

    fn appraisal(&mut self) -> Parsed<Appraisal<'s>> {
        if !self.at_named_appraisal() {
            return self.expression().map(Appraisal::Expr);
        }
        let label = self.name("an appraisal's name")?;
        let (_colon, name) = (self.next(), self.next());
        Ok(Appraisal::Named(label, Typed { name, arguments: self.arguments("{")? }))
    }

    fn arguments(&mut self, opener: &str) -> Parsed<Vec<(Name<'s>, Value<'s>)>> {
        self.list(opener, |_| false, Self::argument)
    }

    fn argument(&mut self) -> Parsed<(Name<'s>, Value<'s>)> {
        if !self.at_label() {
            return self.unexpected("`parameter: value`");
        }
        let (name, _colon) = (self.next(), self.next());
        let value = if self.text(0) == "[" {
            Value::List(self.list("[", |_| false, Self::appraisal)?)
        } else {
            Value::One(self.appraisal()?)
        };
        Ok((name, value))
    }

    fn action(&mut self) -> Parsed<Action<'s>> {
        let name = self.name("an action")?;
        if self.text(0) != "[" {
            return Ok(Action::Do(name));
        }
        let is_empty = self.text(1) == "]";
        let parts = self.list("[", Self::at_label, Self::action)?;
        if is_empty {
            self.report(name.span, &format!("`{}` needs at least one action", name.text));
        }
        match name.text {
            "Sequence" => Ok(Action::Sequence(parts)),
            "Parallel" => Ok(Action::Parallel(parts)),
            other => {
                self.report(
                    name.span,
                    &format!("expected `Sequence` or `Parallel`, found `{other}`"),
                );
                Ok(Action::Sequence(parts))
            }
        }
    }
}
