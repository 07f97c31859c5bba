//! Mistakes in a script: collecting them, and telling people about them.

mod mistakes;
#[cfg(feature = "load")]
mod snippet;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub use mistakes::{Mistakes, nearest};

/// A range of bytes in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A name as the source has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'s> {
    /// Its text, with any dots.
    pub text: &'s str,
    /// Where it stands.
    pub span: Span,
}

impl<'s> Name<'s> {
    /// What follows its last dot.
    pub fn last_segment(&self) -> &'s str {
        self.text.rsplit('.').next().unwrap_or(self.text)
    }

    /// Whether it is `other`, whatever the case and the underscores.
    pub fn resembles(&self, other: &str) -> bool {
        Self::fold(self.text).eq(Self::fold(other))
    }

    /// The letters that [`resembles`](Self::resembles) compares.
    pub fn fold(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|&letter| letter != '_').flat_map(char::to_lowercase)
    }
}

/// One mistake. It prints on one line, as `3:9: unknown input ..`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// How to mend it, such as the nearest valid name.
    pub help: Option<String>,
    /// The text at fault.
    pub span: Span,
    /// Its line, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// Every mistake in one text, in source order. With the `load` feature, it prints each with its
/// source line and a caret.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics {
    file: String,
    source: String,
    list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// Names the file that the text came from, for printing.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = alloc::format!("{file}");
        self
    }

    /// The mistakes. There is at least one.
    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.list.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            #[cfg(feature = "load")]
            if index < snippet::MAX_SHOWN
                && let Some(snippet) = snippet::render(diagnostic, &self.file, &self.source)
            {
                f.write_str(&snippet)?;
                continue;
            }
            write!(f, "error: {}:{diagnostic}", self.file)?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for Diagnostics {}
