//! RON and JSON, with errors that show their line.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use gumption_script::{Diagnostics, MAX_BYTES, Mistakes, Span};
use serde::de::DeserializeOwned;

use super::read::Reader;
use super::{Fault, MAX_DEPTH, Written};

/// How deep a format may nest. A node takes up to five of its levels, and a leaf gets the rest.
const MAX_LEVELS: usize = 6 * MAX_DEPTH;

/// A format's error, and the byte at which it stopped.
type Stop = (String, usize);

pub(in crate::loaded) fn is_json(source: &str) -> bool {
    without_mark(source).trim_start().starts_with('{')
}

fn without_mark(source: &str) -> &str {
    source.trim_start_matches('\u{feff}')
}

pub(in crate::loaded) fn read_text<L: DeserializeOwned>(
    source: &str,
) -> Result<Written<L>, Diagnostics> {
    let fail =
        |span, message, help| diagnostics([Fault { entry: 0, span, message, help }].into(), source);
    if source.len() > MAX_BYTES {
        return Err(fail(Span::default(), "the text is over the limit of 4 MiB".into(), None));
    }
    let (mut reader, text) = (Reader::new(source), without_mark(source));
    let read = if is_json(text) { json(text, &mut reader) } else { ron(text, &mut reader) };
    let Err((message, stop)) = read else { return Ok(reader.written) };
    let start = source.floor_char_boundary(source.len() - text.len() + stop);
    let span = reader.refused.as_ref().and_then(|(span, _)| *span);
    Err(fail(span.unwrap_or(Span { start, end: start }), message, reader.help()))
}

fn ron<L: DeserializeOwned>(text: &str, reader: &mut Reader<'_, L>) -> Result<(), Stop> {
    let options = ron::Options::default().with_recursion_limit(MAX_LEVELS);
    let mut data = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| (error.code.to_string(), 0))?;
    reader.read(&mut data).and_then(|()| data.end()).map_err(|error| {
        let read = &text[..text.len() - data.remainder().len()];
        let read = match &error {
            ron::Error::NoSuchEnumVariant { found, .. }
            | ron::Error::NoSuchStructField { found, .. } => read.trim_end_matches(found),
            _ => read,
        };
        (error.to_string(), read.len())
    })
}

fn json<L: DeserializeOwned>(text: &str, reader: &mut Reader<'_, L>) -> Result<(), Stop> {
    let mut data = serde_json::Deserializer::from_str(text);
    // Its own limit is fixed, and would allow half the depth.
    data.disable_recursion_limit();
    if let Some(stop) = too_deep(text) {
        reader.refused = Some((None, None));
        return Err((format!("nodes nest over {MAX_DEPTH} deep"), stop));
    }
    reader.read(&mut data).and_then(|()| data.end()).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
        let place = format!(" at line {line} column {column}");
        let message = error.to_string().trim_end_matches(&place).into();
        (message, lines.map(str::len).sum::<usize>() + column.saturating_sub(1))
    })
}

/// The first bracket of some JSON that is past [`MAX_LEVELS`].
fn too_deep(json: &str) -> Option<usize> {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    json.bytes().position(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_LEVELS
    })
}

/// There must be at least one fault.
pub(in crate::loaded) fn diagnostics(faults: Vec<Fault>, source: &str) -> Diagnostics {
    let mut mistakes = Mistakes::default();
    for Fault { span, message, help, .. } in faults {
        mistakes.add_with_help(span, message, help);
    }
    mistakes.finish(source).expect_err("there is a fault").in_file("tree")
}
