//! Hands the fields to the macro that also serves tuples, and writes `impl Default`.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericParam, Member};

use super::ast::{Child, Children};

/// The longest array that has `Default` and serde's traits.
const MAX_INLINE: usize = 32;

pub(super) fn children(list: &Children<'_>) -> TokenStream {
    let Children { input, library, children } = list;
    let (name, count) = (&input.ident, children.len());
    let (_, type_generics, where_clause) = input.generics.split_for_impl();
    let bounds = where_clause.map(|clause| &clause.predicates);
    let params = input.generics.params.iter().cloned().map(|mut param| {
        match &mut param {
            GenericParam::Type(param) => param.default = None,
            GenericParam::Const(param) => param.default = None,
            GenericParam::Lifetime(_) => {}
        }
        param
    });
    let memory = if count <= MAX_INLINE {
        quote!(u8, [u8; #count])
    } else {
        quote!(usize, #library::ManySlots)
    };
    let fields = children.iter().enumerate().map(|(index, Child { member, ty, .. })| {
        let label = match member {
            Member::Named(name) => {
                let name = name.unraw().to_string();
                quote!(::core::option::Option::Some(#name))
            }
            Member::Unnamed(_) => quote!(::core::option::Option::None),
        };
        let index = Literal::usize_unsuffixed(index);
        quote!((#index, #member, #label, #ty))
    });
    let default = children.iter().any(|child| child.init.is_some()).then(|| default(list));
    quote! {
        #library::impl_children! {
            impl[#(#params,)*] #name #type_generics where [#bounds];
            #memory, #count;
            #(#fields)*
        }
        #default
    }
}

fn default(Children { input, children, .. }: &Children<'_>) -> TokenStream {
    let (name, mut generics) = (&input.ident, input.generics.clone());
    if generics.type_params().next().is_some() {
        let plain = children.iter().filter(|child| child.init.is_none());
        generics.make_where_clause().predicates.extend(plain.map(
            |Child { ty, .. }| -> syn::WherePredicate {
                syn::parse_quote!(#ty: ::core::default::Default)
            },
        ));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let fields = children.iter().map(|Child { member, ty, init }| match init {
        Some(init) => quote!(#member: #init),
        None => quote_spanned!(ty.span()=> #member: ::core::default::Default::default()),
    });
    quote! {
        #[automatically_derived]
        impl #impl_generics ::core::default::Default for #name #type_generics #where_clause {
            fn default() -> Self {
                Self { #(#fields),* }
            }
        }
    }
}
