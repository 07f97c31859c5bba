//! Shows a mistake under its source line.

use alloc::string::String;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Diagnostic;

/// The mistakes after so many get one line each.
pub(super) const MAX_SHOWN: usize = 100;

/// A longer line was not written by hand, and showing it for each mistake would take too long.
const MAX_COLUMN: usize = 2000;

pub(super) fn render(diagnostic: &Diagnostic, file: &str, source: &str) -> Option<String> {
    let Diagnostic { message, help, span, line, column } = diagnostic;
    if *column > MAX_COLUMN {
        return None;
    }
    let (before, after) = source.split_at(span.start);
    let start =
        before.rfind(['\n', '\r', '\u{feff}']).map_or(0, |at| source.ceil_char_boundary(at + 1));
    let after = &after[..after.floor_char_boundary(MAX_COLUMN)];
    let end = span.start + after.find(['\n', '\r']).unwrap_or(after.len());
    let caret = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start);
    let snippet = Snippet::source(&source[start..end]).line_start(*line).path(file);
    let snippet = snippet.annotation(caret.label(help.as_deref()));
    Some(Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)]))
}
