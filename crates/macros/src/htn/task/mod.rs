//! `#[derive(Task)]`.

mod ast;
mod dive;
mod expand;
mod nesting;
mod sprint;
mod subtasks;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::support::{Errors, Library};

pub(crate) fn derive(input: &DeriveInput, library: Library) -> TokenStream {
    let mut errors = Errors::default();
    let tasks = ast::Tasks::read(input, library, &mut errors);
    let expanded = tasks.map(|tasks| expand::task(&tasks, &mut errors));
    quote!(#errors #expanded)
}
