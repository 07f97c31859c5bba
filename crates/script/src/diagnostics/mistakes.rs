//! Collects mistakes while a text is read.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Diagnostic, Diagnostics, Name, Span};

/// Suggestions stop once so many names have been tried, or a large script with many mistakes
/// would take quadratic time.
const MAX_TRIED: usize = 100_000;

/// The name that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let fold = |name| Name::fold(name).take(LONGEST).collect::<String>();
    let wrong = fold(wrong);
    let close = names.into_iter().filter_map(|name| {
        let folded = fold(name);
        let allowed = folded.chars().count().div_ceil(3);
        let distance = strsim::osa_distance(&wrong, &folded);
        (distance <= allowed).then_some((distance, name))
    });
    close.min().map(|(_, name)| name)
}

/// The mistakes found so far. Every stage adds to one list, so that all are reported at once.
#[derive(Debug, Default)]
pub struct Mistakes {
    list: Vec<Diagnostic>,
    tried: usize,
}

impl Mistakes {
    /// Adds a mistake.
    pub fn add(&mut self, span: Span, message: impl Into<String>) {
        self.add_with_help(span, message, None);
    }

    /// Adds a mistake, and perhaps how to mend it.
    pub fn add_with_help(&mut self, span: Span, message: impl Into<String>, help: Option<String>) {
        self.list.push(Diagnostic { message: message.into(), help, span, line: 0, column: 0 });
    }

    /// Adds that `name` is no `kind` of thing, with the nearest of `known`, or all if they are few.
    pub fn unknown<'a>(
        &mut self,
        kind: &str,
        name: Name<'_>,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        const FEW: usize = 12;
        let mut help = None;
        if self.tried < MAX_TRIED {
            let mut known: Vec<_> = known.into_iter().collect();
            self.tried += known.len();
            if let Some(nearest) = nearest(name.text, known.iter().copied()) {
                help = Some(format!("did you mean `{nearest}`?"));
            } else if (1..=FEW).contains(&known.len()) {
                known.sort_unstable();
                help = Some(format!("expected `{}`", known.join("`, `")));
            }
        }
        self.add_with_help(name.span, format!("unknown {kind} `{}`", name.text), help);
    }

    /// The entry whose name `name` [resembles](Name::resembles). If none does, adds that.
    pub fn find<'t, T>(
        &mut self,
        kind: &str,
        name: Name<'_>,
        table: &'t [(&'t str, T)],
    ) -> Option<&'t (&'t str, T)> {
        let found = table.iter().find(|(known, _)| name.resembles(known));
        if found.is_none() {
            self.unknown(kind, name, table.iter().map(|(known, _)| *known));
        }
        found
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Fails if there are any, giving each its line and column in `source`.
    pub fn finish(mut self, source: &str) -> Result<(), Diagnostics> {
        let Some(last) = self.list.iter().map(|each| each.span.end).max() else { return Ok(()) };
        self.list.sort_by_key(|each| each.span.start);
        let (mut at, mut line, mut column) = (0, 1, 1);
        for diagnostic in &mut self.list {
            for (offset, letter) in source[at..diagnostic.span.start].char_indices() {
                match letter {
                    '\r' if source[at + offset..].starts_with("\r\n") => {}
                    '\n' | '\r' => (line, column) = (line + 1, 1),
                    '\u{feff}' => {}
                    _ => column += 1,
                }
            }
            at = diagnostic.span.start;
            (diagnostic.line, diagnostic.column) = (line, column);
        }
        // What lies far past the last mistake is never shown.
        let source = source[..source.ceil_char_boundary(last + 4096)].into();
        Err(Diagnostics { file: "script".into(), source, list: self.list })
    }
}
