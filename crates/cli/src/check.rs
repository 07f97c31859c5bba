//! `gumption check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gumption_script::{Mistakes, check};

use crate::{file, report};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The scripts
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub(crate) fn run(&self) -> Result<()> {
        let mut failed = 0;
        for path in &self.files {
            match check_script(path) {
                Ok(()) => writeln!(io::stdout(), "{}: ok", path.display())?,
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

fn check_script(path: &Path) -> Result<()> {
    let (source, mut mistakes) = (file::read(path)?, Mistakes::default());
    check::script(&source, &mut mistakes);
    Ok(mistakes.finish(&source).map_err(|error| error.in_file(path.display()))?)
}
