//! `#[derive(Operator)]` and `#[derive(Task)]`.

mod code;
pub(crate) mod operator;
pub(crate) mod task;
mod variant;

/// Forced inlining would only slow a debug build down.
fn always_inline() -> proc_macro2::TokenStream {
    quote::quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}
