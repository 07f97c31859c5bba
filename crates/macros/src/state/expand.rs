//! Writes `impl WorldState`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Member, parse_quote};

use super::ast::State;
use crate::support::{Shape, local, tier};

pub(super) fn world_state(state: &State<'_>) -> TokenStream {
    let State { input, library, .. } = state;
    let name = &input.ident;
    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#library::WorldState));
    }
    for parameter in generics.lifetimes_mut() {
        parameter.bounds.push(parse_quote!('static));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let identity = Shape::identity(&state.varying, library);
    let table = field_table(state);
    let copying = state.whole.as_ref().map(|whole| copying(state, whole));
    let weight = weight(state);
    quote! {
        #[allow(unused_imports)]
        const _: () = {
            use #library::tiers::{
                Compare as _, CompareByEq as _, CompareFloats as _, NotNumber as _, Show as _,
                Store as _, StoreShared as _,
            };

            #[automatically_derived]
            impl #impl_generics #library::WorldState for #name #type_generics #where_clause {
                const FIELDS: &'static [#library::Field<Self>] = &[#(#table),*];
                #identity
                #copying
                #weight
            }
        };
    }
}

fn field_table(state: &State<'_>) -> Vec<TokenStream> {
    let library = &state.library;
    let (a, b, f) = (local("a"), local("b"), local("f"));
    let stored = state.whole.iter().flat_map(|shape| &shape.fields).map(|(member, field)| {
        let (ty, tier) = (&field.ty, tier(library, &field.ty));
        let name = match member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        // A constant field is listed, so that scripts can read it, but never differs.
        let same = if state.varying[0].fields.iter().any(|(varying, _)| varying == member) {
            let (left, right) = (quote!(#a.#member), quote!(#b.#member));
            quote_spanned!(ty.span()=> |#a, #b| #tier.same(&#left, &#right))
        } else {
            quote!(|_, _| true)
        };
        quote! {
            #library::Field {
                name: #name,
                same: #same,
                show: |#a, #f| #tier.show(&#a.#member, #f),
                number: if #library::tiers::Of::<#ty>::IS_NUMBER {
                    ::core::option::Option::Some(|#a| #library::tiers::Of::<#ty>::to_f32(&#a.#member))
                } else {
                    ::core::option::Option::None
                },
            }
        }
    });
    let computed = state.computed.iter().map(|(name, compute)| {
        let name = name.unraw().to_string();
        let value = |state| quote!(#library::tiers::compute::<Self, _>(#state, #compute));
        let (left, right) = (value(&a), value(&b));
        let number = |value| quote!(#library::Number::to_f32(&#value));
        let (left_number, right_number) = (number(&left), number(&right));
        quote! {
            #library::Field {
                name: #name,
                same: |#a, #b| #library::WorldState::same(&#left_number, &#right_number),
                show: |#a, #f| ::core::fmt::Debug::fmt(&#left, #f),
                number: ::core::option::Option::Some(|#a| #left_number),
            }
        }
    });
    stored.chain(computed).collect()
}

/// `assign` and `apply_changes`, which a struct does field by field.
fn copying(state: &State<'_>, whole: &Shape<'_>) -> TokenStream {
    let (from, to) = (local("from"), local("to"));
    let assign = whole.fields.iter().map(|(member, field)| {
        let tier = tier(&state.library, &field.ty);
        quote!(#tier.assign(&mut self.#member, &#from.#member);)
    });
    let apply = state.varying[0].fields.iter().map(|(member, field)| {
        let tier = tier(&state.library, &field.ty);
        let (before, after) = (quote!(#from.#member), quote!(#to.#member));
        let same = quote_spanned!(field.ty.span()=> #tier.same(&#before, &#after));
        quote!(#tier.apply_changes(&mut self.#member, &#before, &#after, || #same);)
    });
    quote! {
        #[inline]
        fn assign(&mut self, #from: &Self) {
            if ::core::mem::needs_drop::<Self>() {
                #(#assign)*
            } else {
                *self = ::core::clone::Clone::clone(#from);
            }
        }

        fn apply_changes(&mut self, #from: &Self, #to: &Self) {
            #(#apply)*
        }
    }
}

fn weight(state: &State<'_>) -> TokenStream {
    let shapes = state.whole.as_ref().map_or(&state.varying[..], std::slice::from_ref);
    let arms = shapes.iter().map(|shape| {
        let (pattern, names) = shape.bind("a");
        let tiers = shape.fields.iter().map(|(_, field)| tier(&state.library, &field.ty));
        quote!(#pattern => 0 #(+ #tiers.heap_bytes(#names))*,)
    });
    quote! {
        #[inline]
        #[allow(unreachable_patterns)]
        fn heap_bytes(&self) -> usize {
            match self {
                #(#arms)*
                _ => 0,
            }
        }
    }
}
