//! `gumption graph`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::file;

#[derive(clap::Args)]
pub(crate) struct Graph {
    /// A script, or a tree (`.ron` or `.json`)
    file: PathBuf,
    /// The diagram's language
    #[arg(long, value_enum, default_value_t = Format::Mermaid)]
    format: Format,
}

#[derive(Clone, clap::ValueEnum)]
enum Format {
    Mermaid,
    #[value(alias = "dot")]
    Graphviz,
}

impl Graph {
    pub(crate) fn run(&self) -> Result<()> {
        let (outline, mut output) = (file::outline(&self.file)?, BufWriter::new(io::stdout()));
        match self.format {
            Format::Mermaid => write!(output, "{}", outline.mermaid())?,
            Format::Graphviz => write!(output, "{}", outline.graphviz())?,
        }
        Ok(output.flush()?)
    }
}
