//! What a loaded tree is made of.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Debug, Display};

use gumption_core::{Label, Outline};
use gumption_script::{Diagnostics, Mistakes, check};
use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file;
use super::layout::{Gate, Layout, Node, Op};

/// Checks a tree file with no game to hand, and gives its outline. Any leaf and any input is taken
/// to be the game's.
pub fn check_tree(source: &str) -> Result<Outline, Diagnostics> {
    if file::is_json(source) {
        check_as::<Value>(source, |leaf| {
            leaf.as_str().map_or_else(|| leaf.to_string(), String::from)
        })
    } else {
        check_as::<Box<RawValue>>(source, |leaf| on_one_line(leaf.trim().get_ron()))
    }
}

fn check_as<L>(source: &str, text_of: fn(&L) -> String) -> Result<Outline, Diagnostics>
where
    L: DeserializeOwned + Clone + Debug,
{
    let checked = |text: &str| {
        let mut mistakes = Mistakes::default();
        check::expression(text, &mut mistakes);
        mistakes.finish(text).map(|()| on_one_line(text))
    };
    let layout = Layout::new(&file::read_text(source)?, checked);
    let layout = layout.map_err(|faults| file::diagnostics(faults, source))?;
    Ok(layout.outline(&|leaf| leaf_outline(&text_of(leaf))))
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A leaf that is known only as text.
pub(super) fn leaf_outline(text: &str) -> Outline {
    Outline::new(Outline::STEP, []).labelled(Label::Name(text))
}

impl<E: Display, L> Layout<E, L> {
    pub(super) fn outline(&self, leaf: &impl Fn(&L) -> Outline) -> Outline {
        self.outline_of(&self.nodes[0], leaf)
    }

    fn outline_of(&self, node: &Node, leaf: &impl Fn(&L) -> Outline) -> Outline {
        let note = self.note(node);
        let children = self.children(node).iter().enumerate().map(|(index, child)| {
            let weight = note.weights.iter().map(|weights| format!("weight {}", weights[index]));
            weight.fold(self.outline_of(child, leaf), Outline::entered)
        });
        let mut outline = match node.op {
            Op::Do => leaf(&self.blank.leaves[node.slot as usize].behavior),
            _ => Outline::new(note.kind, children),
        };
        outline = note.detail.iter().fold(outline, Outline::detailed);
        outline = self.expression(node).into_iter().fold(outline, Outline::detailed);
        if let Op::Shuffled(_) = node.op {
            outline = outline.detailed("shuffled");
        }
        outline = match node.gate {
            Gate::None => outline,
            Gate::Holds(test) => outline.entered(&self.expressions[test as usize]),
            Gate::Equals(value) => outline.entered(value),
            Gate::Otherwise => outline.entered("otherwise"),
        };
        let Some(name) = &note.name else { return outline };
        // A leaf's own label tells what it does, so it stays in sight.
        let own = outline.name.take().filter(|own| *own != outline.kind);
        own.into_iter().fold(outline, Outline::detailed).labelled(Label::Name(name))
    }

    fn expression(&self, node: &Node) -> Option<&E> {
        self.expressions.get(node.expression as usize)
    }
}
