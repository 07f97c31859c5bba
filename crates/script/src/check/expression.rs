//! Reduces an expression to operations.

use alloc::format;
use alloc::vec::Vec;

use super::{Checker, Value};
use crate::Name;
use crate::ops::Op;
use crate::syntax::ast::{Binary, Expr, Term};

/// Each function, with how it is called.
const FUNCTIONS: [(&str, &str); 10] = [
    ("abs", "x"),
    ("clamp", "x, low, high"),
    ("linear", "x, from, to"),
    ("logistic", "x, steepness, midpoint"),
    ("logit", "x, steepness"),
    ("max", "a, b, .."),
    ("min", "a, b, .."),
    ("piecewise", "x, x0, y0, x1, y1, .."),
    ("power", "x, exponent"),
    ("smoothstep", "x, from, to"),
];

impl<'s> Checker<'s, '_> {
    pub(super) fn expression(&mut self, expr: &Expr<'s>) -> Value {
        let mut stack = Vec::new();
        for term in &expr.terms {
            let arity = match term {
                Term::Number(_) | Term::Bool(_) | Term::Text(..) | Term::Name(_) => 0,
                Term::Not | Term::Negate => 1,
                Term::Binary(_) => 2,
                Term::Conditional => 3,
                Term::Call(_, count) => *count,
            };
            let first = stack.len() - arity;
            let value = self.term(term, &stack[first..]);
            stack.truncate(first);
            stack.push(value);
        }
        stack[0]
    }

    fn term(&mut self, term: &Term<'s>, operands: &[Value]) -> Value {
        let graph = &mut self.graph;
        match *term {
            Term::Number(number) => graph.number(number),
            Term::Bool(flag) => graph.number(f32::from(flag)),
            Term::Name(name) => graph.named(name),
            Term::Not => graph.choose(operands[0], Value::FALSE, Value::TRUE),
            Term::Negate => graph.apply(Op::Negate, operands),
            Term::Binary(operator) => self.binary(operator, operands[0], operands[1]),
            Term::Conditional => graph.choose(operands[0], operands[1], operands[2]),
            Term::Call(name, _) => self.call(name, operands),
            Term::Text(_, span) => {
                self.mistakes.add(span, "a string can only be an argument of a host's type");
                Value::FALSE
            }
        }
    }

    fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        let (graph, yes, no) = (&mut self.graph, Value::TRUE, Value::FALSE);
        match operator {
            Binary::Or => graph.or(a, b),
            Binary::And => graph.and(a, b),
            Binary::Equal => graph.apply(Op::IfEqual, &[a, b, yes, no]),
            Binary::NotEqual => graph.apply(Op::IfEqual, &[a, b, no, yes]),
            Binary::Less => graph.apply(Op::IfLess, &[a, b, yes, no]),
            Binary::AtMost => graph.apply(Op::IfAtMost, &[a, b, yes, no]),
            Binary::Greater => graph.apply(Op::IfLess, &[b, a, yes, no]),
            Binary::AtLeast => graph.apply(Op::IfAtMost, &[b, a, yes, no]),
            Binary::Add => graph.apply(Op::Add, &[a, b]),
            Binary::Subtract => graph.apply(Op::Subtract, &[a, b]),
            Binary::Multiply => graph.apply(Op::Multiply, &[a, b]),
            Binary::Divide => graph.apply(Op::Divide, &[a, b]),
            Binary::Remainder => graph.apply(Op::Remainder, &[a, b]),
        }
    }

    fn call(&mut self, name: Name<'s>, arguments: &[Value]) -> Value {
        let graph = &mut self.graph;
        match (name.text, arguments) {
            ("abs", [_]) => graph.apply(Op::Abs, arguments),
            ("linear", [_, _, _]) => graph.apply(Op::Linear, arguments),
            ("logistic", [_, _, _]) => graph.apply(Op::Logistic, arguments),
            ("logit", [_, _]) => graph.apply(Op::Logit, arguments),
            ("power", [_, _]) => graph.apply(Op::Power, arguments),
            ("smoothstep", [_, _, _]) => graph.apply(Op::Smoothstep, arguments),
            ("clamp", &[x, low, high]) => {
                let raised = graph.apply(Op::Max, &[x, low]);
                graph.apply(Op::Min, &[raised, high])
            }
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let op = if name.text == "min" { Op::Min } else { Op::Max };
                rest.iter().fold(*first, |best, &next| graph.apply(op, &[best, next]))
            }
            ("piecewise", [x, points @ ..]) if points.len() >= 4 && points.len() % 2 == 0 => {
                self.piecewise(name, *x, points.as_chunks().0)
            }
            (text, _) => {
                match FUNCTIONS.iter().find(|(known, _)| *known == text) {
                    Some((_, usage)) => {
                        let message = format!("wrong number of arguments; write `{text}({usage})`");
                        self.mistakes.add(name.span, message);
                    }
                    None => self.mistakes.unknown("function", name, FUNCTIONS.map(|each| each.0)),
                }
                Value::FALSE
            }
        }
    }

    /// A choice among the segments, built from the last to the first.
    fn piecewise(&mut self, name: Name<'s>, x: Value, points: &[[Value; 2]]) -> Value {
        let graph = &mut self.graph;
        if !points.iter().filter_map(|&[x, _]| graph.as_number(x)).is_sorted() {
            self.mistakes.add(name.span, "the points of `piecewise` must be in order of x");
        }
        let last = points[points.len() - 1][1];
        points.array_windows().rfold(last, |beyond, &[[x0, y0], [x1, y1]]| {
            let share = graph.apply(Op::Linear, &[x, x0, x1]);
            let within = graph.apply(Op::Mix, &[y0, y1, share]);
            graph.apply(Op::IfAtMost, &[x1, x, beyond, within])
        })
    }
}
