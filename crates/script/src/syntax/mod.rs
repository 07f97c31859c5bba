//! Text to syntax tree. The parser recovers from a mistake at the next item, so it always gives a
//! tree, and the checker can add the mistakes in what did parse.

pub(crate) mod ast;
mod expression;
mod lexer;
mod parser;
mod script;

use alloc::string::String;

use crate::{Diagnostics, Mistakes, Span};
use parser::{Parsed, Parser};

/// The size of the longest script or expression that is read: 4 MiB.
pub const MAX_BYTES: usize = 4 << 20;

/// How deep brackets, signs and conditionals may nest.
pub const MAX_DEPTH: usize = 64;

/// Checks only that `source` follows the grammar of a script.
pub fn check_syntax(source: &str) -> Result<(), Diagnostics> {
    let mut mistakes = Mistakes::default();
    script(source, &mut mistakes);
    mistakes.finish(source)
}

/// Gives nothing if the script is past a limit.
pub(crate) fn script<'s>(source: &'s str, mistakes: &mut Mistakes) -> Option<ast::Script<'s>> {
    parse(source, mistakes, |parser| Ok(parser.script()))
}

pub(crate) fn expression<'s>(source: &'s str, mistakes: &mut Mistakes) -> Option<ast::Expr<'s>> {
    parse(source, mistakes, |parser| parser.lone_expression())
}

fn parse<'s, T>(
    source: &'s str,
    mistakes: &mut Mistakes,
    rule: impl FnOnce(&mut Parser<'s, '_>) -> Parsed<T>,
) -> Option<T> {
    if source.len() > MAX_BYTES {
        mistakes.add(Span::default(), "the text is over the limit of 4 MiB");
        return None;
    }
    let mut parser = Parser::new(source, mistakes);
    let parsed = rule(&mut parser);
    parsed.ok().filter(|_| !parser.gave_up)
}

/// The tokens of `source` on one line, without comments.
pub(crate) fn on_one_line(source: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in lexer::tokens(source, &mut Mistakes::default()) {
        if token.span.start > end {
            line.push(' ');
        }
        line.push_str(&source[token.span.start..token.span.end]);
        end = token.span.end;
    }
    line
}
