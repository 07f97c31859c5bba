//! Walking the tokens: looking ahead, lists, limits, and recovery from a mistake.

use alloc::format;
use alloc::vec::Vec;

use super::MAX_DEPTH;
use super::lexer::{Kind, Token, tokens};
use crate::{Mistakes, Name, Span};

/// The mistake is already recorded.
pub(super) struct Failed;

pub(super) type Parsed<T> = Result<T, Failed>;

pub(super) struct Parser<'s, 'm> {
    source: &'s str,
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    /// The text was nested too deep, and the rest was skipped.
    pub(super) gave_up: bool,
    mistakes: &'m mut Mistakes,
}

fn closer_of(opener: &str) -> Option<&'static str> {
    match opener {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        _ => None,
    }
}

impl<'s, 'm> Parser<'s, 'm> {
    pub(super) fn new(source: &'s str, mistakes: &'m mut Mistakes) -> Self {
        let tokens = tokens(source, mistakes);
        Self { source, tokens, at: 0, depth: 0, gave_up: false, mistakes }
    }

    pub(super) fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn text(&self, ahead: usize) -> &'s str {
        let Span { start, end } = self.peek(ahead).span;
        &self.source[start..end]
    }

    pub(super) fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    pub(super) fn next(&mut self) -> Name<'s> {
        let taken = Name { text: self.text(0), span: self.peek(0).span };
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        taken
    }

    pub(super) fn eat(&mut self, symbol: &str) -> bool {
        let found = self.text(0) == symbol;
        self.at += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`")) }
    }

    /// A name that may have dots.
    pub(super) fn dotted(&mut self, what: &str) -> Parsed<Name<'s>> {
        if self.peek(0).kind == Kind::Name { Ok(self.next()) } else { self.expected(what) }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name<'s>> {
        let name = self.dotted(what)?;
        if name.text.contains('.') {
            return self
                .fail(name.span, &format!("`{}` has a dot, which only a type may", name.text));
        }
        Ok(name)
    }

    pub(super) fn report(&mut self, span: Span, message: &str) {
        if !self.gave_up {
            self.mistakes.add(span, message);
        }
    }

    pub(super) fn fail<T>(&mut self, span: Span, message: &str) -> Parsed<T> {
        self.report(span, message);
        Err(Failed)
    }

    /// Fails at the next token.
    pub(super) fn unexpected<T>(&mut self, what: &str) -> Parsed<T> {
        match self.peek(0) {
            Token { kind: Kind::Mistake, .. } => Err(Failed),
            Token { kind: Kind::End, span, .. } => self.fail(span, &format!("expected {what}")),
            Token { span, .. } => {
                self.fail(span, &format!("expected {what}, found `{}`", self.text(0)))
            }
        }
    }

    /// Fails in the middle of an item: on its own line, if that has ended too soon.
    pub(super) fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        let (next, previous) = (self.peek(0), self.previous());
        if !next.starts_line || next.kind == Kind::Mistake || self.at == 0 {
            return self.unexpected(what);
        }
        let after = &self.source[previous.start..previous.end];
        self.fail(previous, &format!("expected {what} after `{after}`"))
    }

    /// Runs a rule one level deeper. All recursion goes through here.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            self.report(self.previous(), &format!("this is nested deeper than {MAX_DEPTH} levels"));
            (self.gave_up, self.at) = (true, self.tokens.len() - 1);
            return Err(Failed);
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    /// Whether a `+`, `-` or `>` here opens a reasoner.
    pub(super) fn at_reasoner_sign(&self) -> bool {
        matches!(self.text(0), "+" | "-" | ">") && self.text(1) == "="
    }

    /// Whether the next token can stand inside no brackets, so any still open were left open.
    pub(super) fn at_boundary(&self) -> bool {
        let Token { kind, starts_line, .. } = self.peek(0);
        kind == Kind::End
            || self.text(0) == "->"
            || (starts_line && (self.text(0) == "=" || self.at_reasoner_sign()))
    }

    fn at_closer(&self) -> bool {
        matches!(self.text(0), ")" | "]" | "}")
    }

    /// Runs the rule for an item. If that fails, skips to where the next item starts.
    pub(super) fn item<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        let start = self.at;
        let parsed = rule(self).ok();
        if parsed.is_none() && !self.gave_up {
            let (failed_at, in_list) = (self.at.max(start + 1), self.depth > 0);
            let mut open = Vec::new();
            self.at = start;
            while self.peek(0).kind != Kind::End {
                let text = self.text(0);
                let closes_own = open.last() == Some(&text);
                let separates = self.peek(0).starts_line || (in_list && text == ",");
                let ends = (separates && open.is_empty())
                    || (in_list && self.at_closer() && !closes_own)
                    || self.at_boundary();
                if ends && self.at >= failed_at {
                    break;
                }
                open.truncate(open.len() - usize::from(closes_own));
                open.extend(closer_of(text));
                self.at += 1;
            }
        }
        parsed
    }

    /// Items in brackets, separated by commas or line ends. `foreign` spots what can only follow
    /// the list.
    pub(super) fn list<T>(
        &mut self,
        opener: &str,
        foreign: fn(&Self) -> bool,
        rule: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(opener)?;
        let (opened, closer) = (self.previous(), closer_of(opener).unwrap_or_default());
        self.nested(|parser| {
            let mut items = Vec::new();
            while !parser.at_closer() && !parser.at_boundary() && !foreign(parser) {
                items.extend(parser.item(|parser| {
                    let item = rule(parser)?;
                    let separated = parser.peek(0).starts_line || parser.text(0) == ",";
                    if separated || parser.at_closer() || parser.at_boundary() {
                        return Ok(item);
                    }
                    parser.unexpected(&format!("`,`, `{closer}` or a new line"))
                }));
                parser.eat(",");
            }
            if !parser.eat(closer) {
                parser.report(opened, &format!("this `{opener}` has no closing `{closer}`"));
                parser.at += usize::from(parser.at_closer());
            }
            Ok(items)
        })
    }
}
