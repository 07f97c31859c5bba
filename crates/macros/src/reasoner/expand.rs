//! Writes `impl Reasoner`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

use super::ast::Reasoner;
use crate::support::{local, tier};

/// What differs between a reasoner from attributes and one from a script.
#[derive(Default)]
pub(super) struct Body {
    /// Items beside the impl.
    pub(super) beside: TokenStream,
    /// More of the impl's constants.
    pub(super) constants: TokenStream,
    /// The type of a choice, if not `Self`.
    pub(super) choice: Option<TokenStream>,
    pub(super) is_random: bool,
    pub(super) rule: Option<TokenStream>,
    /// Each option's name, and its appraisals' labels.
    pub(super) options: Vec<(String, Vec<String>)>,
    pub(super) offer_default: TokenStream,
    /// The statements for each [`GROUP`] of the other options.
    pub(super) offers: Vec<TokenStream>,
}

/// So many options share a function. Optimising a longer one takes more than linear time.
pub(super) const GROUP: usize = 16;

/// The alias of the reasoner's generator type.
pub(super) fn rng_type() -> Ident {
    local("Rng")
}

impl Reasoner<'_> {
    pub(super) fn state(&self) -> TokenStream {
        self.state.as_ref().map_or(quote!(()), ToTokens::to_token_stream)
    }

    /// An expression for the score of `appraisal`, inside [`children`](Self::children).
    pub(super) fn appraise(&self, appraisal: &TokenStream) -> TokenStream {
        let (library, state, rng) = (&self.library, local("state"), local("rng"));
        quote!(#library::utility::Appraisal::score(&#appraisal, #state, #rng))
    }

    /// The closure that scores an option's children, from an expression for each.
    pub(super) fn children(children: &[TokenStream]) -> TokenStream {
        let (child, rng, places) = (local("child"), local("rng"), 0..children.len());
        quote! {
            #[inline(always)] |#child, #rng| match #child {
                #(#places => #children,)*
                _ => 0.0,
            }
        }
    }
}

pub(super) fn reasoner(reasoner: &Reasoner<'_>, body: Body) -> TokenStream {
    let Reasoner { input, library, .. } = reasoner;
    let Body { beside, constants, choice, is_random, rule, options, offer_default, offers } = body;
    let (name, state_type, rng_type) = (&input.ident, reasoner.state(), rng_type());
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let utility = quote!(#library::utility);
    let rng =
        if is_random || reasoner.random { quote!(#library::Rng) } else { quote!(#utility::NoRng) };
    let choice = choice.unwrap_or(quote!(Self));
    let rule = rule.unwrap_or(quote!(#utility::HighestScore));
    let options = options.iter().map(
        |(name, labels)| quote!(#utility::OptionInfo { name: #name, appraisals: &[#(#labels),*] }),
    );
    let (priority, state, ballot) = (local("priority"), local("state"), local("ballot"));
    let offer_fn = |name: TokenStream, first: TokenStream, statements: TokenStream| {
        quote! {
            #[inline]
            fn #name(
                #first #state: &Self::State,
                #ballot: &mut impl #utility::Ballot<Self::Choice, Self::Rng>,
            ) -> ::core::ops::ControlFlow<()> {
                #statements
                ::core::ops::ControlFlow::Continue(())
            }
        }
    };
    let offer_default = offer_fn(quote!(offer_default), quote!(), offer_default);
    let offer = match &offers[..] {
        [only] => only.clone(),
        groups => {
            quote!(#(#library::outlined(|| { #groups ::core::ops::ControlFlow::Continue(()) })?;)*)
        }
    };
    let offer = offer_fn(quote!(offer), quote!(#priority: i32,), offer);
    let same = same(reasoner);
    quote! {
        #[allow(irrefutable_let_patterns, clippy::needless_update, clippy::redundant_closure)]
        const _: () = {
            type #rng_type = #rng;
            #beside

            #[automatically_derived]
            impl #impl_generics #utility::Reasoner for #name #type_generics #where_clause {
                type State = #state_type;
                type Choice = #choice;
                type Rng = #rng_type;
                const OPTIONS: &'static [#utility::OptionInfo] = &[#(#options),*];
                #constants

                #[inline]
                fn rule() -> impl #utility::Pick<Self::Choice, Self::Rng> {
                    #rule
                }

                #offer_default
                #offer
                #same
            }
        };
    }
}

fn same(reasoner: &Reasoner<'_>) -> TokenStream {
    let library = &reasoner.library;
    let (other, a, b) = (local("other"), local("a"), local("b"));
    let mut differences = TokenStream::new();
    for variant in &reasoner.variants {
        for field in variant.fields.iter().filter(|field| !field.ignore_changes) {
            let (name, member) = (&variant.source.ident, &field.member);
            let tier = tier(library, &field.source.ty);
            differences.extend(quote! {
                (Self::#name { #member: #a, .. }, Self::#name { #member: #b, .. })
                    if !#tier.same(#a, #b) => false,
            });
        }
    }
    quote! {
        #[inline]
        #[allow(unused_imports)]
        fn same(&self, #other: &Self) -> bool {
            use #library::tiers::{Compare as _, CompareByEq as _, CompareFloats as _};
            match (self, #other) {
                #differences
                _ => ::core::mem::discriminant(self) == ::core::mem::discriminant(#other),
            }
        }
    }
}
