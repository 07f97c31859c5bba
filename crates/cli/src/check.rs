//! `gumption check`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{file, report};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Scripts, and trees (`.ron` or `.json`)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub(crate) fn run(&self) -> Result<()> {
        let mut failed = 0;
        for path in &self.files {
            match file::outline(path) {
                Ok(_) => writeln!(io::stdout(), "{}: ok", path.display())?,
                Err(error) => {
                    report(&error);
                    failed += 1;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} failed the check", self.files.len());
        Ok(())
    }
}
