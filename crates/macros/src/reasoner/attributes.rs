//! A reasoner whose options are its variants.

use std::collections::BTreeSet;

use gumption_script::check::{Builtin, Role};
use gumption_script::nearest;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, ExprStruct, FieldValue, Ident, Member};

use super::ast::{Consider, Reasoner, Target, Variant};
use super::expand::{Body, GROUP};
use super::label::label;
use crate::support::{Errors, local};

pub(super) fn body(reasoner: &Reasoner<'_>, errors: &mut Errors) -> Body {
    let mut writer = Writer { reasoner, is_random: false };
    let mut body =
        Body { rule: reasoner.pick.as_ref().map(|pick| writer.rule(pick)), ..Body::default() };
    let default = default(reasoner, errors);
    let (mut priorities, mut offers) = (BTreeSet::new(), Vec::new());
    for (index, variant) in reasoner.variants.iter().enumerate() {
        let appraisals = variant.consider.iter().flat_map(|consider| &consider.appraisals);
        body.options
            .push((variant.source.ident.unraw().to_string(), appraisals.map(label).collect()));
        let Some(consider) = &variant.consider else { continue };
        let offer = writer.offer(index, variant, consider);
        if default == Some(index) {
            body.offer_default = offer;
        } else {
            let (wanted, priority) = (local("priority"), consider.priority);
            priorities.insert(priority);
            offers.push(quote!(if #wanted == #priority { #offer }));
        }
    }
    body.offers = offers.chunks(GROUP).map(|group| quote!(#(#group)*)).collect();
    let priorities = priorities.iter().rev();
    body.constants = quote!(const PRIORITIES: &'static [i32] = &[#(#priorities),*];);
    body.is_random = writer.is_random;
    body
}

/// The place of the default option.
fn default(reasoner: &Reasoner<'_>, errors: &mut Errors) -> Option<usize> {
    let name = reasoner.default.as_ref()?;
    let Some(index) = reasoner.variants.iter().position(|each| each.source.ident == *name) else {
        let names: Vec<_> =
            reasoner.variants.iter().map(|each| each.source.ident.to_string()).collect();
        let nearest = nearest(&name.to_string(), names.iter().map(String::as_str));
        let advice = nearest.map(|nearest| format!("; did you mean `{nearest}`?"));
        errors.add(name, format!("no option is called `{name}`{}", advice.unwrap_or_default()));
        return None;
    };
    let consider = reasoner.variants[index].consider.as_ref()?;
    if consider.each.is_some() || consider.priority != 0 {
        errors.add(
            name,
            "the default is scored once for every priority, so it takes no `each` or `priority`",
        );
    }
    Some(index)
}

/// Turns each bare `Variant { .. }` or `Variant(..)` into `Self::Variant`. An import of the variant
/// would hide a type of the same name.
fn qualify(tokens: TokenStream, variant: &Ident) -> TokenStream {
    let (mut tokens, mut output) = (tokens.into_iter().peekable(), TokenStream::new());
    let mut follows_path = false;
    while let Some(mut token) = tokens.next() {
        match (&mut token, tokens.peek()) {
            (TokenTree::Ident(name), Some(TokenTree::Group(fields)))
                if name == variant && fields.delimiter() != Delimiter::Bracket && !follows_path =>
            {
                output.extend(quote_spanned!(name.span()=> Self::));
            }
            (TokenTree::Group(group), _) => {
                let span = group.span();
                *group = Group::new(group.delimiter(), qualify(group.stream(), variant));
                group.set_span(span);
            }
            _ => {}
        }
        follows_path = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':');
        output.extend([token]);
    }
    output
}

struct Writer<'a> {
    reasoner: &'a Reasoner<'a>,
    /// Whether one of the library's random types has been named.
    is_random: bool,
}

impl Writer<'_> {
    fn rule(&mut self, pick: &Expr) -> TokenStream {
        let library = &self.reasoner.library;
        let path = match pick {
            Expr::Struct(ExprStruct { path, .. }) => Some(path),
            _ => None,
        };
        self.is_random |=
            path.and_then(|path| path.segments.last()).is_some_and(|it| it.ident == "Weighted");
        match pick.to_token_stream().to_string().as_str() {
            "highest" => quote!(#library::utility::HighestScore),
            "lowest" => quote!(#library::utility::LowestScore),
            "first" => quote!(#library::utility::FirstScore),
            _ => pick.to_token_stream(),
        }
    }

    /// Statements that enter one variant: once, or once for each target.
    fn offer(&mut self, index: usize, variant: &Variant<'_>, consider: &Consider) -> TokenStream {
        let Self { reasoner, .. } = *self;
        let (library, name) = (&reasoner.library, &variant.source.ident);
        let (state, ballot) = (local("state"), local("ballot"));
        let (choice, score) = (local("choice"), local("score"));
        let children =
            consider.appraisals.iter().map(|each| reasoner.appraise(&self.appraisal(each)));
        let (count, children) = (children.len(), Reasoner::children(&children.collect::<Vec<_>>()));
        let consideration = self.typed(Role::Consideration, &consider.consideration);
        let enter = quote! {
            let #score = #ballot.score(&#consideration, #count, #children);
            #ballot.offer(#index, #choice, #score)?;
        };
        let Some(each) = &consider.each else {
            // Fields without `each` have been reported.
            return if variant.fields.is_empty() {
                quote!(let #choice = Self::#name {}; #enter)
            } else {
                quote!()
            };
        };
        let bindings = variant.fields.iter().map(|Target { source, member, by_ref, .. }| {
            let by_ref = by_ref.then(|| quote!(ref));
            let name = source.ident.clone().unwrap_or_else(|| format_ident!("_{}", member));
            quote!(#member: #by_ref #name)
        });
        let stray = format!("the `each` of `{name}` gave another variant");
        let qualified = qualify(each.to_token_stream(), name);
        let targets =
            quote_spanned!(each.span()=> #library::each_closure::<_, Self, _>(#state, #qualified));
        quote! {
            for #choice in #targets {
                #[allow(non_shorthand_field_patterns, unused_variables)]
                let &Self::#name { #(#bindings,)* .. } = &#choice else { ::core::panic!(#stray) };
                #enter
            }
        }
    }

    fn appraisal(&mut self, appraisal: &Expr) -> TokenStream {
        if !matches!(appraisal, Expr::Closure(_)) {
            return self.typed(Role::Appraisal, appraisal);
        }
        let (library, state) = (&self.reasoner.library, self.reasoner.state());
        quote_spanned!(appraisal.span()=> #library::appraisal_closure::<#state, _, _>(#appraisal))
    }

    /// A built-in type needs no import, and may leave out parameters. Any other is left as written.
    fn typed(&mut self, role: Role, written: &Expr) -> TokenStream {
        let (path, fields) = match written {
            Expr::Path(path) => (&path.path, Vec::new()),
            Expr::Struct(ExprStruct { path, fields, rest: None, .. }) => {
                (path, fields.iter().collect())
            }
            _ => return written.to_token_stream(),
        };
        let Some(builtin) =
            path.get_ident().and_then(|name| Builtin::find(role, &name.to_string()))
        else {
            return written.to_token_stream();
        };
        self.is_random |= builtin == Builtin::RandomScoreInRange;
        let fields: Vec<_> = fields.into_iter().map(|field| self.field(field)).collect();
        self.reasoner.builtin(builtin, &fields, path.span())
    }

    fn field(&mut self, field: &FieldValue) -> TokenStream {
        let (Member::Named(name), Expr::Array(list)) = (&field.member, &field.expr) else {
            return field.to_token_stream();
        };
        let appraisals: Vec<_> = list.elems.iter().map(|each| self.appraisal(each)).collect();
        Reasoner::list_field(name, &appraisals)
    }
}
