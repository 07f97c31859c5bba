//! `#[derive(Reasoner)]`. Attributes and scripts each give an [`expand::Body`], of which the impl is made.

mod ast;
mod attributes;
mod builtins;
mod expand;
mod label;
mod script;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::support::{Errors, Library};

pub(crate) fn derive(input: &DeriveInput, library: Library) -> TokenStream {
    let mut errors = Errors::default();
    let reasoner = ast::Reasoner::read(input, library, &mut errors);
    let body = match &reasoner.script {
        Some(path) => script::body(&reasoner, path, &mut errors),
        None => attributes::body(&reasoner, &mut errors),
    };
    let expanded = expand::reasoner(&reasoner, body);
    quote!(#errors #expanded)
}
