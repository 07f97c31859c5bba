//! Code that compares and hashes a type field by field: for states, tasks and operators alike.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Field, Ident, Member, Type};

use super::{Library, local};

/// The receiver on which the library's `tiers` are called for a field of type `ty`.
pub(crate) fn tier(library: &Library, ty: &Type) -> TokenStream {
    quote_spanned!(ty.span()=> (&&&&#library::tiers::Of::<#ty>::TYPE))
}

/// A struct, or one variant of an enum, with the fields that tell its values apart.
pub(crate) struct Shape<'a> {
    pub(crate) path: TokenStream,
    pub(crate) fields: Vec<(Member, &'a Field)>,
    /// A trait whose own `same` and `fingerprint` serve for these fields, in place of the tiers.
    pub(crate) through: Option<TokenStream>,
}

impl<'a> Shape<'a> {
    pub(crate) fn new(path: TokenStream, fields: &'a syn::Fields) -> Self {
        Self { path, fields: fields.members().zip(fields).collect(), through: None }
    }

    /// A pattern that binds each field, and the names that it binds.
    pub(crate) fn bind(&self, prefix: &str) -> (TokenStream, Vec<Ident>) {
        let names: Vec<_> =
            (0..self.fields.len()).map(|index| local(&format!("{prefix}{index}"))).collect();
        let members = self.fields.iter().map(|(member, _)| member);
        let path = &self.path;
        (quote!(#path { #(#members: #names,)* .. }), names)
    }

    fn function(&self, name: &str, field: &Field, library: &Library) -> TokenStream {
        let (ty, name) = (&field.ty, Ident::new(name, field.ty.span()));
        let tier = tier(library, ty);
        match &self.through {
            Some(through) => quote!(<#ty as #through>::#name),
            None => quote_spanned!(ty.span()=> #tier.#name),
        }
    }

    /// The methods `same` and `fingerprint` of a type that has these shapes.
    pub(crate) fn identity(shapes: &[Self], library: &Library) -> TokenStream {
        let (other, hasher) = (local("other"), local("hasher"));
        let is_enum = shapes.len() > 1;
        let with_fields = || shapes.iter().filter(|shape| !shape.fields.is_empty());
        let same = with_fields().map(|shape| {
            let ((left, a), (right, b)) = (shape.bind("a"), shape.bind("b"));
            let tests = shape.fields.iter().zip(a.iter().zip(b)).map(|((_, field), (a, b))| {
                let same = shape.function("same", field, library);
                let [a, b] = [a, &b].map(|name| located(name, field));
                quote_spanned!(field.ty.span()=> #same(#a, #b))
            });
            quote!((#left, #right) => #(#tests)&&*,)
        });
        let feed = with_fields().map(|shape| {
            let (pattern, names) = shape.bind("a");
            let feed =
                shape.fields.iter().map(|(_, field)| shape.function("fingerprint", field, library));
            quote!(#pattern => { #(#feed(#names, #hasher);)* })
        });
        let variant = |value: TokenStream| quote!(::core::mem::discriminant(#value));
        let (mine, theirs) = (variant(quote!(self)), variant(quote!(#other)));
        let same_variant = if is_enum { quote!(#mine == #theirs) } else { quote!(true) };
        let feed_variant = is_enum.then(|| quote!(::core::hash::Hash::hash(&#mine, #hasher);));
        quote! {
            #[inline]
            #[allow(unreachable_patterns, unused_imports)]
            fn same(&self, #other: &Self) -> bool {
                use #library::tiers::{Compare as _, CompareByEq as _, CompareFloats as _};
                match (self, #other) {
                    #(#same)*
                    _ => #same_variant,
                }
            }

            #[inline]
            #[allow(unreachable_patterns, unused_imports)]
            fn fingerprint<__H: ::core::hash::Hasher>(&self, #hasher: &mut __H) {
                use #library::tiers::{Compare as _, CompareByEq as _, CompareFloats as _};
                #feed_variant
                match self {
                    #(#feed)*
                    _ => {}
                }
            }
        }
    }
}

/// The same variable, but errors about it point at the field's type.
fn located(name: &Ident, field: &Field) -> Ident {
    let mut name = name.clone();
    name.set_span(name.span().located_at(field.ty.span()));
    name
}
