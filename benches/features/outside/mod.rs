//! The interfaces that are used from outside Rust. Each sample is a whole run of a program.

mod c;
mod command;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Builds one of the workspace's packages for release, and gives the folder that it is in.
fn build(package: &str) -> PathBuf {
    run(Command::new(env!("CARGO")).args(["build", "--quiet", "--release", "--package", package]));
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release")
}

/// A place for a file that a benchmark makes.
fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn run(command: &mut Command) {
    let status = command.stdout(Stdio::null()).status().expect("the program starts");
    assert!(status.success(), "{command:?} failed");
}
