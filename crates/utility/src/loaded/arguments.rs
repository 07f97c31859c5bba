//! The arguments that a script gives one of the host's types.

use alloc::format;
use alloc::vec::Vec;

use gumption_script::check::{Constant, Custom};
use gumption_script::{Mistakes, Name};

/// The arguments that a script gives one of the host's types.
///
/// Names match whatever their case and underscores. Each method gives `None` for an argument that
/// is left out. One of the wrong kind, or one that is never asked for, is a mistake in the script.
#[derive(Debug)]
pub struct Arguments<'a> {
    custom: &'a Custom<'a>,
    asked: Vec<&'static str>,
    mistakes: &'a mut Mistakes,
}

impl<'a> Arguments<'a> {
    /// Lets `make` ask for the arguments, and reports those that it does not.
    pub(super) fn read<T>(
        custom: &'a Custom<'a>,
        mistakes: &'a mut Mistakes,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut arguments = Self { custom, asked: Vec::new(), mistakes };
        let made = make(&mut arguments);
        let Self { asked, mistakes, .. } = arguments;
        for &(name, _) in &custom.arguments {
            if !asked.iter().any(|asked| name.resembles(asked)) {
                mistakes.unknown("parameter", name, asked.iter().copied());
            }
        }
        made
    }

    /// A number.
    pub fn number(&mut self, parameter: &'static str) -> Option<f32> {
        self.take(parameter, "a number", as_number)
    }

    /// Numbers in brackets.
    pub fn numbers(&mut self, parameter: &'static str) -> Option<Vec<f32>> {
        self.take(parameter, "a list of numbers", |given| match given {
            Constant::List(list) => list.iter().map(as_number).collect(),
            _ => None,
        })
    }

    /// `true` or `false`.
    pub fn flag(&mut self, parameter: &'static str) -> Option<bool> {
        self.take(parameter, "`true` or `false`", |given| match given {
            Constant::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    /// A string in quotes.
    pub fn text(&mut self, parameter: &'static str) -> Option<&'a str> {
        self.take(parameter, "a string in quotes", |given| match given {
            Constant::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// One of some named values.
    pub fn one_of<T: Clone>(&mut self, parameter: &'static str, values: &[(&str, T)]) -> Option<T> {
        let name = self.take(parameter, "a name", |given| match given {
            Constant::Name(name) => Some(*name),
            _ => None,
        })?;
        self.mistakes.find("value", name, values).map(|(_, value)| value.clone())
    }

    /// Fails the load with a message at `parameter`, or at the type if that is left out.
    pub fn reject(&mut self, parameter: &str, message: &str) {
        let at = self.given(parameter).map_or(self.custom.name, |(name, _)| *name);
        self.mistakes.add(at.span, message);
    }

    fn given(&self, parameter: &str) -> Option<&'a (Name<'a>, Constant<'a>)> {
        self.custom.arguments.iter().find(|(name, _)| name.resembles(parameter))
    }

    fn take<T>(
        &mut self,
        parameter: &'static str,
        kind: &str,
        convert: impl FnOnce(&'a Constant<'a>) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(parameter);
        let (name, given) = self.given(parameter)?;
        let converted = convert(given);
        if converted.is_none() {
            self.mistakes.add(name.span, format!("`{}` takes {kind}", name.text));
        }
        converted
    }
}

fn as_number(given: &Constant<'_>) -> Option<f32> {
    match given {
        Constant::Number(number) => Some(*number),
        _ => None,
    }
}
