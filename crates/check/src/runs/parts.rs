//! A behaviour's nodes and options, as parts of a coverage.

use gumption_core::{Label, Outline};

use super::Probe;
use super::probe::node_name;
use crate::{Coverage, PartKind};

/// Each part's place in the coverage, with the indices that lead to it from the root.
#[derive(Default)]
pub(super) struct OutlineParts(Vec<(usize, Vec<usize>)>);

impl OutlineParts {
    pub(super) fn of(root: &Outline, coverage: &mut Coverage) -> Self {
        let mut parts = Self::default();
        parts.list_children(root, "", &[], coverage);
        parts
    }

    fn list_children(&mut self, parent: &Outline, prefix: &str, path: &[usize], to: &mut Coverage) {
        for (index, child) in parent.children.iter().enumerate() {
            let label = child.name.as_deref().map_or(Label::Type(&child.kind), Label::Name);
            let name = format!("{prefix}{}", node_name(index, label));
            let kind =
                if child.kind == Outline::OPTION { PartKind::Option } else { PartKind::Node };
            let path = [path, &[index]].concat();
            self.0.push((to.add(kind, name.clone()), path.clone()));
            self.list_children(child, &format!("{name}/"), &path, to);
        }
    }

    /// Marks those that a whole case has called.
    pub(super) fn mark(&self, probe: &Probe, coverage: &mut Coverage) {
        for (part, _) in self.0.iter().filter(|(_, path)| probe.has_called(path)) {
            coverage.mark(*part);
        }
    }
}
