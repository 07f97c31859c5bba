//! Writes the code that is too long to keep as source.

#[path = "features/planning/generate.rs"]
mod domain;
#[path = "features/utility/generate.rs"]
mod reasoners;

use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    reasoners::write(&out);
    domain::write(&out)
}
