//! Reads the files that commands are given.

use std::path::Path;

use anyhow::{Context, Result};
use gumption::Outline;
use gumption::bt::check_tree;
use gumption_script::{Mistakes, check};

pub(crate) fn read(path: &Path) -> Result<String> {
    gumption::script::read_file(path).with_context(|| format!("cannot read `{}`", path.display()))
}

/// Checks a tree or a script, and gives what it is made of.
pub(crate) fn outline(path: &Path) -> Result<Outline> {
    let source = read(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let checked = if extension == "ron" || extension == "json" {
        check_tree(&source)
    } else {
        let mut mistakes = Mistakes::default();
        let script = check::script(&source, &mut mistakes);
        mistakes.finish(&source).map(|()| script.outline())
    };
    Ok(checked.map_err(|error| error.in_file(path.display()))?)
}
