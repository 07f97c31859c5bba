//! A behaviour's declaration, read and checked.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Expr, Fields, Ident, Member, Pat, Path, Type};

use crate::support::{Errors, Library, set_once, unknown_key};

const TYPE_KEYS: &[&str] = &["context", "crate"];
const LEAF_KEYS: &[&str] = &["condition", "tick", "halt"];

pub(super) struct Behavior<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    /// The one context it is for, or `None` for any that suits its fields.
    pub(super) context: Option<Type>,
    pub(super) cases: Vec<Case<'a>>,
}

/// The struct, or one variant.
pub(super) struct Case<'a> {
    pub(super) name: &'a Ident,
    pub(super) path: TokenStream,
    pub(super) fields: &'a Fields,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// Runs its only field.
    Wrapper(Member, &'a Type),
    Condition(Expr),
    Action {
        tick: Expr,
        halt: Option<Box<Expr>>,
    },
    /// An error has been reported.
    Faulty,
}

#[derive(Default)]
struct Keys {
    context: Option<Type>,
    library: Option<Path>,
    condition: Option<Expr>,
    tick: Option<Expr>,
    halt: Option<Expr>,
    faulty: bool,
}

impl<'a> Behavior<'a> {
    pub(super) fn read(input: &'a DeriveInput, library: Library, errors: &mut Errors) -> Self {
        let is_struct = matches!(input.data, Data::Struct(_));
        let allowed = [TYPE_KEYS, if is_struct { LEAF_KEYS } else { &[] }].concat();
        let mut keys = Keys::read(&input.attrs, &allowed, errors);
        let (context, faulty) = (keys.context.take(), keys.faulty);
        let library = keys.library.take().map_or(library, Library);
        let mut cases: Vec<_> = match &input.data {
            Data::Struct(data) => {
                vec![Case::read(&input.ident, quote!(Self), &data.fields, keys, errors)]
            }
            Data::Enum(data) => (data.variants.iter())
                .map(|variant| {
                    let (name, keys) =
                        (&variant.ident, Keys::read(&variant.attrs, LEAF_KEYS, errors));
                    Case::read(name, quote!(Self::#name), &variant.fields, keys, errors)
                })
                .collect(),
            Data::Union(data) => {
                errors.add(data.union_token, "a behaviour is a struct or an enum");
                Vec::new()
            }
        };
        let mut leaves = cases.iter().filter_map(|case| case.kind.function());
        let context = context.or_else(|| leaves.clone().find_map(parameter_type).cloned());
        if let (None, Some(leaf)) = (&context, leaves.next()) {
            if !faulty {
                let advice = "give the closure's parameter a type, or add `context = YourContext`";
                errors.add(leaf, format!("the context is unknown; {advice}"));
            }
            cases.iter_mut().for_each(|case| case.kind = Kind::Faulty);
        }
        Self { input, library, context, cases }
    }
}

impl<'a> Case<'a> {
    fn read(
        name: &'a Ident,
        path: TokenStream,
        fields: &'a Fields,
        keys: Keys,
        errors: &mut Errors,
    ) -> Self {
        let mut fault = |at: &dyn quote::ToTokens, message: &str| {
            errors.add(at, message);
            Kind::Faulty
        };
        let only_field = fields.members().zip(fields).next().filter(|_| fields.len() == 1);
        let kind = match (keys.condition, keys.tick, keys.halt, only_field) {
            _ if keys.faulty => Kind::Faulty,
            (Some(_), Some(tick), ..) => fault(&tick, "give `condition` or `tick`, not both"),
            (_, None, Some(halt), _) => fault(&halt, "`halt` needs a `tick` beside it"),
            (Some(condition), ..) => Kind::Condition(condition),
            (_, Some(tick), halt, _) => Kind::Action { tick, halt: halt.map(Box::new) },
            (.., Some((member, field))) => Kind::Wrapper(member, &field.ty),
            _ => {
                let advice = "give it one field that is a behaviour, or `#[behavior(tick = ..)]`";
                fault(name, &format!("`{name}` has nothing to run; {advice}"))
            }
        };
        for attr in fields.iter().flat_map(|field| behavior_attrs(&field.attrs)) {
            errors.add(attr, "`#[behavior]` goes on the type or a variant, not on a field");
        }
        Self { name, path, fields, kind }
    }
}

impl Kind<'_> {
    fn function(&self) -> Option<&Expr> {
        match self {
            Self::Condition(function) | Self::Action { tick: function, .. } => Some(function),
            Self::Wrapper(..) | Self::Faulty => None,
        }
    }
}

impl Keys {
    fn read(attrs: &[Attribute], allowed: &[&str], errors: &mut Errors) -> Self {
        let mut keys = Self::default();
        for attr in behavior_attrs(attrs) {
            let read = attr.parse_nested_meta(|meta| {
                match allowed.iter().copied().find(|key| meta.path.is_ident(key)) {
                    Some("context") => set_once(&mut keys.context, &meta),
                    Some("crate") => set_once(&mut keys.library, &meta),
                    Some("condition") => set_once(&mut keys.condition, &meta),
                    Some("tick") => set_once(&mut keys.tick, &meta),
                    Some("halt") => set_once(&mut keys.halt, &meta),
                    _ => Err(unknown_key(&meta, allowed)),
                }
            });
            keys.faulty |= errors.check(read).is_none();
        }
        keys
    }
}

fn behavior_attrs(attrs: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attrs.iter().filter(|attr| attr.path().is_ident("behavior"))
}

/// The `Npc` of `|npc: &Npc| ..`.
fn parameter_type(function: &Expr) -> Option<&Type> {
    if let Expr::Closure(closure) = function
        && let Pat::Type(parameter) = closure.inputs.first()?
        && let Type::Reference(reference) = &*parameter.ty
    {
        return Some(&reference.elem);
    }
    None
}
