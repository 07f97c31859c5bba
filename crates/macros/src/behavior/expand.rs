//! Writes `impl Behavior`, and `impl Condition` for a type made only of conditions.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::ast::{Behavior, Case, Kind};
use crate::support::{ForContext, local};

pub(super) fn behavior(behavior: &Behavior<'_>) -> TokenStream {
    let Behavior { input, library, cases, .. } = behavior;
    let wrapped = cases.iter().filter_map(|case| match case.kind {
        Kind::Wrapper(_, ty) => Some(ty),
        _ => None,
    });
    let target = ForContext::new(input, library, behavior.context.as_ref(), wrapped);
    let (context, cx, inner) = (&target.context, local("cx"), local("inner"));
    let dispatch = |body: &dyn Fn(&Case<'_>) -> TokenStream| {
        let arms = cases.iter().map(|case| {
            let (pattern, body) = (pattern(case), body(case));
            quote!(#pattern => #body,)
        });
        // A reference to an empty enum is not known to be empty.
        if cases.is_empty() {
            quote!(::core::unreachable!())
        } else {
            quote!(match self { #(#arms)* })
        }
    };
    let holds = |test: &syn::Expr| quote!(#library::call_condition::<#context>(#cx, #test));
    let ticking = |method: TokenStream| {
        dispatch(&|case| match &case.kind {
            Kind::Wrapper(_, ty) => {
                quote_spanned!(ty.span()=> <#ty as #library::Behavior<#context>>::#method(#inner, #cx))
            }
            Kind::Condition(test) => {
                let (holds, names) = (holds(test), field_names(case));
                quote!({ #(let #names = &*#names;)* #library::Status::from(#holds) })
            }
            Kind::Action { tick, .. } => quote!(#library::call_tick(#cx, #tick)),
            Kind::Faulty => quote!(#library::Status::Failure),
        })
    };
    let tick = ticking(quote!(tick));
    // A leaf gains nothing from this, so its code is not written out again.
    let first_tick = cases.iter().all(|case| matches!(case.kind, Kind::Wrapper(..))).then(|| {
        let body = ticking(quote!(first_tick));
        quote! {
            #[inline]
            fn first_tick(&mut self, #cx: &mut #context) -> #library::Status { #body }
        }
    });
    let halt = dispatch(&|case| match &case.kind {
        Kind::Wrapper(_, ty) => {
            quote_spanned!(ty.span()=> <#ty as #library::Behavior<#context>>::halt(#inner, #cx))
        }
        Kind::Action { halt: Some(halt), .. } => quote!(#library::call_halt(#cx, #halt)),
        _ => quote!({}),
    });
    let label = dispatch(&|case| {
        let name = case.name.unraw().to_string();
        quote!(#library::Label::Name(#name))
    });
    let outline = dispatch(&|case| match &case.kind {
        Kind::Wrapper(_, ty) => {
            quote_spanned!(ty.span()=> <#ty as #library::Behavior<#context>>::outline(#inner))
        }
        _ => quote!(#library::Outline::of::<Self>([])),
    });
    let is_condition = cases.iter().all(|case| matches!(case.kind, Kind::Condition(_)));
    let condition = is_condition.then(|| {
        let header = target.header(quote!(#library::Condition));
        let body = dispatch(&|case| match &case.kind {
            Kind::Condition(test) => holds(test),
            _ => unreachable!("every case is a condition"),
        });
        quote! {
            #header {
                #[inline]
                fn holds(&self, #cx: &#context) -> bool { #body }
            }
        }
    });
    let header = target.header(quote!(#library::Behavior));
    quote! {
        #header {
            #[inline]
            fn tick(&mut self, #cx: &mut #context) -> #library::Status { #tick }

            #[inline]
            fn halt(&mut self, #cx: &mut #context) { #halt }

            #first_tick

            #[inline]
            fn is_instant(&self) -> bool { #is_condition }

            #[inline]
            fn trace_label(&self) -> #library::Label<'_> { #label }

            fn outline(&self) -> #library::Outline {
                #library::Outline::labelled(#outline, <Self as #library::Behavior<#context>>::trace_label(self))
            }
        }
        #condition
    }
}

fn pattern(case: &Case<'_>) -> TokenStream {
    let (path, inner) = (&case.path, local("inner"));
    if let Kind::Wrapper(member, _) = &case.kind {
        return quote!(#path { #member: #inner });
    }
    let names = field_names(case);
    quote!(#path { #(#names,)* .. })
}

fn field_names<'a>(case: &Case<'a>) -> Vec<&'a syn::Ident> {
    case.fields.iter().filter_map(|field| field.ident.as_ref()).collect()
}
