//! The language's own types as Rust expressions, for attributes and scripts alike.

use gumption_script::check::Builtin;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Ident;

use super::ast::Reasoner;
use super::expand::rng_type;

impl Reasoner<'_> {
    /// A built-in type with `fields`, and its defaults for the rest.
    pub(super) fn builtin(
        &self,
        builtin: Builtin,
        fields: &[TokenStream],
        span: Span,
    ) -> TokenStream {
        let (library, name) = (&self.library, Ident::new(builtin.names()[0], span));
        let mut path = quote!(#library::utility::#name);
        if builtin == Builtin::SumOfChildrenWithPreAppraisals {
            let (state, rng) = (self.state(), rng_type());
            path.extend(quote!(::<&dyn #library::utility::Appraisal<#state, #rng>>));
        }
        with_defaults(&path, fields, span)
    }

    /// The field for a parameter that takes a list of appraisals.
    pub(super) fn list_field(name: &Ident, appraisals: &[TokenStream]) -> TokenStream {
        let list = quote!(&[#(&#appraisals),*]);
        if name == "optional_appraisals" {
            quote!(#name: ::core::option::Option::Some(#list))
        } else {
            quote!(#name: #list)
        }
    }
}

pub(super) fn with_defaults(path: &TokenStream, fields: &[TokenStream], span: Span) -> TokenStream {
    quote_spanned!(span=> #path { #(#fields,)* ..::core::default::Default::default() })
}
