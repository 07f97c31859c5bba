//! Turns a method's `then` into calls on a list, and finds out which tasks it can call.

use std::collections::BTreeMap;

use gumption_script::nearest;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprRange, Fields, Ident, Path, RangeLimits, Stmt};

use super::ast::Tasks;
use super::expand::dive_name;
use super::nesting::{Call, Callee};
use crate::htn::always_inline;
use crate::htn::code::{body, is_upper, source_text};
use crate::support::{Errors, local};

/// A subtask that is a variant's bare name.
pub(super) struct Plain {
    /// Its place, if it is a task and not an operator.
    pub(super) task: Option<usize>,
    pub(super) value: TokenStream,
}

pub(super) struct Lister<'a, 't> {
    tasks: &'a Tasks<'t>,
    errors: &'a mut Errors,
    pub(super) calls: Vec<Call>,
    /// For `MethodInfo::then`.
    pub(super) names: Vec<String>,
    /// Items for the names that may be misspelt tasks.
    pub(super) hints: BTreeMap<String, TokenStream>,
    plain: Vec<Plain>,
}

impl<'a, 't> Lister<'a, 't> {
    pub(super) fn new(tasks: &'a Tasks<'t>, errors: &'a mut Errors) -> Self {
        Self {
            tasks,
            errors,
            calls: Vec::new(),
            names: Vec::new(),
            hints: BTreeMap::new(),
            plain: Vec::new(),
        }
    }

    /// The subtasks of the list that was read, if it is an array of nothing but plain ones.
    pub(super) fn plain(self, list: &Expr) -> Option<Vec<Plain>> {
        let Expr::Array(array) = body(list) else { return None };
        let is_plain = array.elems.iter().all(|item| variant_path(item).is_some());
        (is_plain && array.elems.len() == self.plain.len()).then_some(self.plain)
    }

    /// Statements that add every subtask of a list, which may be under `if`, `match` or a block.
    pub(super) fn list(&mut self, list: &Expr) -> TokenStream {
        self.branches(list, &mut |this, list| match list {
            Expr::Array(array) => {
                let count = array.elems.len();
                let items = array.elems.iter().enumerate().map(|(index, item)| match item {
                    Expr::Range(ExprRange {
                        start: None,
                        limits: RangeLimits::HalfOpen(_),
                        end: Some(items),
                        ..
                    }) => this.spread(items),
                    item => this.item(item, index + 1 == count),
                });
                items.collect()
            }
            single if variant_path(single).is_some() => {
                let message = format!("`then` is a list: write `[{}]`", source_text(single));
                this.errors.add(single, message);
                TokenStream::new()
            }
            items => this.spread(items),
        })
    }

    /// Applies `leaf` to each result of a conditional, so that its branches can differ in type.
    fn branches(
        &mut self,
        expr: &Expr,
        leaf: &mut dyn FnMut(&mut Self, &Expr) -> TokenStream,
    ) -> TokenStream {
        match expr {
            Expr::Group(group) => self.branches(&group.expr, leaf),
            Expr::Block(block) if block.label.is_none() => self.block(&block.block, leaf),
            Expr::If(conditional) => {
                let (condition, then) =
                    (&conditional.cond, self.block(&conditional.then_branch, leaf));
                let otherwise =
                    conditional.else_branch.iter().map(|(_, other)| self.branches(other, leaf));
                quote!(if #condition #then #(else { #otherwise })*)
            }
            Expr::Match(choice) => {
                let value = &choice.expr;
                let arms = choice.arms.iter().map(|arm| {
                    let (pattern, body) = (&arm.pat, self.branches(&arm.body, leaf));
                    let guard = arm.guard.iter().map(|(_, guard)| guard);
                    quote!(#pattern #(if #guard)* => { #body })
                });
                quote!(match #value { #(#arms)* })
            }
            Expr::Macro(call)
                if ["panic", "unreachable"].iter().any(|name| call.mac.path.is_ident(name)) =>
            {
                quote!(#call;)
            }
            other => leaf(self, other),
        }
    }

    fn block(
        &mut self,
        block: &Block,
        leaf: &mut dyn FnMut(&mut Self, &Expr) -> TokenStream,
    ) -> TokenStream {
        let result = match block.stmts.last() {
            Some(Stmt::Expr(result, None)) => self.branches(result, leaf),
            _ => return block.to_token_stream(),
        };
        let before = &block.stmts[..block.stmts.len() - 1];
        quote!({ #(#before)* #result })
    }

    fn spread(&mut self, items: &Expr) -> TokenStream {
        // In `places.map(|to| GoTo { to })`, the variant is resolved like any other in a list.
        if let Expr::MethodCall(call) = items
            && call.method == "map"
            && let Some(Expr::Closure(closure)) = call.args.first()
            && let Some(parameter) = closure.inputs.first()
            && variant_path(&closure.body).is_some()
        {
            let (source, each) = (&call.receiver, local("each"));
            let item = self.item(&closure.body, false);
            return quote!(for #each in #source { let #parameter = #each; #item });
        }
        self.names.push(format!("..{}", source_text(items)));
        self.calls.push(Call { callee: Callee::Any, is_last: false });
        let list = local("list");
        let each = Ident::new("__each", list.span().located_at(items.span()));
        quote!(for #each in #items { #list.push(#each)?; })
    }

    fn item(&mut self, item: &Expr, is_last: bool) -> TokenStream {
        self.branches(item, &mut |this, item| {
            let list = local("list");
            let Some(path) = variant_path(item) else {
                this.names.push(source_text(item));
                this.calls.push(Call { callee: Callee::Any, is_last });
                return quote!(#list.push(#item)?;);
            };
            let name = &path.segments.last().expect("a path has a segment").ident;
            let own = this.tasks.place_of(name);
            let is_bare = path.get_ident().is_some();
            let owner = path.segments.iter().rev().nth(1).map(|owner| &owner.ident);
            let is_ours =
                owner.is_none_or(|owner| owner == "Self" || *owner == this.tasks.input.ident);
            let is_namesake = own.is_some() && !is_ours;
            let path = path.segments.iter().map(|segment| segment.ident.to_string());
            let path = path.collect::<Vec<_>>().join("::");
            this.names.push(if is_namesake { path } else { name.to_string() });
            let operators = this.tasks.operators.segments.last().map(|last| &last.ident);
            let task = own.filter(|_| is_bare || owner != operators);
            this.calls.extend(task.map(|task| Call { callee: Callee::Variant(task), is_last }));
            match own {
                _ if !is_bare => quote!(#list.push(#item)?;),
                Some(place) => {
                    let call = this.own_task(item, place);
                    if is_last { quote!(#list.ending(); #call) } else { call }
                }
                None => this.operator(item, name),
            }
        })
    }

    fn own_task(&mut self, item: &Expr, place: usize) -> TokenStream {
        let (variant, list) = (&self.tasks.all[place].variant, local("list"));
        let name = variant.name();
        let fields: Vec<_> = variant.field_names().map(Ident::to_string).collect();
        let wanted = match (&variant.syntax.fields, item) {
            (Fields::Unit, Expr::Call(_)) => name.to_string(),
            (Fields::Named(_), Expr::Path(_) | Expr::Call(_)) => {
                format!("{name} {{ {} }}", fields.join(", "))
            }
            (Fields::Unnamed(_), Expr::Path(_)) => format!("{name}(..)"),
            _ => {
                let (this, dive) = (quote_spanned!(item.span()=> Self::), dive_name(variant));
                if variant.include.is_some() {
                    return quote!(#list.task(#this #item)?;);
                }
                self.plain.push(Plain { task: Some(place), value: quote!(#this #item) });
                if self.tasks.all[place].only_method().is_some() {
                    return quote!(#list.fixed(#this #item, __OnlyWay::<#place>)?;);
                }
                if self.tasks.all[place].base_case().is_none() {
                    return quote!(#list.variant(#this #item, Self::#dive)?;);
                }
                // A closure, unlike the shim that calls a function by value, can be forced inline.
                let (inline, arguments) =
                    (always_inline(), ["task", "path", "state", "level"].map(local));
                let dive = quote!(#inline |#(#arguments),*| Self::#dive(#(#arguments),*));
                return quote!(#list.variant(#this #item, #dive)?;);
            }
        };
        self.errors.add(item, format!("the task `{name}` is written `{wanted}`"));
        TokenStream::new()
    }

    fn operator(&mut self, item: &Expr, name: &Ident) -> TokenStream {
        let (list, mut operators) = (local("list"), self.tasks.operators.clone());
        for segment in &mut operators.segments {
            segment.ident.set_span(segment.ident.span().located_at(name.span()));
        }
        let colons = quote_spanned!(name.span()=> ::);
        let value = quote!(#operators #colons #item);
        let hint = self.misspelt_task(item, name);
        self.hints.extend(hint.map(|hint| (name.to_string(), hint)));
        self.plain.push(Plain { task: None, value: value.clone() });
        quote!(#list.step(#value)?;)
    }

    /// A macro cannot see the operators, so it is the compiler that reports a name that is none of
    /// them. If the name is close to a task's, this trait item, which a real operator would hide,
    /// makes it suggest that task.
    fn misspelt_task(&self, item: &Expr, name: &Ident) -> Option<TokenStream> {
        let tasks: Vec<_> =
            self.tasks.all.iter().map(|task| task.variant.name().to_string()).collect();
        let task = nearest(&name.to_string(), tasks.iter().map(String::as_str))?;
        let message = format!("there is no task or operator `{name}`; did you mean `{task}`?");
        let stand_in = match item {
            Expr::Path(_) => quote!(const #name: T = ::core::panic!();),
            Expr::Call(call) => {
                let arguments = call.args.iter().map(|_| quote!(_: impl ::core::marker::Sized));
                quote!(fn #name(#(#arguments),*) -> T { ::core::panic!() })
            }
            _ => return None,
        };
        let (exists, subtask) = (
            format_ident!("__{}Exists", name.to_string()),
            format_ident!("__{}Subtask", name.to_string()),
        );
        Some(quote! {
            #[diagnostic::on_unimplemented(message = #message, label = "unknown")]
            trait #exists {}
            #[allow(dead_code, non_upper_case_globals)]
            trait #subtask<T: #exists> { #stand_in }
            impl<T: #exists, Any> #subtask<T> for Any {}
        })
    }
}

/// The path of an expression that looks like an enum's variant: `A`, `A(..)` or `A { .. }`.
fn variant_path(expr: &Expr) -> Option<&Path> {
    let path = match expr {
        Expr::Path(path) => &path.path,
        Expr::Struct(literal) => &literal.path,
        Expr::Call(call) => return variant_path(&call.func),
        _ => return None,
    };
    let name = &path.segments.last()?.ident;
    let is_constant = name.to_string().contains('_');
    let is_wrapper =
        name == "Some" || path.segments.iter().any(|segment| segment.ident == "Subtask");
    (is_upper(name) && !is_constant && !is_wrapper).then_some(path)
}
