//! A reasoner compiled from a script, whose actions are its variants.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use gumption_script::check::{
    self, Action, Appraisal, Argument, Constant, Node, Script, Type, Value,
};
use gumption_script::{Mistakes, Name};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use super::ast::Reasoner;
use super::builtins::with_defaults;
use super::expand::{Body, GROUP};
use crate::support::{Errors, local};

pub(super) fn body(reasoner: &Reasoner<'_>, path: &LitStr, errors: &mut Errors) -> Body {
    let file = locate(path);
    let source = match std::fs::read_to_string(&file) {
        Ok(source) => source,
        Err(error) => {
            errors.add(path, format!("cannot read `{}`: {error}", path.value()));
            return Body::default();
        }
    };
    let mut mistakes = Mistakes::default();
    let script = check::script(&source, &mut mistakes);
    if let Some(syn::Type::Path(state)) = &reasoner.state
        && let Some(last) = state.path.segments.last()
    {
        script.check_context(&last.ident.unraw().to_string(), &mut mistakes);
    }
    let mut writer = Writer::new(reasoner, &script, mistakes);
    let mut body = writer.body();
    if let Err(diagnostics) = writer.mistakes.finish(&source) {
        for diagnostic in diagnostics.as_slice() {
            errors.add(path, format!("{}:{diagnostic}", path.value()));
        }
        body = Body { choice: body.choice, is_random: body.is_random, ..Body::default() };
    }
    body.beside = inputs(reasoner, &script, &source, path);
    // This is what makes Cargo build again when the script changes.
    let file = file.to_string_lossy();
    body.beside.extend(quote!(
        const _: &[u8] = ::core::include_bytes!(#file);
    ));
    body
}

/// A script lies under the crate's folder, or else beside the source file that names it.
fn locate(path: &LitStr) -> PathBuf {
    let in_crate =
        Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path.value());
    let beside =
        path.span().unwrap().local_file().map(|source| source.with_file_name(path.value()));
    let found = [Some(&in_crate), beside.as_ref()]
        .into_iter()
        .flatten()
        .find_map(|it| it.canonicalize().ok());
    found.unwrap_or(in_crate)
}

/// A constant for each input, whose evaluation fails if the state has no such field.
fn inputs(
    reasoner: &Reasoner<'_>,
    script: &Script<'_>,
    source: &str,
    path: &LitStr,
) -> TokenStream {
    let (library, Some(state)) = (&reasoner.library, &reasoner.state) else { return quote!() };
    // The macro cannot see the fields, so it prepares every input's position in case it is needed.
    let firsts: BTreeMap<_, _> =
        script.graph.inputs().iter().rev().map(|name| (name.text, name.span)).collect();
    let mut places = Mistakes::default();
    firsts.into_iter().for_each(|(name, span)| places.add(span, name));
    let Err(places) = places.finish(source) else { return quote!() };
    let constants = places.as_slice().iter().map(|place| {
        let (name, at) =
            (&place.message, format!("{}:{}:{}", path.value(), place.line, place.column));
        let unknown = format!("{at}: unknown input `{name}`");
        let unreadable = format!("{at}: the field `{name}` is not a number or a `bool`");
        let constant = input(name);
        quote_spanned! {path.span()=>
            #[allow(dead_code, non_upper_case_globals)]
            const #constant: fn(&#state) -> f32 = match #library::script_input(#name) {
                ::core::option::Option::Some(::core::option::Option::Some(read)) => read,
                ::core::option::Option::Some(_) => ::core::panic!("{}", #unreadable),
                ::core::option::Option::None => ::core::panic!("{}", #unknown),
            };
        }
    });
    constants.collect()
}

fn input(name: &str) -> Ident {
    local(&format!("input_{name}"))
}

fn value(value: Value) -> Ident {
    local(&format!("v{}", value.index()))
}

/// `DoPatrol` and `doPatrol` as `do_patrol`.
fn snake_case(name: &str) -> String {
    let (mut snake, mut after_lower) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && after_lower {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
        after_lower = letter.is_lowercase() || letter.is_numeric();
    }
    snake
}

struct Writer<'a> {
    reasoner: &'a Reasoner<'a>,
    script: &'a Script<'a>,
    /// Each variant with its name in a script, under that name without case or underscores.
    actions: HashMap<String, (String, &'a Ident)>,
    mistakes: Mistakes,
}

impl<'a> Writer<'a> {
    fn new(reasoner: &'a Reasoner<'a>, script: &'a Script<'a>, mistakes: Mistakes) -> Self {
        let actions = reasoner.variants.iter().map(|variant| {
            let name = snake_case(&variant.source.ident.unraw().to_string());
            (Name::fold(&name).collect(), (name, &variant.source.ident))
        });
        Self { reasoner, script, actions: actions.collect(), mistakes }
    }

    fn body(&mut self) -> Body {
        let Self { reasoner, script, .. } = *self;
        let utility = &reasoner.library;
        let utility = quote!(#utility::utility);
        let is_plain = script.options.iter().all(|option| matches!(option.action, Action::Do(_)));
        let actions: Vec<_> =
            script.options.iter().map(|option| self.action(&option.action)).collect();
        let variants =
            reasoner.variants.iter().filter(|variant| variant.fields.is_empty()).map(|variant| {
                let variant = &variant.source.ident;
                let name = snake_case(&variant.unraw().to_string());
                quote!((#name, Self::#variant {}))
            });
        let labels = |option: &check::Choice<'_>| {
            option.appraisals.iter().map(|(label, _)| label.clone()).collect()
        };
        let is_default = |index: &usize| script.default == Some(*index);
        let (default, others): (Vec<_>, Vec<_>) = (0..script.options.len()).partition(is_default);
        Body {
            beside: TokenStream::new(),
            constants: quote! {
                const ACTIONS: &'static [(&'static str, Self)] = &[#(#variants),*];
                const SCRIPT: &'static [#utility::Action<Self>] = &[#(#actions),*];
            },
            choice: (!is_plain).then(|| quote!(&'static #utility::Action<Self>)),
            is_random: script.is_random(),
            rule: Some(self.typed(&script.reasoner)),
            options: script
                .options
                .iter()
                .map(|option| (option.name.into(), labels(option)))
                .collect(),
            offer_default: self.offer(&default, is_plain),
            offers: others.chunks(GROUP).map(|group| self.offer(group, is_plain)).collect(),
        }
    }

    /// Statements that compute what some options need, and then enter them.
    fn offer(&mut self, options: &[usize], is_plain: bool) -> TokenStream {
        let Self { reasoner, script, .. } = *self;
        let (library, state) = (&reasoner.library, local("state"));
        let (ballot, score) = (local("ballot"), local("score"));
        let mut statements = TokenStream::new();
        let roots = options.iter().flat_map(|&index| script.options[index].values());
        for (result, node) in script.graph.needed(roots) {
            let computed = match node {
                Node::Number(bits) => quote!(f32::from_bits(#bits)),
                Node::Input(name) => {
                    let read = input(name);
                    quote!(#read(#state))
                }
                Node::Apply(op, operands) => {
                    let function = format_ident!("{}", op.name());
                    let operands = operands[..op.arity()].iter().copied().map(value);
                    quote!(#library::ops::#function(#(#operands),*))
                }
            };
            let result = value(result);
            statements.extend(quote!(let #result = #computed;));
        }
        for &index in options {
            let option = &script.options[index];
            let children =
                option.appraisals.iter().map(|(_, each)| reasoner.appraise(&self.appraisal(each)));
            let children = Reasoner::children(&children.collect::<Vec<_>>());
            let consideration = self.typed(&option.consideration);
            let is_pure = option.appraisals.iter().map(|(_, each)| each.is_pure());
            let choice = match &option.action {
                Action::Do(name) if is_plain => self.variant(name).into_token_stream(),
                _ => quote!(&<Self as #library::utility::Reasoner>::SCRIPT[#index]),
            };
            statements.extend(quote! {
                let #score = #ballot.score_script(&#consideration, &[#(#is_pure),*], #children);
                #ballot.offer(#index, #choice, #score)?;
            });
        }
        statements
    }

    fn appraisal(&mut self, appraisal: &Appraisal) -> TokenStream {
        match appraisal {
            Appraisal::Typed(typed) => self.typed(typed),
            Appraisal::Value(computed) => value(*computed).into_token_stream(),
        }
    }

    fn typed(&mut self, typed: &Type) -> TokenStream {
        match typed {
            Type::Builtin(builtin, given) => {
                let fields: Vec<_> =
                    given.iter().map(|(name, it)| self.argument(name, it)).collect();
                self.reasoner.builtin(*builtin, &fields, Span::call_site())
            }
            &Type::Custom(at) => {
                let custom = &self.script.customs[at];
                let fields = custom.arguments.iter().map(|(name, given)| {
                    let field = snake_case(name.text);
                    let field =
                        syn::parse_str(&format!("r#{field}")).unwrap_or_else(|_| local(&field));
                    let given = self.constant(given);
                    quote!(#field: #given)
                });
                let fields: Vec<_> = fields.collect();
                with_defaults(
                    &self.listed(custom.role.noun(), custom.name),
                    &fields,
                    Span::call_site(),
                )
            }
        }
    }

    fn argument(&mut self, name: &str, argument: &Argument) -> TokenStream {
        let (library, name) = (&self.reasoner.library, format_ident!("{name}"));
        let variant = |kind: TokenStream, variant: &dyn std::fmt::Debug| {
            let variant = format_ident!("{}", format!("{variant:?}"));
            quote!(#library::utility::#kind::#variant)
        };
        let given = match argument {
            Argument::Number(computed) => value(*computed).into_token_stream(),
            Argument::Flag(flag) => quote!(#flag),
            Argument::Compare(method) => variant(quote!(CompareMethod), method),
            Argument::PreCheck(mode) => variant(quote!(PreCheckMode), mode),
            Argument::List(list) => {
                let appraisals: Vec<_> = list.iter().map(|each| self.appraisal(each)).collect();
                return Reasoner::list_field(&name, &appraisals);
            }
        };
        quote!(#name: #given)
    }

    fn constant(&mut self, constant: &Constant<'_>) -> TokenStream {
        match constant {
            Constant::Number(number) => {
                let bits = number.to_bits();
                quote!(f32::from_bits(#bits))
            }
            Constant::Flag(flag) => quote!(#flag),
            Constant::Text(text) => quote!(::core::convert::Into::into(#text)),
            Constant::Name(name) => self.listed("value", *name),
            Constant::List(list) => {
                let items = list.iter().map(|item| self.constant(item));
                quote!(::core::convert::Into::into([#(#items),*]))
            }
        }
    }

    /// The path in `types(..)` that ends as `name` does.
    fn listed(&mut self, kind: &str, name: Name<'_>) -> TokenStream {
        let last =
            |path: &syn::Path| path.segments.last().map(|last| last.ident.unraw().to_string());
        let wanted = Name { text: name.last_segment(), ..name };
        let found = self
            .reasoner
            .types
            .iter()
            .find(|path| last(path).is_some_and(|it| wanted.resembles(&it)));
        if found.is_none() {
            let known: Vec<_> = self.reasoner.types.iter().filter_map(last).collect();
            let help = match gumption_script::nearest(wanted.text, known.iter().map(String::as_str))
            {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "list it in `#[reasoner(types(..))]`".into(),
            };
            self.mistakes.add_with_help(
                name.span,
                format!("unknown {kind} `{}`", name.text),
                Some(help),
            );
        }
        found.into_token_stream()
    }

    fn variant(&self, name: &Name<'_>) -> Option<TokenStream> {
        let (_, variant) = self.actions.get(&Name::fold(name.text).collect::<String>())?;
        Some(quote!(Self::#variant {}))
    }

    fn action(&mut self, action: &Action<'_>) -> TokenStream {
        let library = &self.reasoner.library;
        let (kind, parts) = match action {
            Action::Sequence(parts) => (quote!(Sequence), parts),
            Action::Parallel(parts) => (quote!(Parallel), parts),
            Action::Do(name) => {
                let variant = self.variant(name);
                if variant.is_none() {
                    self.mistakes.unknown(
                        "action",
                        *name,
                        self.actions.values().map(|(name, _)| name.as_str()),
                    );
                }
                return quote!(#library::utility::Action::Do(#variant));
            }
        };
        let parts = parts.iter().map(|part| self.action(part));
        quote!(#library::utility::Action::#kind(#library::Cow::Borrowed(&[#(#parts),*])))
    }
}
