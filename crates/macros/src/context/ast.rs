//! A context's declaration, read and checked.

use syn::{Attribute, Data, DeriveInput, Field, Member, Token, Type};

use crate::support::{Errors, Library, set_once, unknown_key};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    State,
    Clock,
    Rng,
    Desk,
    Tracer,
    Lend,
}

const ROLES: [(&str, Role); 6] = [
    ("state", Role::State),
    ("clock", Role::Clock),
    ("rng", Role::Rng),
    ("desk", Role::Desk),
    ("tracer", Role::Tracer),
    ("lend", Role::Lend),
];

pub(super) struct Context<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    pub(super) parts: Vec<Part>,
}

/// A field in one of its roles.
pub(super) struct Part {
    pub(super) role: Role,
    pub(super) member: Member,
    /// The type that the field is, or points to.
    pub(super) target: Type,
    /// Whether the field is a `&` reference.
    pub(super) read_only: bool,
}

impl<'a> Context<'a> {
    pub(super) fn read(input: &'a DeriveInput, library: Library, errors: &mut Errors) -> Self {
        let mut path = None;
        for attr in context_attrs(&input.attrs) {
            errors.check(attr.parse_nested_meta(|meta| {
                if meta.path.is_ident("crate") {
                    set_once(&mut path, &meta)
                } else {
                    Err(unknown_key(&meta, &["crate"]))
                }
            }));
        }
        let mut context = Self { input, library: path.map_or(library, Library), parts: Vec::new() };
        let Data::Struct(data) = &input.data else {
            errors.add(&input.ident, "a context is a struct");
            return context;
        };
        for (member, field) in data.fields.members().zip(&data.fields) {
            for attr in context_attrs(&field.attrs) {
                errors.check(context.read_roles(attr, &member, field));
            }
        }
        context
    }

    fn read_roles(&mut self, attr: &Attribute, member: &Member, field: &Field) -> syn::Result<()> {
        attr.parse_nested_meta(|meta| {
            let Some(&(key, role)) = ROLES.iter().find(|(key, _)| meta.path.is_ident(key)) else {
                return Err(unknown_key(&meta, &ROLES.map(|(key, _)| key)));
            };
            let (mut target, read_only) = referent(&field.ty);
            if meta.input.peek(Token![=]) {
                target = meta.value()?.parse()?;
            }
            if role != Role::Lend && self.parts.iter().any(|part| part.role == role) {
                return Err(meta.error(format!("another field is already the `{key}`; keep one")));
            }
            if read_only && !matches!(role, Role::State | Role::Clock) {
                return Err(meta.error(format!("the `{key}` field is written to; make it `&mut`")));
            }
            self.parts.push(Part { role, member: member.clone(), target, read_only });
            Ok(())
        })
    }
}

/// What a type is or refers to, and whether it does so through `&`.
fn referent(ty: &Type) -> (Type, bool) {
    match ty {
        Type::Reference(reference) => ((*reference.elem).clone(), reference.mutability.is_none()),
        // A type that came through a `macro_rules` is wrapped in an invisible group.
        Type::Group(group) => referent(&group.elem),
        _ => (ty.clone(), false),
    }
}

fn context_attrs(attrs: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attrs.iter().filter(|attr| attr.path().is_ident("context"))
}
