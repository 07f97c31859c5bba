//! What operators and tasks share: an enum whose variants have fields, or include a sub-domain.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Ident, Member, Token, Type};

use crate::support::{Errors, Library, Shape, local, set_once, unknown_key};

pub(super) struct Variant<'a> {
    pub(super) syntax: &'a syn::Variant,
    /// Each field's name in conditions, and whether it is bound by reference.
    fields: Vec<(Ident, bool)>,
    pub(super) include: Option<Include<'a>>,
}

/// A variant that wraps a value of a sub-domain.
pub(super) struct Include<'a> {
    pub(super) ty: &'a Type,
    /// The part of the state that the sub-domain is written for, unless it is the whole.
    part: Option<FieldPath>,
}

struct FieldPath(Punctuated<Member, Token![.]>);

impl Parse for FieldPath {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        Punctuated::parse_separated_nonempty(input).map(Self).map_err(|error| {
            syn::Error::new(error.span(), "name a field of the state, as in `state = nav`")
        })
    }
}

pub(super) fn attributes<'a>(
    attrs: &'a [Attribute],
    name: &'a str,
) -> impl Iterator<Item = &'a Attribute> {
    attrs.iter().filter(move |attr| attr.path().is_ident(name))
}

/// The enum's variants. `noun` is `operator` or `task`.
pub(super) fn variants<'a>(
    input: &'a DeriveInput,
    noun: &str,
    errors: &mut Errors,
) -> Vec<&'a syn::Variant> {
    if let Some(lifetime) = input.generics.lifetimes().next() {
        errors.add(lifetime, format!("a plan owns its {noun}s; store an id or an `Arc` instead"));
    }
    match &input.data {
        Data::Enum(data) => data.variants.iter().collect(),
        _ => {
            errors.add(&input.ident, format!("make this an enum, with a variant for each {noun}"));
            Vec::new()
        }
    }
}

/// Reads `#[noun(key = Type, crate = path)]` from the enum.
pub(super) fn header<T: Parse>(
    input: &DeriveInput,
    (noun, key, example): (&str, &str, &str),
    library: &mut Library,
    errors: &mut Errors,
) -> Option<T> {
    let (mut value, mut path, mut is_sound) = (None, None, true);
    for attr in attributes(&input.attrs, noun) {
        let read = attr.parse_nested_meta(|meta| match meta.path.get_ident() {
            Some(name) if name == key => set_once(&mut value, &meta),
            Some(name) if name == "crate" => set_once(&mut path, &meta),
            _ => Err(unknown_key(&meta, &[key, "crate"])),
        });
        is_sound &= errors.check(read).is_some();
    }
    if value.is_none() && is_sound {
        errors.add(&input.ident, format!("add `#[{noun}({key} = {example})]` to this enum"));
    }
    if let Some(path) = path {
        *library = Library(path);
    }
    value
}

impl<'a> Variant<'a> {
    /// Reads `#[noun(..)]` from the variant and its fields. `other` takes the derive's own `keys`.
    pub(super) fn read(
        syntax: &'a syn::Variant,
        noun: &str,
        keys: &[&str],
        errors: &mut Errors,
        mut other: impl FnMut(&str, &ParseNestedMeta<'_>) -> syn::Result<()>,
    ) -> (Self, bool) {
        let (mut include, mut part, mut is_sound) = (None, None::<FieldPath>, true);
        for attr in attributes(&syntax.attrs, noun) {
            let read = attr.parse_nested_meta(|meta| {
                match meta.path.to_token_stream().to_string().as_str() {
                    "include" => {
                        include = Some(meta.path.clone());
                        Ok(())
                    }
                    "state" => set_once(&mut part, &meta),
                    key if keys.contains(&key) => other(key, &meta),
                    _ => Err(unknown_key(&meta, &[keys, &["include", "state"]].concat())),
                }
            });
            is_sound &= errors.check(read).is_some();
        }
        let include = match (include, &syntax.fields, &part) {
            (Some(_), Fields::Unnamed(fields), _) if fields.unnamed.len() == 1 => {
                Some(Include { ty: &fields.unnamed[0].ty, part })
            }
            (Some(key), ..) => {
                let name = &syntax.ident;
                errors.add(key, format!("`include` needs a variant like `{name}(OtherEnum)`"));
                is_sound = false;
                None
            }
            (None, _, Some(FieldPath(part))) => {
                errors.add(
                    part,
                    "on a variant, `state` goes with `include`; add it, or move this to the enum",
                );
                is_sound = false;
                None
            }
            (None, ..) => None,
        };
        let fields = syntax.fields.iter().enumerate().map(|(index, field)| {
            let name = field
                .ident
                .clone()
                .unwrap_or_else(|| format_ident!("_{index}", span = field.span()));
            for attr in attributes(&field.attrs, noun) {
                errors.check(attr.parse_nested_meta(|meta| match meta.path.is_ident("by_ref") {
                    true => Ok(()),
                    false => Err(unknown_key(&meta, &["by_ref"])),
                }));
            }
            (name, attributes(&field.attrs, noun).next().is_some())
        });
        (Self { syntax, fields: fields.collect(), include }, is_sound)
    }

    pub(super) fn name(&self) -> &'a Ident {
        &self.syntax.ident
    }

    pub(super) fn field_names(&self) -> impl Iterator<Item = &Ident> {
        self.fields.iter().map(|(name, _)| name)
    }

    pub(super) fn has_field(&self, name: &Ident) -> bool {
        self.field_names().any(|field| field == name)
    }

    fn shape(&self) -> Shape<'a> {
        let name = self.name();
        Shape::new(quote!(Self::#name), &self.syntax.fields)
    }

    /// Matches the variant, whatever its fields hold.
    pub(super) fn any(&self) -> TokenStream {
        let name = self.name();
        quote!(Self::#name { .. })
    }

    /// A pattern for `&Self`, and statements that then put in scope the fields that `code` names.
    pub(super) fn bind(
        &self,
        code: &impl ToTokens,
        library: &Library,
    ) -> (TokenStream, TokenStream) {
        let (pattern, references) = self.shape().bind("field");
        let fields = self.fields.iter().zip(references).zip(&self.syntax.fields);
        let named = fields.filter(|(((name, _), _), _)| super::code::mentions(code, name));
        let lets = named.map(|(((name, by_ref), reference), field)| {
            let ty = &field.ty;
            let copy = quote_spanned!(ty.span()=> <#ty as #library::typed::ByCopy<#ty>>::copied);
            if *by_ref {
                quote!(let #name = #reference;)
            } else {
                quote!(let #name = #copy(#reference);)
            }
        });
        (pattern, lets.collect())
    }

    /// For an included sub-domain, a match arm that hands a call on to it. `call` gets the inner
    /// value and the part of the state, which `borrow` says how to take.
    pub(super) fn delegate(
        &self,
        borrow: TokenStream,
        call: impl FnOnce(&Ident, TokenStream) -> TokenStream,
    ) -> Option<TokenStream> {
        let Include { ty, part } = self.include.as_ref()?;
        let (name, inner, state) = (self.name(), local("inner"), local("state"));
        let state = match part {
            Some(FieldPath(path)) => quote_spanned!(path.span()=> #borrow #state.#path),
            None => Ident::new(&state.to_string(), state.span().located_at(ty.span()))
                .into_token_stream(),
        };
        let call = call(&inner, state);
        Some(quote!(Self::#name(#inner) => #call,))
    }
}

/// `impl Includes` for each sub-domain that just one variant wraps.
pub(super) fn includes<'a>(
    input: &DeriveInput,
    variants: impl Iterator<Item = &'a Variant<'a>>,
    library: &Library,
) -> TokenStream {
    let included: Vec<_> =
        variants.filter_map(|v| Some((v.name(), v.include.as_ref()?.ty))).collect();
    let text = |ty: &Type| ty.to_token_stream().to_string();
    let is_unique = |ty| included.iter().filter(|(_, other)| text(other) == text(ty)).count() == 1;
    let (whole, (impl_generics, type_generics, where_clause)) =
        (&input.ident, input.generics.split_for_impl());
    let part = local("part");
    let impls = included.iter().filter(|(_, ty)| is_unique(ty)).map(|(name, ty)| {
        quote! {
            #[automatically_derived]
            impl #impl_generics #library::Includes<#ty> for #whole #type_generics #where_clause {
                #[inline(always)]
                fn include(#part: #ty) -> Self {
                    Self::#name(#part)
                }
            }
        }
    });
    impls.collect()
}

/// `ALL`, `info`, `same` and `fingerprint`, given a constant that describes each variant.
pub(super) fn common_items<'a>(
    library: &Library,
    trait_name: &TokenStream,
    info_type: &TokenStream,
    variants: impl Iterator<Item = (&'a Variant<'a>, TokenStream)>,
) -> TokenStream {
    let mut shapes = Vec::new();
    let (arms, infos): (Vec<_>, Vec<_>) = variants
        .enumerate()
        .map(|(index, (variant, info))| {
            let through = variant.include.as_ref().map(|_| trait_name.clone());
            shapes.push(Shape { through, ..variant.shape() });
            let any = variant.any();
            let own = quote!(#any => const { &<Self as #trait_name>::ALL[#index] },);
            let arm = variant.delegate(quote!(), |inner, _| quote!(#trait_name::info(#inner)));
            let included = variant
                .include
                .as_ref()
                .map(|Include { ty, .. }| quote!(.includes(<#ty as #trait_name>::ALL)));
            (arm.unwrap_or(own), quote!(#info #included))
        })
        .unzip();
    let identity = Shape::identity(&shapes, library);
    quote! {
        #identity

        const ALL: &'static [#info_type] = &[#(#infos),*];

        #[inline]
        #[allow(unreachable_patterns)]
        fn info(&self) -> &'static #info_type {
            match self {
                #(#arms)*
                _ => ::core::unreachable!(),
            }
        }
    }
}
