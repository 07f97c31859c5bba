//! A reasoner's declaration, read and checked.

use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Expr, Field, Ident, LitStr, Member, Path, Token, Type};

use crate::support::{Errors, Library, set_once, unknown_key};

pub(super) struct Reasoner<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    pub(super) state: Option<Type>,
    pub(super) pick: Option<Expr>,
    pub(super) default: Option<Ident>,
    pub(super) random: bool,
    pub(super) script: Option<LitStr>,
    /// What a script's dotted types and their enum values mean.
    pub(super) types: Vec<Path>,
    pub(super) variants: Vec<Variant<'a>>,
}

pub(super) struct Variant<'a> {
    pub(super) source: &'a syn::Variant,
    /// Missing if it has no `#[consider]`, or one with a mistake.
    pub(super) consider: Option<Consider>,
    pub(super) fields: Vec<Target<'a>>,
}

pub(super) struct Consider {
    pub(super) consideration: Expr,
    pub(super) appraisals: Vec<Expr>,
    pub(super) each: Option<Expr>,
    pub(super) priority: i32,
}

/// A variant's field.
pub(super) struct Target<'a> {
    pub(super) source: &'a Field,
    pub(super) member: Member,
    pub(super) by_ref: bool,
    pub(super) ignore_changes: bool,
}

impl<'a> Reasoner<'a> {
    pub(super) fn read(input: &'a DeriveInput, library: Library, errors: &mut Errors) -> Self {
        let mut reasoner = Self {
            input,
            library,
            state: None,
            pick: None,
            default: None,
            random: false,
            script: None,
            types: Vec::new(),
            variants: Vec::new(),
        };
        let (mut library, mut is_whole) = (None, true);
        for attr in named("reasoner", &input.attrs) {
            let read = attr.parse_nested_meta(|meta| reasoner.read_key(&meta, &mut library));
            is_whole &= errors.check(read).is_some();
        }
        if let Some(path) = library {
            reasoner.library = Library(path);
        }
        match &input.data {
            Data::Enum(data) if is_whole => {
                reasoner
                    .variants
                    .extend(data.variants.iter().map(|each| Variant::read(each, errors)));
                reasoner.validate(errors);
            }
            // With a key unread, it is not known what the variants should have.
            Data::Enum(_) => (reasoner.script, reasoner.default) = (None, None),
            _ => errors.add(&input.ident, "a reasoner is an enum of options"),
        }
        reasoner
    }

    fn read_key(
        &mut self,
        meta: &ParseNestedMeta<'_>,
        library: &mut Option<Path>,
    ) -> syn::Result<()> {
        match meta.path.to_token_stream().to_string().as_str() {
            "state" => set_once(&mut self.state, meta),
            "pick" => set_once(&mut self.pick, meta),
            "default" => set_once(&mut self.default, meta),
            "script" => set_once(&mut self.script, meta),
            "crate" => set_once(library, meta),
            "random" => {
                self.random = true;
                Ok(())
            }
            "types" => meta.parse_nested_meta(|each| {
                self.types.push(each.path);
                Ok(())
            }),
            _ => Err(unknown_key(
                meta,
                &["state", "pick", "default", "random", "script", "types", "crate"],
            )),
        }
    }

    fn validate(&self, errors: &mut Errors) {
        if self.state.is_none() {
            errors.add(&self.input.ident, "say what it reads: `#[reasoner(state = MyState)]`");
        }
        if self.script.is_none() {
            self.types.iter().take(1).for_each(|path| errors.add(path, "`types` is for a script"));
            self.variants.iter().for_each(|variant| variant.validate_option(errors));
            return;
        }
        let pick = self.pick.iter().map(ToTokens::to_token_stream);
        for key in pick.chain(self.default.iter().map(ToTokens::to_token_stream)) {
            errors.add(key, "the script says this; remove it here");
        }
        for Variant { source, .. } in &self.variants {
            if !source.fields.is_empty() || named("consider", &source.attrs).next().is_some() {
                errors.add(
                    &source.ident,
                    "a script's action is a bare variant, with no fields and no `#[consider]`",
                );
            }
        }
    }
}

impl<'a> Variant<'a> {
    fn read(source: &'a syn::Variant, errors: &mut Errors) -> Self {
        let mut attrs = named("consider", &source.attrs);
        let consider = attrs.next().and_then(|attr| errors.check(Consider::read(attr)));
        attrs.for_each(|attr| {
            errors.add(attr, "an option has one `#[consider]`; list its appraisals there");
        });
        let fields = source.fields.iter().zip(source.fields.members());
        let fields = fields.map(|(field, member)| Target::read(field, member, errors)).collect();
        Self { source, consider, fields }
    }

    fn validate_option(&self, errors: &mut Errors) {
        let Self { source, consider, fields } = self;
        let name = &source.ident;
        if named("consider", &source.attrs).next().is_none() {
            errors.add(name, "say how it scores: `#[consider(SumOfChildren, |s| ..)]`");
        } else if !fields.is_empty() && consider.as_ref().is_some_and(|it| it.each.is_none()) {
            errors.add(
                name,
                format!(
                    "say where its fields come from: `each = |s| ..`, giving each `{name} {{ .. }}`"
                ),
            );
        }
    }
}

impl Consider {
    fn read(attr: &Attribute) -> syn::Result<Self> {
        let (mut each, mut priority) = (None, None::<Expr>);
        let mut values = Vec::new();
        for item in attr.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)? {
            if !matches!(item, Expr::Assign(_)) {
                values.push(item);
                continue;
            }
            let key =
                syn::meta::parser(|meta| match meta.path.to_token_stream().to_string().as_str() {
                    "each" => set_once(&mut each, &meta),
                    "priority" => set_once(&mut priority, &meta),
                    _ => Err(unknown_key(&meta, &["each", "priority"])),
                });
            key.parse2(item.into_token_stream())?;
        }
        let priority = priority.map_or(Ok(0), |written| {
            let number = syn::parse2::<syn::LitInt>(written.to_token_stream());
            number.and_then(|number| number.base10_parse())
        })?;
        let mut values = values.into_iter();
        let Some(consideration) = values.next().filter(|first| !matches!(first, Expr::Closure(_)))
        else {
            let message = "start with a consideration, such as `SumOfChildren` or `Product`";
            return Err(syn::Error::new_spanned(attr, message));
        };
        Ok(Self { consideration, appraisals: values.collect(), each, priority })
    }
}

impl<'a> Target<'a> {
    fn read(source: &'a Field, member: Member, errors: &mut Errors) -> Self {
        let mut target = Self { source, member, by_ref: false, ignore_changes: false };
        for attr in named("consider", &source.attrs) {
            errors.check(attr.parse_nested_meta(|meta| {
                match meta.path.to_token_stream().to_string().as_str() {
                    "by_ref" => target.by_ref = true,
                    "ignore_changes" => target.ignore_changes = true,
                    _ => return Err(unknown_key(&meta, &["by_ref", "ignore_changes"])),
                }
                Ok(())
            }));
        }
        target
    }
}

fn named<'a>(name: &'a str, attrs: &'a [Attribute]) -> impl Iterator<Item = &'a Attribute> {
    attrs.iter().filter(move |attr| attr.path().is_ident(name))
}
