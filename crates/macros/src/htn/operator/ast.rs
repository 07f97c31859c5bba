//! An operator enum's declaration, read and checked.

use syn::{DeriveInput, Type};

use crate::htn::code::Code;
use crate::htn::variant::{Variant, header, variants};
use crate::support::{Errors, Library, set_once};

pub(super) const KEYS: [&str; 5] = ["when", "expect", "effect", "cost", "timeout"];

pub(super) struct Operators<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) library: Library,
    pub(super) state: Type,
    pub(super) all: Vec<Operator<'a>>,
}

pub(super) struct Operator<'a> {
    pub(super) variant: Variant<'a>,
    /// One for each of `KEYS`.
    code: [Option<Code>; KEYS.len()],
}

impl<'a> Operators<'a> {
    pub(super) fn read(
        input: &'a DeriveInput,
        mut library: Library,
        errors: &mut Errors,
    ) -> Option<Self> {
        let state = header(input, ("operator", "state", "YourState"), &mut library, errors)?;
        let variants = variants(input, "operator", errors);
        let all = variants.into_iter().map(|syntax| Operator::read(syntax, errors)).collect();
        Some(Self { input, library, state, all })
    }
}

fn place_of(key: &str) -> usize {
    KEYS.iter().position(|known| *known == key).expect("only known keys are looked up")
}

impl<'a> Operator<'a> {
    fn read(syntax: &'a syn::Variant, errors: &mut Errors) -> Self {
        let mut code: [Option<Code>; KEYS.len()] = Default::default();
        let (variant, _) = Variant::read(syntax, "operator", &KEYS, errors, |key, meta| {
            set_once(&mut code[place_of(key)], meta)
        });
        for (slot, key) in code.iter_mut().zip(KEYS) {
            Code::check(slot, key, &variant, errors);
            if let Some(code) = slot.take_if(|_| variant.include.is_some()) {
                let message = format!("an included operator brings its own `{key}`; set it there");
                errors.add(code.expr, message);
            }
        }
        Self { variant, code }
    }

    pub(super) fn code(&self, key: &str) -> Option<&Code> {
        self.code[place_of(key)].as_ref()
    }
}
