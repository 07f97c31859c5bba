//! Writes a chart in Graphviz's DOT language.

use core::fmt::{self, Display, Write};

use super::chart::{Arrow, Chart, Shape};

pub(super) fn write(chart: &Chart, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("digraph {\n    ordering=out\n")?;
    f.write_str("    node [shape=box, fontname=Helvetica]\n    edge [fontname=Helvetica]\n")?;
    for (index, (shape, text)) in chart.boxes.iter().enumerate() {
        let style = match shape {
            Shape::Square => "",
            Shape::Round => ", style=rounded",
            Shape::Slanted => ", shape=parallelogram, margin=0",
        };
        writeln!(f, "    n{index} [label={}{style}]", quoted(text))?;
    }
    for Arrow { from, to, text } in &chart.arrows {
        match text.as_str() {
            "" => writeln!(f, "    n{from} -> n{to}")?,
            _ => writeln!(f, "    n{from} -> n{to} [label={}]", quoted(text))?,
        }
    }
    f.write_str("}\n")
}

fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        text.chars().try_for_each(|letter| match letter {
            '"' | '\\' => write!(f, "\\{letter}"),
            '\n' => f.write_str("\\n"),
            // Even a plain label has its entities decoded.
            '&' => f.write_str("&amp;"),
            _ => f.write_char(letter),
        })?;
        f.write_char('"')
    })
}
