//! `#[derive(Children)]`.

mod ast;
mod expand;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::support::{Errors, Library};

pub(crate) fn derive(input: &DeriveInput, library: Library) -> TokenStream {
    let mut errors = Errors::default();
    let expanded = expand::children(&ast::Children::read(input, library, &mut errors));
    quote!(#errors #expanded)
}
