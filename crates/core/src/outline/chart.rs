//! An outline as boxes and arrows, whatever language they are written in.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Outline;

/// Longer text is cut short. No box could show it, and Graphviz refuses a very long string.
const MAX_LETTERS: usize = 1000;

#[derive(Default)]
pub(super) struct Chart {
    pub(super) boxes: Vec<(Shape, String)>,
    pub(super) arrows: Vec<Arrow>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// What chooses among, or runs, other things.
    Square,
    /// What acts.
    Round,
    /// One way of several: a method or an option.
    Slanted,
}

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) text: String,
}

impl Chart {
    pub(super) fn of(outline: &Outline) -> Self {
        let is_domain = outline.kind == Outline::DOMAIN;
        let roots = if is_domain { &outline.children[..] } else { core::slice::from_ref(outline) };
        let mut chart = Self::default();
        // Roots get their boxes first, so that a reference can point at one that comes later.
        let mut named = BTreeMap::new();
        for root in roots {
            named.insert(root.name.as_deref(), chart.add_box(root));
        }
        for (index, root) in roots.iter().enumerate() {
            chart.add_children(root, index, &named);
        }
        chart
    }

    fn add_children(
        &mut self,
        parent: &Outline,
        from: usize,
        roots: &BTreeMap<Option<&str>, usize>,
    ) {
        for (number, child) in (1..).zip(&parent.children) {
            let root = roots.get(&child.name.as_deref());
            let root = root.filter(|_| child.kind == Outline::REFERENCE);
            let to = root.copied().unwrap_or_else(|| self.add_box(child));
            // A layout may move siblings about, so their order is written down.
            let number = (parent.children.len() > 1).then(|| number.to_string());
            let text = join([number.as_deref(), child.when.as_deref()], ": ");
            self.arrows.push(Arrow { from, to, text });
            self.add_children(child, to, roots);
        }
    }

    fn add_box(&mut self, Outline { kind, name, detail, children, .. }: &Outline) -> usize {
        let shape = match kind.as_str() {
            Outline::METHOD | Outline::OPTION => Shape::Slanted,
            _ if children.is_empty() && kind != Outline::TASK => Shape::Round,
            _ => Shape::Square,
        };
        let is_told_by_shape =
            Outline::ROLES.contains(&kind.as_str()) || name.as_ref() == Some(kind);
        let kind = Some(kind.as_str()).filter(|_| !is_told_by_shape);
        self.boxes.push((shape, join([name.as_deref(), kind, detail.as_deref()], "\n")));
        self.boxes.len() - 1
    }
}

/// The parts as one text, in which the only control character is a line feed.
fn join<const N: usize>(parts: [Option<&str>; N], between: &str) -> String {
    let whole = parts.into_iter().flatten().collect::<Vec<_>>().join(between);
    let mut text = String::new();
    for (count, letter) in whole.chars().enumerate() {
        match letter {
            _ if count == MAX_LETTERS => return text + "…",
            '\n' => text.push(letter),
            // SVG cannot hold these.
            '\u{fffe}' | '\u{ffff}' => text.extend(letter.escape_default()),
            _ if letter.is_control() => text.extend(letter.escape_default()),
            _ => text.push(letter),
        }
    }
    text
}
