//! Writes a chart as a Mermaid flowchart.

use core::fmt::{self, Display, Write};

use super::chart::{Arrow, Chart, Shape};

pub(super) fn write(chart: &Chart, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("flowchart TD\n")?;
    for (index, (shape, text)) in chart.boxes.iter().enumerate() {
        let (open, close) = match shape {
            Shape::Square => ("[", "]"),
            Shape::Round => ("(", ")"),
            Shape::Slanted => ("[/", "/]"),
        };
        writeln!(f, "    n{index}{open}{}{close}", quoted(text))?;
    }
    for Arrow { from, to, text } in &chart.arrows {
        match text.as_str() {
            "" => writeln!(f, "    n{from} --> n{to}")?,
            _ => writeln!(f, "    n{from} -->|{}| n{to}", quoted(text))?,
        }
    }
    Ok(())
}

/// Between its quotes Mermaid still finds HTML, Markdown, formulas, icons and directives. So only
/// what is known to be none of those is written as it is, and all else as an entity.
fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str(if text.is_empty() { "\"#32;" } else { "\"" })?;
        for (at, letter) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
            let is_in_word =
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
            let is_plain = match letter {
                '_' | '.' => is_in_word,
                // A line that holds `direction LR` anywhere is taken for that statement.
                ' ' => !before.ends_with("direction") && before.ends_with(|last| last > ' '),
                _ => letter.is_alphanumeric() || ",/?'".contains(letter),
            };
            match letter {
                '\n' => f.write_str("<br>")?,
                _ if is_plain => f.write_char(letter)?,
                _ => write!(f, "#{};", u32::from(letter))?,
            }
            // Mermaid 11 finds these after it decodes entities, so an invisible letter parts them.
            if ["$$", "\\n", ":fa-"].iter().any(|markup| text[at..].starts_with(markup)) {
                f.write_str("#8288;")?;
            }
        }
        f.write_char('"')
    })
}
