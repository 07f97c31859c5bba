//! Reads a designer's file.

use alloc::string::String;
use alloc::vec::Vec;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::MAX_BYTES;

/// Reads a script saved as UTF-8, or as UTF-16 with a byte-order mark.
///
/// It stops soon after [`MAX_BYTES`], leaving enough for the parser to refuse the text.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(2 * MAX_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
