//! `gumption view`.

mod trace;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use trace::Trace;

const HTML: &str = include_str!("page/index.html");
const STYLE: &str = include_str!("page/style.css");
const SCRIPT: &str = concat!(
    include_str!("page/model.js"),
    include_str!("page/timeline.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
);

#[derive(clap::Args)]
pub(crate) struct View {
    /// The file that a `Recorder` wrote
    trace: PathBuf,
    /// Where to write the page; by default beside the trace, as `.html`
    #[arg(short, long, value_name = "PAGE")]
    output: Option<PathBuf>,
    /// Keep only the agent of this name; may be repeated
    #[arg(long = "agent", value_name = "NAME")]
    agents: Vec<String>,
}

impl View {
    pub(crate) fn run(&self) -> Result<()> {
        let output = self.output.clone().unwrap_or_else(|| self.trace.with_extension("html"));
        ensure!(
            !same_file::is_same_file(&self.trace, &output).unwrap_or(false),
            "the page would overwrite the trace; name another file with `-o`"
        );
        let name = self.trace.file_name().unwrap_or_default().to_string_lossy();
        let trace = (File::open(&self.trace).map_err(anyhow::Error::from))
            .and_then(|file| Trace::read(&name, file, &self.agents))
            .with_context(|| format!("cannot read `{}`", self.trace.display()))?;
        fs::write(&output, page(&trace)?)
            .with_context(|| format!("cannot write `{}`", output.display()))?;
        if trace.is_cut_short {
            writeln!(io::stderr(), "warning: the trace was cut short; the page shows what it has")?;
        }
        Ok(writeln!(io::stdout(), "{}: {trace}", output.display())?)
    }
}

fn page(trace: &Trace) -> Result<String> {
    // In JSON a `<` can only be inside a string, and without one nothing can end the element.
    let data = serde_json::to_string(trace)?.replace('<', "\\u003c");
    // The user's text goes in last, so that none of it is taken for a placeholder.
    Ok(HTML.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT).replace("/*TRACE*/", &data))
}
