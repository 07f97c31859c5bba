//! A list of children's declaration, read and checked.

use syn::{Attribute, Data, DeriveInput, Expr, Member, Type};

use crate::support::{Errors, Library, set_once, unknown_key};

pub(super) struct Children<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    pub(super) children: Vec<Child<'a>>,
}

pub(super) struct Child<'a> {
    pub(super) member: Member,
    pub(super) ty: &'a Type,
    pub(super) init: Option<Expr>,
}

impl<'a> Children<'a> {
    pub(super) fn read(input: &'a DeriveInput, library: Library, errors: &mut Errors) -> Self {
        let library = only_key(&input.attrs, "crate", errors).map_or(library, Library);
        let Data::Struct(data) = &input.data else {
            let advice = "for an enum of behaviours, derive `Behavior`";
            errors.add(&input.ident, format!("children are the fields of a struct; {advice}"));
            return Self { input, library, children: Vec::new() };
        };
        let children = data.fields.members().zip(&data.fields).map(|(member, field)| Child {
            member,
            ty: &field.ty,
            init: only_key(&field.attrs, "init", errors),
        });
        Self { input, library, children: children.collect() }
    }
}

/// The value of `#[child(key = value)]`, where no other key may stand.
fn only_key<T: syn::parse::Parse>(
    attrs: &[Attribute],
    key: &str,
    errors: &mut Errors,
) -> Option<T> {
    let mut value = None;
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("child")) {
        errors.check(attr.parse_nested_meta(|meta| {
            if meta.path.is_ident(key) {
                set_once(&mut value, &meta)
            } else {
                Err(unknown_key(&meta, &[key]))
            }
        }));
    }
    value
}
