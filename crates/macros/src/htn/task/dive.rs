//! Writes the code by which a search calls a variant's methods statically.

use proc_macro2::TokenStream;
use quote::quote;

use super::ast::{Task, Tasks};
use super::expand::{dive_name, function_name};
use crate::htn::always_inline;
use crate::support::{Library, local};

/// Tries one variant's methods in turn, by static calls.
pub(super) fn dive_function(task: &Task<'_>, library: &Library) -> TokenStream {
    let (state, trial, count) = (local("state"), local("trial"), task.methods.len());
    let (ways, holds) = (local("ways"), local("holds"));
    let always = always_inline();
    let methods = task.methods.iter().enumerate().map(|(index, method)| {
        let [when, during, then] =
            ["when", "during", "then"].map(|key| function_name(key, &task.variant, index));
        let when = method.when.as_ref().map(|_| quote!(&& self.#when(#trial.state())));
        let during = match method.during {
            Some(_) => quote!(::core::option::Option::Some(self.#during(#trial.state()))),
            None => quote!(::core::option::Option::None),
        };
        let single = method.each.is_none();
        quote! {
            if #trial.reaches(#index, #single) #when {
                let #holds = #during;
                #trial.attempt((#index, #count, #single), #holds, #always |#state, #ways| self.#then(#state, #ways))?;
            }
        }
    });
    let (name, parameters) = (dive_name(&task.variant), dive_parameters(library));
    let (path, level) = (local("path"), local("level"));
    let (mut body_name, mut front) = (name.clone(), None);
    if task.base_case().is_some() {
        let when = function_name("when", &task.variant, 0);
        body_name = function_name("dive", &task.variant, 1);
        front = Some(quote! {
            #always
            fn #name(#parameters) -> #library::Flow {
                match #path.base_case(#level, #count, || self.#when(#state)) {
                    ::core::option::Option::Some(#level) => self.#body_name(#path, #state, #level),
                    ::core::option::Option::None => #library::Flow::Continue(()),
                }
            }
        });
    }
    quote! {
        #front

        #[inline]
        fn #body_name(#parameters) -> #library::Flow {
            #path.decompose(self, #state, #level, #always |#trial| {
                #(#methods)*
                #library::Flow::Continue(())
            })
        }
    }
}

pub(super) fn dive_parameters(library: &Library) -> TokenStream {
    let [path, state, level] = ["path", "state", "level"].map(local);
    quote! {
        &self,
        #path: &mut #library::Path<Self>,
        #state: &mut #library::State<Self>,
        #level: #library::Level,
    }
}

/// Names the code of the variant at `place`, if it has only one way.
pub(super) fn only_way(tasks: &Tasks<'_>, place: usize, task: &Task<'_>) -> Option<TokenStream> {
    let Tasks { input, library, .. } = tasks;
    let (name, (impl_generics, type_generics, where_clause)) =
        (&input.ident, input.generics.split_for_impl());
    let [when, then, dive] =
        ["when", "then", "dive"].map(|key| function_name(key, &task.variant, 0));
    let when =
        task.only_method()?.when.as_ref().map_or(quote!(true), |_| quote!(task.#when(state)));
    let (whole, inline) = (quote!(#name #type_generics), always_inline());
    let state = quote!(#library::State<#whole>);
    Some(quote! {
        impl #impl_generics #library::OnlyWay<#whole> for __OnlyWay<#place> #where_clause {
            #inline
            fn when(&self, task: &#whole, state: &#state) -> bool {
                #when
            }

            #[inline]
            fn expand<__K: #library::Sink<#whole>>(
                &self,
                task: &#whole,
                state: &#state,
                ways: #library::Ways<'_, #whole, __K>,
            ) -> #library::Flow {
                task.#then(state, ways)
            }

            #inline
            fn dive(
                &self,
                task: &#whole,
                path: &mut #library::Path<#whole>,
                state: &mut #state,
                level: #library::Level,
            ) -> #library::Flow {
                task.#dive(path, state, level)
            }
        }
    })
}
