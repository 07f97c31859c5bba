//! What an explanation calls an appraisal.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

/// Its source on one line, without a closure's head. `stringify!` would add spaces of its own.
pub(super) fn label(appraisal: &Expr) -> String {
    let shown = match appraisal {
        Expr::Closure(closure) => &closure.body,
        other => other,
    };
    let mut line = Line::default();
    line.tokens(shown.to_token_stream());
    line.text
}

/// A line and a column.
type Place = (usize, usize);

#[derive(Default)]
struct Line {
    text: String,
    /// Where the last token ended.
    end: Option<Place>,
}

impl Line {
    fn tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            let place = |span: proc_macro::Span| (span.line(), span.column());
            let (start, end) =
                (place(token.span().unwrap().start()), place(token.span().unwrap().end()));
            let TokenTree::Group(group) = token else {
                self.push(&token.to_string(), start, end);
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::None => ("", ""),
            };
            self.push(open, start, (start.0, start.1 + open.len()));
            self.tokens(group.stream());
            self.push(close, (end.0, end.1.saturating_sub(close.len())), end);
        }
    }

    fn push(&mut self, token: &str, start: Place, end: Place) {
        if self.end.replace(end).is_some_and(|last| last != start) && !token.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(token);
    }
}
