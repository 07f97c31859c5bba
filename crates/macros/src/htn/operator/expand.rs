//! Writes `impl Operator`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::ast::{KEYS, Operators};
use crate::htn::always_inline;
use crate::htn::variant::{common_items, includes};
use crate::support::local;

/// A call on a known variant folds to that variant's code only once it is inlined. For a large
/// enum, inlining every call first would make the build quadratic.
const MAX_ALWAYS_INLINED: usize = 32;

pub(super) fn operator(operators: &Operators<'_>) -> TokenStream {
    let Operators { input, library, state, all } = operators;
    let (name, (impl_generics, type_generics, where_clause)) =
        (&input.ident, input.generics.split_for_impl());
    let infos = all.iter().map(|operator| {
        let name = operator.variant.name().unraw().to_string();
        let when = operator.code("when").map(|when| &when.text).into_iter();
        (&operator.variant, quote!(#library::OperatorInfo::new(#name) #(.when(#when))*))
    });
    let common =
        common_items(library, &quote!(#library::Operator), &quote!(#library::OperatorInfo), infos);
    let methods = KEYS.iter().filter_map(|key| method(operators, key));
    let includes = includes(input, all.iter().map(|operator| &operator.variant), library);
    quote! {
        #[automatically_derived]
        impl #impl_generics #library::Operator for #name #type_generics #where_clause {
            type State = #state;
            #common
            #(#methods)*
        }
        #includes
    }
}

/// The trait's method for one key, unless no variant sets it.
fn method(operators: &Operators<'_>, key: &str) -> Option<TokenStream> {
    let Operators { library, all, .. } = operators;
    let option = quote!(::core::option::Option);
    let (borrow, output, default) = match key {
        "when" => (quote!(&), quote!(bool), quote!(true)),
        "cost" => (quote!(&), quote!(f64), quote!(1.0)),
        "timeout" => (quote!(&), quote!(#option<::core::time::Duration>), quote!(#option::None)),
        _ => (quote!(&mut), quote!(()), quote!({})),
    };
    let (function, state) = (format_ident!("{key}"), local("state"));
    let arms = all.iter().filter_map(|operator| {
        let variant = &operator.variant;
        let Some(code) = operator.code(key) else {
            let call = |inner: &_, state| quote!(#library::Operator::#function(#inner, #state));
            return variant.delegate(borrow.clone(), call);
        };
        let value = match key {
            "when" => code.evaluate("condition", variant, library),
            "cost" => code.cost(variant, library),
            "timeout" => {
                let time = code.evaluate("value", variant, library);
                quote!(#option::Some(#time))
            }
            _ => code.evaluate("effect", variant, library),
        };
        let (pattern, fields) = variant.bind(&code.expr, library);
        Some(quote!(#pattern => { #fields #value }))
    });
    let arms: Vec<_> = arms.collect();
    let inline = if all.len() <= MAX_ALWAYS_INLINED { always_inline() } else { quote!(#[inline]) };
    (!arms.is_empty()).then(|| {
        quote! {
            #inline
            #[allow(unreachable_patterns, unused_variables)]
            fn #function(&self, #state: #borrow Self::State) -> #output {
                match self {
                    #(#arms)*
                    _ => #default,
                }
            }
        }
    })
}
