//! The user's code in an attribute: a closure, a path to a function, or a plain value.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use super::variant::Variant;
use crate::support::{Errors, Library, local};

pub(super) struct Code {
    pub(super) expr: Expr,
    /// As the user typed it, without a closure's parameters.
    pub(super) text: String,
}

impl Parse for Code {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let expr: Expr = input.parse()?;
        Ok(Self { text: source_text(body(&expr)), expr })
    }
}

impl Code {
    /// Whether it is to be called with the state, and is not itself the value.
    pub(super) fn is_function(&self, variant: &Variant<'_>) -> bool {
        match &self.expr {
            Expr::Closure(_) => true,
            Expr::Path(path) => {
                let is_field = path.path.get_ident().is_some_and(|name| variant.has_field(name));
                !is_field && path.path.segments.last().is_some_and(|last| !is_upper(&last.ident))
            }
            _ => false,
        }
    }

    /// Keeps the code only if it takes just the state, or nothing.
    pub(super) fn check(
        slot: &mut Option<Self>,
        key: &str,
        variant: &Variant<'_>,
        errors: &mut Errors,
    ) {
        let Some(code) = slot else { return };
        let state = Ident::new("s", proc_macro2::Span::call_site());
        let problem = match &code.expr {
            Expr::Closure(closure) if closure.inputs.len() == 1 => return,
            Expr::Closure(closure) => {
                let (open, close) = (closure.or1_token, closure.or2_token);
                let advice = match (key, closure.inputs.len()) {
                    ("when" | "during", 2) => "; to reject a binding, filter it out in `each`",
                    (_, 2..) => "; the variant's fields are in scope by name",
                    _ => "",
                };
                let message = format!("`{key}` takes just the state: write `|s| ..`{advice}");
                syn::Error::new_spanned(quote!(#open #close), message)
            }
            _ if code.is_function(variant) => return,
            expr if matches!(key, "effect" | "expect")
                || (mentions(expr, &state) && !variant.has_field(&state)) =>
            {
                let message = format!("`{key}` needs a closure: write `|s| {}`", code.text);
                syn::Error::new_spanned(expr, message)
            }
            _ => return,
        };
        errors.check::<()>(Err(problem));
        *slot = None;
    }

    /// Its value for the state at hand. `helper` names one of the library's `typed` functions.
    pub(super) fn evaluate(
        &self,
        helper: &str,
        variant: &Variant<'_>,
        library: &Library,
    ) -> TokenStream {
        let (expr, state) = (&self.expr, local("state"));
        let helper = Ident::new(helper, proc_macro2::Span::call_site());
        if self.is_function(variant) {
            quote!(#library::typed::#helper(#state, #expr))
        } else {
            expr.to_token_stream()
        }
    }

    /// Its value as a cost.
    pub(super) fn cost(&self, variant: &Variant<'_>, library: &Library) -> TokenStream {
        let (value, at) = (self.evaluate("value", variant, library), self.blame());
        let name = Ident::new("__cost", at);
        let to_f64 = quote!(#library::Cost::to_f64).into_iter().map(|mut token| {
            token.set_span(token.span().located_at(at));
            token
        });
        quote_spanned!(at=> { let #name = #value; #(#to_f64)*(#name) })
    }

    /// Its value as an iterator. Unlike an unmet bound, a missing method gives only one error.
    pub(super) fn bindings(&self, variant: &Variant<'_>, library: &Library) -> TokenStream {
        let value = self.evaluate("value", variant, library);
        quote_spanned!(self.blame()=> (#value).into_iter())
    }

    /// For generated code whose errors are this code's fault.
    fn blame(&self) -> proc_macro2::Span {
        proc_macro2::Span::mixed_site().located_at(body(&self.expr).span())
    }
}

/// A closure's body, or else the whole expression.
pub(super) fn body(expr: &Expr) -> &Expr {
    if let Expr::Closure(closure) = expr { &closure.body } else { expr }
}

pub(super) fn is_upper(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}

/// Whether `name` appears anywhere in the code, even inside a format string.
pub(super) fn mentions(code: &impl ToTokens, name: &Ident) -> bool {
    code.to_token_stream().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(&group.stream(), name),
        TokenTree::Literal(literal) => literal.to_string().contains(&format!("{{{name}")),
        TokenTree::Punct(_) => false,
    })
}

/// The code on one line, spaced as it was typed. Printing the tokens would space them all apart.
pub(super) fn source_text(code: &impl ToTokens) -> String {
    fn write(tokens: TokenStream, text: &mut String, end: &mut Option<(usize, usize)>) {
        let add = |piece: &str, span: proc_macro2::Span, text: &mut String, end: &mut _| {
            let (from, to) = (span.unwrap().start(), span.unwrap().end());
            let before = Option::replace(end, (to.line(), to.column()));
            let wraps = before.is_some_and(|(line, _)| line != from.line());
            let hugs = text.ends_with(['(', '[']) || matches!(piece, "." | ")" | "]");
            if before.is_some_and(|end| end != (from.line(), from.column())) && !(wraps && hugs) {
                text.push(' ');
            }
            text.push_str(piece);
        };
        for token in tokens {
            let TokenTree::Group(group) = &token else {
                add(&token.to_string(), token.span(), text, end);
                continue;
            };
            let Some((open, close)) = brackets(group.delimiter()) else {
                write(group.stream(), text, end);
                continue;
            };
            // A group that syn has rebuilt has one span for both of its brackets.
            let span = group.span().unwrap();
            add(open, span.start().into(), text, end);
            *end = end.map(|(line, column)| (line, column + 1));
            write(group.stream(), text, end);
            text.push_str(if close == "}" && !group.stream().is_empty() { " }" } else { close });
            *end = Some((span.end().line(), span.end().column()));
        }
    }
    let mut text = String::new();
    write(code.to_token_stream(), &mut text, &mut None);
    text
}

fn brackets(delimiter: proc_macro2::Delimiter) -> Option<(&'static str, &'static str)> {
    match delimiter {
        proc_macro2::Delimiter::Parenthesis => Some(("(", ")")),
        proc_macro2::Delimiter::Bracket => Some(("[", "]")),
        proc_macro2::Delimiter::Brace => Some(("{", "}")),
        proc_macro2::Delimiter::None => None,
    }
}
