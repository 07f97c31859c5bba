//! Writes `Task::sprint`: each small goal as calls that are given the rest of the work.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::ast::{Task, Tasks};
use super::expand::function_name;
use super::subtasks::Plain;
use crate::htn::always_inline;
use crate::support::local;

/// The rest of the work is copied into each method before it, so a goal's code can be exponential
/// in its depth. These bound the calls written for one goal, and for all.
const MAX_GOAL_SIZE: usize = 256;
const MAX_TOTAL_SIZE: usize = 1024;
/// Keeps the nested closures' types within the compiler's limits.
const MAX_DEPTH: usize = 8;

/// For each task and each of its methods, the subtasks if they are plain.
pub(super) type Lists = [Vec<Option<Vec<Plain>>>];

/// A task's code has `own` calls, and `copies` copies of the rest of the work.
#[derive(Clone, Copy)]
struct Size {
    own: usize,
    copies: usize,
}

/// The size of each task that can be sprinted: one that is shallow, small and cannot recur.
fn sizes(lists: &Lists) -> Vec<Option<Size>> {
    let mut sizes = vec![None::<Size>; lists.len()];
    for _ in 0..MAX_DEPTH {
        let size_of_list = |list: &Vec<Plain>| {
            list.iter().try_fold(Size { own: 1, copies: 1 }, |before, subtask| {
                let next =
                    subtask.task.map_or(Some(Size { own: 1, copies: 1 }), |task| sizes[task])?;
                let size = Size {
                    own: before.own + before.copies * next.own,
                    copies: before.copies * next.copies,
                };
                (size.own <= MAX_GOAL_SIZE).then_some(size)
            })
        };
        let size_of_task = |methods: &Vec<Option<Vec<Plain>>>| {
            let total =
                methods.iter().flatten().try_fold(Size { own: 0, copies: 0 }, |sum, list| {
                    size_of_list(list).map(|size| Size {
                        own: sum.own + size.own,
                        copies: sum.copies + size.copies,
                    })
                });
            total.filter(|size| (1..=MAX_GOAL_SIZE).contains(&size.own))
        };
        sizes = lists.iter().map(size_of_task).collect();
    }
    sizes
}

/// The private functions, and the trait's method.
pub(super) fn sprint(tasks: &Tasks<'_>, lists: &Lists) -> (TokenStream, TokenStream) {
    let (library, sizes, inline) = (&tasks.library, sizes(lists), always_inline());
    let [sprint, at] = ["sprint", "at"].map(local);
    let small = || tasks.all.iter().zip(lists).zip(&sizes).filter(|(_, size)| size.is_some());
    let functions = small().map(|((task, lists), _)| function(tasks, task, lists));
    let mut total = 0;
    let goals = small().filter(|(_, size)| {
        total += size.map_or(0, |size| size.own);
        total <= MAX_TOTAL_SIZE
    });
    let arms = goals.map(|((Task { variant, .. }, _), _)| {
        let (any, name) = (variant.any(), function_name("sprint", variant, 0));
        quote!(#any => self.#name(#sprint, #at, |_| true, #inline |#sprint, #at| #sprint.finish(#at)),)
    });
    let method = quote! {
        #inline
        fn sprint(
            &self,
            #sprint: &mut #library::Sprint<'_, Self>,
            #at: &#library::At<#library::State<Self>>,
        ) -> #library::Flow {
            match self { #(#arms)* _ => #library::Sprint::<Self>::give_up() }
        }
    };
    (functions.collect(), method)
}

fn function(tasks: &Tasks<'_>, task: &Task<'_>, lists: &[Option<Vec<Plain>>]) -> TokenStream {
    let (library, variant, inline) = (&tasks.library, &task.variant, always_inline());
    let [sprint, at, state, holds, rest, place, binding] =
        ["sprint", "at", "state", "holds", "rest", "place", "binding"].map(local);
    let count = task.methods.len();
    let methods = task.methods.iter().zip(lists).enumerate().map(|(index, (method, list))| {
        let [when, during] = ["when", "during"].map(|key| function_name(key, variant, index));
        let when = method.when.as_ref().map(|_| quote!(&& self.#when(#state)));
        let during = method.during.as_ref().map(|_| quote!(&& self.#during(#state)));
        let Some(list) = list else {
            return quote!(if true #when #during { return #library::Sprint::<Self>::give_up(); });
        };
        let calls =
            list.iter().rev().fold(quote!(#rest(#sprint, #at)), |rest, Plain { task, value }| {
                let rest = quote!(#inline |#sprint, #at| #rest);
                match task.map(|task| function_name("sprint", &tasks.all[task].variant, 0)) {
                    Some(callee) => quote!(Self::#callee(&#value, #sprint, #at, #holds, #rest)),
                    None => quote!(#sprint.step(#at, #value, #holds, #rest)),
                }
            });
        let parameters = match &method.then.expr {
            Expr::Closure(closure) => closure.inputs.iter().collect(),
            _ => Vec::new(),
        };
        let values = [&state, &binding];
        let way = |binding: TokenStream| {
            quote! {
                #(let #parameters = #values;)*
                #sprint.way(#at, (#index, #count, #binding), #inline |#sprint, #at| #calls)?;
            }
        };
        let ways = match &method.each {
            None => way(quote!(::core::option::Option::None)),
            Some(each) => {
                let bindings = each.bindings(variant, library);
                let way = way(quote!(::core::option::Option::Some(#place)));
                quote!(for (#place, #binding) in ::core::iter::Iterator::enumerate(#bindings) { #way })
            }
        };
        let (each, then) = (method.each.as_ref().map(|each| &each.expr), &method.then.expr);
        let (pattern, fields) = variant.bind(&quote!(#each #then), library);
        quote! {
            if true #when #during {
                if let #pattern = self {
                    #fields
                    let #holds = |#state: &#library::State<Self>| #holds(#state) #during;
                    #ways
                }
            }
        }
    });
    let name = function_name("sprint", variant, 0);
    let (sprint_type, at_type) =
        (quote!(#library::Sprint<'s, Self>), quote!(#library::At<#library::State<Self>>));
    quote! {
        #inline
        #[allow(dead_code)]
        fn #name<'s>(
            &self,
            #sprint: &mut #sprint_type,
            #at: &#at_type,
            #holds: impl ::core::ops::Fn(&#library::State<Self>) -> bool + ::core::marker::Copy,
            #rest: impl ::core::ops::Fn(&mut #sprint_type, &#at_type) -> #library::Flow,
        ) -> #library::Flow {
            let #state = &#at.state;
            #(#methods)*
            #library::Flow::Continue(())
        }
    }
}
