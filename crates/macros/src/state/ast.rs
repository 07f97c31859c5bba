//! A state's declaration, read and checked.

use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Expr, Field, Fields, Ident};

use crate::support::{Errors, Library, Shape, set_once, unknown_key};

pub(super) struct State<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    /// The struct or each variant, without its constant fields.
    pub(super) varying: Vec<Shape<'a>>,
    /// A struct with all its fields.
    pub(super) whole: Option<Shape<'a>>,
    pub(super) computed: Vec<(Ident, Expr)>,
}

impl<'a> State<'a> {
    pub(super) fn read(input: &'a DeriveInput, library: Library, errors: &mut Errors) -> Self {
        let mut varying = |path, fields: &'a Fields| {
            let mut shape = Shape::new(path, fields);
            shape.fields.retain(|(_, field)| !is_constant(field, errors));
            shape
        };
        let (varying, whole) = match &input.data {
            Data::Struct(data) => (
                vec![varying(quote!(Self), &data.fields)],
                Some(Shape::new(quote!(Self), &data.fields)),
            ),
            Data::Enum(data) => {
                let shapes = data.variants.iter().map(|variant| {
                    let name = &variant.ident;
                    varying(quote!(Self::#name), &variant.fields)
                });
                (shapes.collect(), None)
            }
            Data::Union(data) => {
                errors.add(data.union_token, "a world state is a struct or an enum");
                (Vec::new(), None)
            }
        };
        if let Some(lifetime) = input.generics.lifetimes().next() {
            errors.add(lifetime, "a world state owns its data; share a large part in an `Arc`");
        }
        let mut state = Self { input, library, varying, whole, computed: Vec::new() };
        for attr in state_attrs(&input.attrs) {
            errors.check(state.read_options(attr));
        }
        state
    }

    fn read_options(&mut self, attr: &Attribute) -> syn::Result<()> {
        let mut library = None;
        attr.parse_nested_meta(|meta| {
            if meta.path.is_ident("crate") {
                set_once(&mut library, &meta)
            } else if meta.path.is_ident("computed") {
                meta.parse_nested_meta(|field| {
                    let name = field.path.require_ident()?;
                    if self.names().any(|taken| taken.unraw() == name.unraw()) {
                        let message = format!("there is already a field `{name}`; rename one");
                        return Err(syn::Error::new_spanned(name, message));
                    }
                    self.computed.push((name.clone(), field.value()?.parse()?));
                    Ok(())
                })
            } else {
                Err(unknown_key(&meta, &["computed", "crate"]))
            }
        })?;
        if let Some(path) = library {
            self.library = Library(path);
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &Ident> {
        let stored = self.whole.iter().flat_map(|shape| &shape.fields);
        let stored = stored.filter_map(|(_, field)| field.ident.as_ref());
        stored.chain(self.computed.iter().map(|(name, _)| name))
    }
}

fn state_attrs(attrs: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attrs.iter().filter(|attr| attr.path().is_ident("state"))
}

/// A field with a faulty attribute counts as constant too, which spares a second error.
fn is_constant(field: &Field, errors: &mut Errors) -> bool {
    for attr in state_attrs(&field.attrs) {
        errors.check(attr.parse_nested_meta(|meta| {
            if meta.path.is_ident("constant") {
                Ok(())
            } else {
                Err(unknown_key(&meta, &["constant"]))
            }
        }));
    }
    state_attrs(&field.attrs).next().is_some()
}
