//! A task enum's declaration, read and checked.

use quote::{ToTokens, quote};
use syn::{Attribute, DeriveInput, Expr, Ident, Path, PathArguments, Token};

use crate::htn::code::Code;
use crate::htn::variant::{Variant, attributes, header, variants};
use crate::support::{Errors, Library, set_once, unknown_key};

pub(super) struct Tasks<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    /// The operator enum, written so that it serves in expressions too.
    pub(super) operators: Path,
    pub(super) all: Vec<Task<'a>>,
}

pub(super) struct Task<'a> {
    pub(super) variant: Variant<'a>,
    pub(super) methods: Vec<Method>,
    pub(super) heuristic: Option<Code>,
    /// The variant that wraps an included sub-domain's operators, where its type does not tell.
    pub(super) operators: Option<Path>,
}

pub(super) struct Method {
    pub(super) name: Ident,
    pub(super) when: Option<Code>,
    pub(super) during: Option<Code>,
    pub(super) each: Option<Code>,
    pub(super) then: Code,
}

impl<'a> Tasks<'a> {
    pub(super) fn read(
        input: &'a DeriveInput,
        mut library: Library,
        errors: &mut Errors,
    ) -> Option<Self> {
        let keys = ("task", "operators", "YourOperators");
        let mut operators: Path = header(input, keys, &mut library, errors)?;
        for segment in &mut operators.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
        for attr in attributes(&input.attrs, "method") {
            errors.add(attr.path(), "a method belongs to one task; move it onto a variant");
        }
        let variants = variants(input, "task", errors);
        let all = variants.into_iter().map(|syntax| Task::read(syntax, errors)).collect();
        Some(Self { input, library, operators, all })
    }

    pub(super) fn place_of(&self, name: &Ident) -> Option<usize> {
        self.all.iter().position(|task| task.variant.name() == name)
    }
}

impl<'a> Task<'a> {
    /// Its first method, if that is only a condition under which there is nothing to do.
    pub(super) fn base_case(&self) -> Option<&Method> {
        self.methods.first().filter(|first| {
            matches!(first, Method { when: Some(_), during: None, each: None, .. })
                && matches!(&first.then.expr, Expr::Array(list) if list.elems.is_empty())
        })
    }

    /// Its method, if that is the only way to decompose it.
    pub(super) fn only_method(&self) -> Option<&Method> {
        self.methods.first().filter(|only| self.methods.len() == 1 && only.each.is_none())
    }

    fn read(syntax: &'a syn::Variant, errors: &mut Errors) -> Self {
        let (mut heuristic, mut operators) = (None, None::<Path>);
        let keys = ["heuristic", "operators"];
        let (variant, is_sound) = Variant::read(syntax, "task", &keys, errors, |key, meta| {
            if key == "heuristic" {
                set_once(&mut heuristic, meta)
            } else {
                set_once(&mut operators, meta)
            }
        });
        Code::check(&mut heuristic, "heuristic", &variant, errors);
        let name = variant.name();
        match (attributes(&syntax.attrs, "method").next(), &variant.include, &operators) {
            (Some(attr), Some(_), _) => {
                errors.add(attr.path(), "an included task brings its own methods; remove this one");
            }
            (None, None, _) if is_sound => errors.add(
                name,
                format!("`{name}` has no method; add `#[method(name, then = [..])]`, or make it an operator"),
            ),
            (_, None, Some(path)) if is_sound => {
                errors.add(path, "on a variant, `operators` goes with `include`; move this to the enum");
            }
            _ => {}
        }
        let mut methods: Vec<Method> = Vec::new();
        for attr in attributes(&syntax.attrs, "method").filter(|_| variant.include.is_none()) {
            let read = Method::read(attr, &variant, errors);
            let Some(method) = errors.check(read) else { continue };
            if methods.iter().any(|earlier| earlier.name == method.name) {
                let message =
                    format!("`{name}` already has a method `{}`; rename one", method.name);
                errors.add(&method.name, message);
            }
            methods.push(method);
        }
        Self { variant, methods, heuristic, operators }
    }
}

impl Method {
    fn read(attr: &Attribute, variant: &Variant<'_>, errors: &mut Errors) -> syn::Result<Self> {
        const KEYS: [&str; 4] = ["when", "during", "each", "then"];
        let unnamed = |at: &dyn ToTokens| {
            syn::Error::new_spanned(
                at,
                "a method starts with its name: `#[method(name, then = [..])]`",
            )
        };
        let (mut name, mut code) = (None, <[Option<Code>; KEYS.len()]>::default());
        attr.meta.require_list().map_err(|_| unnamed(attr.path()))?;
        attr.parse_nested_meta(|meta| {
            if name.is_none() {
                let ident = meta.path.get_ident().filter(|_| !meta.input.peek(Token![=]));
                name = Some(ident.ok_or_else(|| unnamed(&meta.path))?.clone());
                return Ok(());
            }
            match KEYS.iter().position(|key| meta.path.is_ident(key)) {
                Some(place) => set_once(&mut code[place], &meta),
                None => Err(unknown_key(&meta, &KEYS)),
            }
        })?;
        let name = name.ok_or_else(|| unnamed(attr.path()))?;
        let [mut when, mut during, mut each, then] = code;
        let Some(then) = then else {
            let message = format!("`{name}` lists no subtasks; add `then = [..]`, or `then = []`");
            return Err(syn::Error::new_spanned(name, message));
        };
        check_parameters(&then, each.is_some(), variant)?;
        let had_each = each.is_some();
        for (slot, key) in [&mut when, &mut during, &mut each].into_iter().zip(KEYS) {
            Code::check(slot, key, variant, errors);
        }
        // Without its faulty `each`, the binding in `then` would be a second error.
        let then = if had_each && each.is_none() { syn::parse_quote!([]) } else { then };
        Ok(Self { name, when, during, each, then })
    }
}

fn check_parameters(then: &Code, has_each: bool, variant: &Variant<'_>) -> syn::Result<()> {
    let (at, count) = match &then.expr {
        Expr::Closure(closure) => {
            let (open, close) = (closure.or1_token, closure.or2_token);
            (quote!(#open #close), closure.inputs.len())
        }
        _ if then.is_function(variant) => return Ok(()),
        list => (list.to_token_stream(), 1),
    };
    let message = match (has_each, count) {
        (false, 1) | (true, 2) => return Ok(()),
        (true, _) => "with `each`, `then` takes the state and a binding: write `|s, item| [..]`",
        (false, 2) => "there is no binding to take; add `each = |s| ..`, or write `|s| [..]`",
        (false, _) => "`then` takes just the state: write `|s| [..]`, or only the list",
    };
    Err(syn::Error::new_spanned(at, message))
}
