//! Writes `impl Context`, and an impl for each marked field. Deref coercion takes each field to its
//! target, whether it is owned, borrowed or behind a smart pointer.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::ast::{Context, Part, Role};

pub(super) fn context(context: &Context<'_>) -> TokenStream {
    let Context { input, library, parts } = context;
    let name = &input.ident;
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let implement = |name_of_trait: TokenStream, body: TokenStream| {
        quote! {
            #[automatically_derived]
            impl #impl_generics #library::#name_of_trait for #name #type_generics #where_clause {
                #body
            }
        }
    };
    let mut impls = TokenStream::new();
    let mut tracer = TokenStream::new();
    for Part { role, member, target, read_only } in parts {
        let (read, write) = (quote!(&self.#member), quote!(&mut self.#member));
        let target_as =
            |name: TokenStream| quote_spanned!(target.span()=> <#target as #library::#name>);
        match role {
            Role::State => {
                impls.extend(implement(
                    quote!(HasState),
                    quote! {
                        type State = #target;
                        #[inline]
                        fn state(&self) -> &Self::State { #read }
                    },
                ));
                impls.extend((!read_only).then(|| {
                    implement(
                        quote!(HasStateMut),
                        quote! {
                            #[inline]
                            fn state_mut(&mut self) -> &mut Self::State { #write }
                        },
                    )
                }));
            }
            Role::Clock => {
                let clock = target_as(quote!(HasClock));
                impls.extend(implement(
                    quote!(HasClock),
                    quote! {
                        #[inline]
                        fn now(&self) -> ::core::time::Duration { #clock::now(#read) }
                    },
                ));
            }
            Role::Rng => {
                let rng = target_as(quote!(HasRng));
                impls.extend(implement(
                    quote!(HasRng),
                    quote! {
                        #[inline]
                        fn next_u64(&mut self) -> u64 { #rng::next_u64(#write) }
                    },
                ));
            }
            Role::Desk => {
                let desk = target_as(quote!(HasDesk));
                impls.extend(implement(quote!(HasDesk), quote! {
                    type Action = #desk::Action;
                    #[inline]
                    fn desk(&mut self) -> &mut #library::Desk<Self::Action> { #desk::desk(#write) }
                }));
            }
            Role::Lend => impls.extend(implement(
                quote!(Lends<#target>),
                quote! {
                    #[inline]
                    fn lend(&mut self) -> &mut #target { #write }
                },
            )),
            Role::Tracer => {
                // A method call, which also finds its way through a `&mut Option<_>`.
                tracer = quote! {
                    #[inline]
                    fn tracer(&mut self) -> ::core::option::Option<&mut dyn #library::Tracer> {
                        use #library::MaybeTracer as _;
                        self.#member.as_tracer()
                    }
                };
            }
        }
    }
    impls.extend(implement(quote!(Context), tracer));
    impls
}
