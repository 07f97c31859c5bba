//! The grammar of expressions.

use alloc::vec::Vec;

use super::ast::{Binary, Expr, Term};
use super::lexer::{Kind, unquote};
use super::parser::{Parsed, Parser};

/// An operator and how tightly it binds.
fn binary(symbol: &str) -> Option<(Binary, u8)> {
    Some(match symbol {
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "==" => (Binary::Equal, 3),
        "!=" => (Binary::NotEqual, 3),
        "<" => (Binary::Less, 4),
        "<=" => (Binary::AtMost, 4),
        ">" => (Binary::Greater, 4),
        ">=" => (Binary::AtLeast, 4),
        "+" => (Binary::Add, 5),
        "-" => (Binary::Subtract, 5),
        "*" => (Binary::Multiply, 6),
        "/" => (Binary::Divide, 6),
        "%" => (Binary::Remainder, 6),
        _ => return None,
    })
}

/// What a line end does to a complete expression.
#[derive(Clone, Copy, PartialEq)]
enum LineEnd {
    Closes,
    /// It is inside parentheses.
    Ignored,
}

type Terms<'s> = Vec<Term<'s>>;

impl<'s> Parser<'s, '_> {
    /// An expression that is an item of a script.
    pub(super) fn expression(&mut self) -> Parsed<Expr<'s>> {
        let text = self.text(0);
        if self.peek(0).starts_line && text != "-" && (binary(text).is_some() || text == "?") {
            let message = "a line cannot start with an operator; end the line before with it";
            return self.fail(self.peek(0).span, message);
        } else if self.peek(0).kind == Kind::Symbol && !matches!(text, "(" | "!" | "-") {
            return self.unexpected("a value");
        }
        self.whole(LineEnd::Closes)
    }

    /// An expression that is the whole text.
    pub(super) fn lone_expression(&mut self) -> Parsed<Expr<'s>> {
        let expr = self.whole(LineEnd::Ignored)?;
        if self.peek(0).kind == Kind::End { Ok(expr) } else { self.unexpected("an operator") }
    }

    fn whole(&mut self, line_end: LineEnd) -> Parsed<Expr<'s>> {
        let (start, mut terms) = (self.peek(0).span, Vec::new());
        self.conditional(&mut terms, line_end)?;
        Ok(Expr { terms, span: start.to(self.previous()) })
    }

    fn goes_on(&self, line_end: LineEnd) -> bool {
        line_end == LineEnd::Ignored || !self.peek(0).starts_line
    }

    /// A chain of "else if" is a loop, so it is not nesting.
    fn conditional(&mut self, terms: &mut Terms<'s>, line_end: LineEnd) -> Parsed<()> {
        let mut open = 0;
        self.operation(terms, line_end, 0)?;
        while self.goes_on(line_end) && self.eat("?") {
            self.nested(|parser| parser.conditional(terms, line_end))?;
            self.expect(":")?;
            self.operation(terms, line_end, 0)?;
            open += 1;
        }
        terms.extend((0..open).map(|_| Term::Conditional));
        Ok(())
    }

    /// Operands joined by operators that bind tighter than `above`.
    fn operation(&mut self, terms: &mut Terms<'s>, line_end: LineEnd, above: u8) -> Parsed<()> {
        self.operand(terms, line_end)?;
        while self.goes_on(line_end)
            && let Some((operator, binds)) = binary(self.text(0))
            && binds > above
        {
            self.next();
            self.operation(terms, line_end, binds)?;
            terms.push(Term::Binary(operator));
        }
        if self.text(0) == "=" && !self.peek(0).starts_line && self.text(2) != ":" {
            return self.fail(self.peek(0).span, "`=` opens an option; compare with `==`");
        }
        Ok(())
    }

    fn operand(&mut self, terms: &mut Terms<'s>, line_end: LineEnd) -> Parsed<()> {
        let (kind, text) = (self.peek(0).kind, self.text(0));
        let term = match (kind, text) {
            (Kind::Number(value), _) => {
                self.next();
                Term::Number(value)
            }
            (Kind::Text, _) => Term::Text(unquote(text), self.next().span),
            (Kind::Name, "true" | "false") => Term::Bool(self.next().text == "true"),
            (Kind::Name, _) => {
                let name = self.name("a value")?;
                if self.goes_on(line_end) && self.eat("(") {
                    Term::Call(name, self.nested(|parser| parser.call(terms))?)
                } else {
                    Term::Name(name)
                }
            }
            (_, "!" | "-") => {
                self.next();
                self.nested(|parser| parser.operand(terms, line_end))?;
                if text == "!" { Term::Not } else { Term::Negate }
            }
            (_, "(") => {
                self.next();
                self.nested(|parser| parser.conditional(terms, LineEnd::Ignored))?;
                return self.expect(")");
            }
            _ => return self.expected("a value"),
        };
        terms.push(term);
        Ok(())
    }

    /// A function's arguments, up to its `)`. Gives their count.
    fn call(&mut self, terms: &mut Terms<'s>) -> Parsed<usize> {
        let mut count = 0;
        while !self.eat(")") {
            self.conditional(terms, LineEnd::Ignored)?;
            count += 1;
            if !self.eat(",") && self.text(0) != ")" && !self.peek(0).starts_line {
                return self.expected("`,` or `)`");
            }
        }
        Ok(count)
    }
}
