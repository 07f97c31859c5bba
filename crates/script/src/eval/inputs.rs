//! The names that expressions can read.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use gumption_core::{Number, WorldState};

use crate::Mistakes;
use crate::check::Graph;

/// The names that expressions can read from a state `S`: its fields, and any that are added.
pub struct Inputs<S> {
    readers: BTreeMap<String, Reader<S>>,
    /// Fields that are not numbers, for a better message.
    unreadable: Vec<&'static str>,
}

pub(super) enum Reader<S> {
    Field(fn(&S) -> f32),
    Added(Arc<dyn Fn(&S) -> f32 + Send + Sync>),
}

impl<S: WorldState> Default for Inputs<S> {
    /// Every field that is a number or a `bool`, computed ones too.
    fn default() -> Self {
        let mut inputs = Self { readers: BTreeMap::new(), unreadable: Vec::new() };
        for field in S::FIELDS {
            match field.number {
                Some(read) => drop(inputs.readers.insert(field.name.into(), Reader::Field(read))),
                None => inputs.unreadable.push(field.name),
            }
        }
        inputs
    }
}

impl<S> Inputs<S> {
    /// Adds an input, in place of any of the same name.
    pub fn add<N: Number>(&mut self, name: &str, read: impl Fn(&S) -> N + Send + Sync + 'static) {
        self.readers.insert(name.into(), Reader::Added(Arc::new(move |s| read(s).to_f32())));
    }

    pub(super) fn reader(&self, name: &str) -> Option<Reader<S>> {
        self.readers.get(name).cloned()
    }

    /// Adds a mistake for each mention of an input that is not here.
    pub(super) fn check(&self, graph: &Graph<'_>, mistakes: &mut Mistakes) {
        for &name in graph.inputs().iter().filter(|name| !self.readers.contains_key(name.text)) {
            if self.unreadable.contains(&name.text) {
                let message = format!("the field `{}` is not a number or a `bool`", name.text);
                mistakes.add(name.span, message);
            } else {
                let inputs = self.readers.keys().map(String::as_str);
                mistakes.unknown(
                    "input",
                    name,
                    graph.conditions().map(|name| name as &str).chain(inputs),
                );
            }
        }
    }
}

impl<S> Reader<S> {
    #[inline]
    pub(super) fn read(&self, state: &S) -> f32 {
        match self {
            Self::Field(read) => read(state),
            Self::Added(read) => read(state),
        }
    }
}

impl<S> Clone for Reader<S> {
    fn clone(&self) -> Self {
        match self {
            Self::Field(read) => Self::Field(*read),
            Self::Added(read) => Self::Added(Arc::clone(read)),
        }
    }
}

impl<S> Clone for Inputs<S> {
    fn clone(&self) -> Self {
        Self { readers: self.readers.clone(), unreadable: self.unreadable.clone() }
    }
}

impl<S> fmt::Debug for Inputs<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.readers.keys()).finish()
    }
}
