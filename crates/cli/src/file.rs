//! Reads the files that commands are given.

use std::path::Path;

use anyhow::{Context, Result};

pub(crate) fn read(path: &Path) -> Result<String> {
    gumption::script::read_file(path).with_context(|| format!("cannot read `{}`", path.display()))
}
