//! The head of an impl whose trait takes a context: for behaviours and children alike.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{DeriveInput, Generics, Type, parse_quote, parse_quote_spanned};

use super::Library;

pub(crate) struct ForContext<'a> {
    input: &'a DeriveInput,
    generics: Generics,
    pub(crate) context: TokenStream,
}

impl<'a> ForContext<'a> {
    /// For the context `given`, or else for any in which all of `parts` are behaviours.
    pub(crate) fn new<'t>(
        input: &'a DeriveInput,
        library: &Library,
        given: Option<&Type>,
        parts: impl Iterator<Item = &'t Type>,
    ) -> Self {
        let mut generics = input.generics.clone();
        if given.is_none() {
            generics.params.push(parse_quote!(__C));
            generics.make_where_clause().predicates.extend(parts.map(
                |ty| -> syn::WherePredicate {
                    parse_quote_spanned!(ty.span()=> #ty: #library::Behavior<__C>)
                },
            ));
        }
        Self { input, generics, context: given.map_or(quote!(__C), Type::to_token_stream) }
    }

    /// `impl Trait<Context> for Type`, up to its brace.
    pub(crate) fn header(&self, name: TokenStream) -> TokenStream {
        let Self { input: DeriveInput { ident, generics: own, .. }, generics, context } = self;
        let (_, type_generics, _) = own.split_for_impl();
        let (impl_generics, _, where_clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            #[allow(unused_variables)]
            impl #impl_generics #name<#context> for #ident #type_generics #where_clause
        }
    }
}
