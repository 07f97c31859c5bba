//! The `gumption` command. Each subcommand is a struct of its arguments, in a module of its own.

mod check;
mod file;
mod graph;
mod trial;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gumption::script::Diagnostics;

/// Checks, draws and tries out Gumption's scripts and trees, and shows its traces, with no Rust to hand.
#[derive(Parser)]
#[command(name = "gumption", version)]
enum Command {
    /// Report every mistake in some files
    ///
    /// Unknown inputs, actions, leaves and dotted types are taken to be the game's.
    Check(check::Check),
    /// Print a diagram of a script or a tree
    Graph(graph::Graph),
    /// Print the action that a script chooses
    Pick(trial::Trial),
    /// Print every score behind a script's choice
    Explain(trial::Trial),
    /// Turn a recorded trace into a page that shows why each agent did what it did
    View(view::View),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Check(check) => check.run(),
        Command::Graph(graph) => graph.run(),
        Command::Pick(trial) => trial.pick(),
        Command::Explain(trial) => trial.explain(),
        Command::View(view) => view.run(),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    report(&error);
    ExitCode::FAILURE
}

/// Prints an error, unless it is only that the reader of the output has gone.
fn report(error: &anyhow::Error) {
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
        return;
    }
    let prefix = if error.is::<Diagnostics>() { "" } else { "error: " };
    // Standard error has no buffer of its own, and there is nowhere to report its failure.
    let _ = io::stderr().write_all(format!("{prefix}{error:#}\n").as_bytes());
}
