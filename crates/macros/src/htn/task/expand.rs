//! Writes `impl Task`.
//!
//! Each condition and each list becomes a private function, so that the user's code is compiled
//! once, however many of the trait's methods call it.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, Ident, parse_quote};

use super::ast::{Method, Task, Tasks};
use super::dive::{dive_function, dive_parameters, only_way};
use super::nesting::{Call, nests};
use super::sprint::sprint;
use super::subtasks::Lister;
use crate::htn::always_inline;
use crate::htn::code::{Code, mentions};
use crate::htn::variant::{Variant, common_items, includes};
use crate::support::{Errors, Library, local};

/// Beyond this many methods, build time counts for more than the last few nanoseconds.
const MAX_SMALL: usize = 96;

pub(super) fn task(tasks: &Tasks<'_>, errors: &mut Errors) -> TokenStream {
    let Tasks { input, library, operators, all } = tasks;
    let (name, (impl_generics, type_generics, where_clause)) =
        (&input.ident, input.generics.split_for_impl());
    let (mut functions, mut calls, mut infos) = (Vec::new(), Vec::new(), Vec::new());
    let (mut lists, mut hints) = (Vec::new(), BTreeMap::new());
    for task in all {
        let plain = lists.push_mut(Vec::new());
        let (mut called, mut methods) = (Vec::<Call>::new(), Vec::new());
        for (index, method) in task.methods.iter().enumerate() {
            let mut lister = Lister::new(tasks, errors);
            functions.push(method_functions(&task.variant, index, method, &mut lister, library));
            methods.push(method_info(method, &lister.names, library));
            called.append(&mut lister.calls);
            hints.append(&mut lister.hints);
            plain.push(lister.plain(&method.then.expr));
        }
        calls.push(called);
        infos.push(methods);
    }
    let own = all.iter().filter(|task| task.variant.include.is_none());
    functions.extend(own.map(|task| dive_function(task, library)));
    let is_large = lists.iter().flatten().count() > MAX_SMALL;
    let (sprint_functions, sprint) =
        if is_large { Default::default() } else { sprint(tasks, &lists) };
    let has_during = all.iter().any(|task| {
        task.variant.include.is_some() || task.methods.iter().any(|method| method.during.is_some())
    });
    let infos = all.iter().zip(infos).zip(nests(&calls)).map(|((task, methods), nests)| {
        let name = task.variant.name().unraw().to_string();
        let never_nests = (!nests).then(|| quote!(.never_nests()));
        (&task.variant, quote!(#library::TaskInfo::new(#name, &[#(#methods),*]) #never_nests))
    });
    let common = common_items(library, &quote!(#library::Task), &quote!(#library::TaskInfo), infos);
    let (by_method, by_task) = (by_method(tasks), by_task(tasks));
    let lifts = all.iter().enumerate().filter_map(|(place, task)| lift(tasks, place, task));
    let only_ways = all.iter().enumerate().filter_map(|(place, task)| only_way(tasks, place, task));
    let hints = hints.into_values();
    let includes = includes(input, all.iter().map(|task| &task.variant), library);
    quote! {
        #[allow(
            for_loops_over_fallibles,
            irrefutable_let_patterns,
            non_snake_case,
            unreachable_code,
            unreachable_patterns,
            unused_braces,
            unused_parens,
            unused_variables
        )]
        const _: () = {
            #[allow(dead_code)]
            struct __Lift<Whole, const VARIANT: usize>(::core::marker::PhantomData<Whole>);
            #(#lifts)*

            #[allow(dead_code)]
            struct __OnlyWay<const VARIANT: usize>;
            #(#only_ways)*
            #(#hints)*

            impl #impl_generics #name #type_generics #where_clause {
                #(#functions)*
                #sprint_functions
            }

            #[automatically_derived]
            impl #impl_generics #library::Task for #name #type_generics #where_clause {
                type Operator = #operators;
                const IS_LARGE: bool = #is_large;
                const HAS_DURING: bool = #has_during;
                #common
                #by_method
                #by_task
                #sprint
            }
            #includes
        };
    }
}

pub(super) fn function_name(key: &str, variant: &Variant<'_>, method: usize) -> Ident {
    format_ident!("__{key}_{}_{method}", variant.name(), span = proc_macro2::Span::call_site())
}

pub(super) fn dive_name(variant: &Variant<'_>) -> Ident {
    function_name("dive", variant, 0)
}

fn method_info(method: &Method, then: &[String], library: &Library) -> TokenStream {
    let name = method.name.unraw().to_string();
    let [when, during, each] =
        [&method.when, &method.during, &method.each].map(|code| code.iter().map(|code| &code.text));
    let single = method.each.is_none().then(|| quote!(.single()));
    quote! {
        #library::MethodInfo::new(#name)
            #(.when(#when))* #(.during(#during))* #(.each(#each))* .then(&[#(#then),*]) #single
    }
}

fn method_functions(
    variant: &Variant<'_>,
    index: usize,
    method: &Method,
    lister: &mut Lister<'_, '_>,
    library: &Library,
) -> TokenStream {
    let (state, ways, list, binding) =
        (local("state"), local("ways"), local("list"), local("binding"));
    let condition = |key, code: &Option<Code>| {
        let (code, name) = (code.as_ref()?, function_name(key, variant, index));
        let (pattern, fields) = variant.bind(&code.expr, library);
        let value = code.evaluate("condition", variant, library);
        Some(quote! {
            #[inline]
            fn #name(&self, #state: &#library::State<Self>) -> bool {
                let #pattern = self else { return false };
                #fields
                #value
            }
        })
    };
    let (when, during) = (condition("when", &method.when), condition("during", &method.during));

    let then = &method.then.expr;
    let bound = method.each.as_ref().map(|_| &binding).into_iter();
    let subtasks = match then {
        Expr::Closure(closure) => {
            let (parameters, values) = (closure.inputs.iter(), [&state, &binding]);
            let subtasks = lister.list(&closure.body);
            quote!(#(let #parameters = #values;)* #subtasks)
        }
        _ if method.then.is_function(variant) => {
            lister.list(&parse_quote!(#then(#state #(, #bound)*)))
        }
        _ => lister.list(then),
    };
    let body = quote!({ #subtasks #library::Flow::Continue(()) });
    let inline = always_inline();
    let call = match &method.each {
        Some(each) => {
            let bindings = each.bindings(variant, library);
            quote!(#ways.each(#bindings, #inline |#list, #binding| #body))
        }
        None => quote!(#ways.one(#inline |#list| #body)),
    };
    let each = method.each.as_ref().map(|each| &each.expr);
    let (pattern, fields) = variant.bind(&quote!(#each #then), library);
    let name = function_name("then", variant, index);
    quote! {
        #when
        #during

        #inline
        fn #name<__K: #library::Sink<Self>>(
            &self,
            #state: &#library::State<Self>,
            #ways: #library::Ways<'_, Self, __K>,
        ) -> #library::Flow {
            let #pattern = self else { return #library::Flow::Continue(()) };
            #fields
            #call
        }
    }
}

/// The trait's methods that take a method's number.
fn by_method(tasks: &Tasks<'_>) -> TokenStream {
    let library = &tasks.library;
    let (state, number, ways, other) =
        (local("state"), local("method"), local("ways"), local("other"));
    let (mut when, mut during, mut expand, mut same) = (vec![], vec![], vec![], vec![]);
    for (place, Task { variant, methods, .. }) in tasks.all.iter().enumerate() {
        let delegate = |function: TokenStream, more: TokenStream| {
            variant.delegate(
                quote!(&),
                |inner, state| quote!(#library::Task::#function(#inner, #number, #state #more)),
            )
        };
        when.extend(delegate(quote!(when), quote!()));
        during.extend(delegate(quote!(during), quote!()));
        expand.extend(delegate(quote!(expand), quote!(, #ways.lift::<__Lift<Self, #place>>())));
        let (name, any) = (variant.name(), variant.any());
        same.extend(variant.delegate(quote!(), |inner, _| {
            let same = quote!(#library::Task::same_during(#inner, #other, #number));
            quote!(::core::matches!(#other, Self::#name(#other) if #same))
        }));
        for (index, method) in methods.iter().enumerate() {
            let arm = quote!(#any if #number == #index =>);
            let [on_entry, throughout, then] =
                ["when", "during", "then"].map(|key| function_name(key, variant, index));
            when.extend(method.when.as_ref().map(|_| quote!(#arm self.#on_entry(#state),)));
            expand.push(quote!(#arm self.#then(#state, #ways),));
            let Some(condition) = &method.during else { continue };
            during.push(quote!(#arm ::core::option::Option::Some(self.#throughout(#state)),));
            if !variant.field_names().any(|field| mentions(&condition.expr, field)) {
                same.push(quote!(#arm ::core::matches!(#other, #any),));
            }
        }
    }
    let parameters = quote!(&self, #number: usize, #state: &#library::State<Self>);
    quote! {
        #[inline]
        fn when(#parameters) -> bool {
            match self { #(#when)* _ => true }
        }

        #[inline]
        fn during(#parameters) -> ::core::option::Option<bool> {
            match self { #(#during)* _ => ::core::option::Option::None }
        }

        #[inline]
        fn expand<__K: #library::Sink<Self>>(
            #parameters,
            #ways: #library::Ways<'_, Self, __K>,
        ) -> #library::Flow {
            match self { #(#expand)* _ => #library::Flow::Continue(()) }
        }

        fn same_during(&self, #other: &Self, #number: usize) -> bool {
            match self { #(#same)* _ => #library::Task::same(self, #other) }
        }
    }
}

/// `heuristic` and `dive`.
fn by_task(tasks: &Tasks<'_>) -> TokenStream {
    let (library, [path, state, level]) = (&tasks.library, ["path", "state", "level"].map(local));
    let heuristics = tasks.all.iter().filter_map(|Task { variant, heuristic, .. }| {
        let Some(heuristic) = heuristic else {
            let call = |inner: &_, state| quote!(#library::Task::heuristic(#inner, #state));
            return variant.delegate(quote!(&), call);
        };
        let (pattern, fields) = variant.bind(&heuristic.expr, library);
        let cost = heuristic.cost(variant, library);
        Some(quote!(#pattern => { #fields #cost }))
    });
    let parameters = dive_parameters(library);
    let dives = tasks.all.iter().map(|Task { variant, .. }| {
        let (any, dive) = (variant.any(), dive_name(variant));
        match variant.include {
            Some(_) => quote!(#any => #path.decompose_by_number(self, #state, #level),),
            None => quote!(#any => self.#dive(#path, #state, #level),),
        }
    });
    quote! {
        #[inline]
        fn heuristic(&self, #state: &#library::State<Self>) -> f64 {
            match self { #(#heuristics)* _ => 0.0 }
        }

        #[inline]
        fn dive(#parameters) -> #library::Flow {
            match self { #(#dives)* _ => ::core::unreachable!() }
        }
    }
}

/// How the variant at `place` wraps its sub-domain's tasks and operators.
fn lift(tasks: &Tasks<'_>, place: usize, task: &Task<'_>) -> Option<TokenStream> {
    let Tasks { input, library, operators, .. } = tasks;
    let (whole, (impl_generics, type_generics, where_clause)) =
        (&input.ident, input.generics.split_for_impl());
    let (name, ty, part) = (task.variant.name(), task.variant.include.as_ref()?.ty, local("part"));
    let step_type = quote!(<#ty as #library::Task>::Operator);
    let wrap = match &task.operators {
        Some(variant) => quote!(#variant),
        None => quote_spanned!(ty.span()=> <#operators as #library::Includes<#step_type>>::include),
    };
    Some(quote! {
        impl #impl_generics #library::Lift for __Lift<#whole #type_generics, #place> #where_clause {
            type Part = #ty;
            type Whole = #whole #type_generics;

            #[inline(always)]
            fn task(#part: #ty) -> Self::Whole {
                #whole::#name(#part)
            }

            #[inline(always)]
            fn step(#part: #step_type) -> #operators {
                #wrap(#part)
            }
        }
    })
}
