//! A tree as a designer wrote it.

mod check;
mod read;
mod text;
mod words;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(super) use check::check;
use gumption_script::Span;
pub(super) use read::read_data;
pub(super) use text::{diagnostics, is_json, read_text};
pub(super) use words::{Form, Rule};

/// How deep nodes may nest, through subtrees too.
const MAX_DEPTH: usize = 128;

/// How many nodes a tree may have once its subtrees are expanded.
const MAX_NODES: usize = 1_000_000;

/// How many bytes its names, expressions and leaves may come to then. Each use of a leaf is a copy.
const MAX_TEXT: usize = 256 << 20;

/// A file's nodes in reading order. Each is known by its place in that order.
pub(super) struct Written<L> {
    pub(super) entries: Vec<Entry>,
    pub(super) leaves: Vec<L>,
    pub(super) root: usize,
    subtrees: BTreeMap<String, usize>,
}

pub(super) struct Entry {
    pub(super) word: &'static str,
    pub(super) form: Form,
    pub(super) children: Vec<usize>,
    /// Where its word stands.
    span: Span,
    seat: Seat,
}

/// What holds a node.
enum Seat {
    Root,
    Subtree(String),
    Child { parent: usize, index: usize },
}

/// A string from the file.
#[derive(Default)]
pub(super) struct Text {
    pub(super) text: String,
    /// Where it stands, if it stands there letter for letter.
    span: Option<Span>,
}

/// Leaves the place out, which is no part of a tree's fingerprint.
impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// A mistake in one entry.
pub(super) struct Fault {
    entry: usize,
    span: Span,
    message: String,
    help: Option<String>,
}

impl<L> Written<L> {
    /// The node that an entry stands for, and the outermost name on the way there.
    ///
    /// Every subtree must exist, with no cycle.
    pub(super) fn resolve(&self, mut entry: usize) -> (usize, Option<&str>) {
        let mut outermost = None;
        loop {
            let (name, inner) = match &self.entries[entry].form {
                Form::Named(name) => (name, self.entries[entry].children[0]),
                Form::Subtree(name) => (name, self.subtrees[&name.text]),
                _ => return (entry, outermost),
            };
            (entry, outermost) = (inner, outermost.or(Some(name.text.as_str())));
        }
    }

    /// A line for each fault, with the path to its node.
    pub(super) fn locate(&self, faults: &[Fault]) -> String {
        let line = |Fault { entry, message, help, .. }: &Fault| {
            let help = help.as_ref().map_or(String::new(), |help| format!("; {help}"));
            format!("{}: {message}{help}", self.path(*entry))
        };
        faults.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// As in `root Selector[2] Timeout`.
    fn path(&self, entry: usize) -> String {
        let Entry { word, seat, .. } = &self.entries[entry];
        match seat {
            Seat::Root => format!("root {word}"),
            Seat::Subtree(name) => format!("subtree `{name}` {word}"),
            Seat::Child { parent, index } => format!("{}[{index}] {word}", self.path(*parent)),
        }
    }
}
