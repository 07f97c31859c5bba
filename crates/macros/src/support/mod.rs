//! What every derive shares.

mod fields;
mod for_context;
mod keys;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{DeriveInput, Ident, Path, parse_macro_input, parse_quote};

pub(crate) use fields::{Shape, tier};
pub(crate) use for_context::ForContext;
pub(crate) use keys::{set_once, unknown_key};

/// Runs a derive whose generated code finds the library at `::library`.
pub(crate) fn derive(
    input: proc_macro::TokenStream,
    library: &str,
    expand: fn(&DeriveInput, Library) -> TokenStream,
) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let library = Ident::new(library, Span::call_site());
    expand(&input, Library(parse_quote!(::#library))).into()
}

/// The crate that generated code names. Interpolated, it is that crate's `__private` module, which
/// the facade and the single-system crates fill alike.
#[derive(Clone)]
pub(crate) struct Library(pub(crate) Path);

impl ToTokens for Library {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let path = &self.0;
        tokens.extend(quote!(#path::__private));
    }
}

/// A local variable that users' expressions can neither see nor hide.
pub(crate) fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// Collects errors, so that a derive reports every mistake and still writes an impl. Without the
/// impl, one mistake would bring an error from every use of the type.
#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn add(&mut self, at: impl ToTokens, message: impl std::fmt::Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    pub(crate) fn check<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(syn::Error::to_compile_error));
    }
}
