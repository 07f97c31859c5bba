//! The pieces that reports are made of.

use std::fmt::{Debug, Display};

use gumption_core::{WorldState, changes};

const WIDTH: usize = 96;
/// How many lines of a long plan or run are shown before the marked one, and after it.
const BEFORE: usize = 40;
const AFTER: usize = 5;

/// A title with its body indented under it, on a new line.
pub(crate) fn section(title: &str, body: impl Display) -> String {
    let indent = |line: &str| format!("\n  {line}").trim_end_matches(' ').to_owned();
    format!("\n{title}:{}", body.to_string().lines().map(indent).collect::<String>())
}

/// A value as `{:?}` prints it, broken after commas to fit a screen.
pub(crate) fn wrapped(value: &impl Debug) -> String {
    let mut lines = vec![String::new()];
    for piece in format!("{value:?}").split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + piece.len() <= WIDTH => *line += piece,
            _ => lines.push(format!("  {piece}")),
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The fields that differ, as `ammo: 1 -> 0, alarm: false -> true`.
pub(crate) fn diff<S: WorldState + Debug>(before: &S, after: &S) -> String {
    let fields: Vec<_> = changes(before, after).map(|change| change.to_string()).collect();
    if fields.is_empty() && !before.same(after) {
        return format!("{before:?} -> {after:?}");
    }
    fields.join(", ")
}

/// `1 step` or `2 steps`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// What happened, beside what it changed, around the line that is marked or else the last.
pub(crate) fn table(lines: &[(String, String)], marked: Option<usize>) -> String {
    let focus = marked.unwrap_or(lines.len());
    let shown = focus.saturating_sub(BEFORE)..lines.len().min(focus + 1 + AFTER);
    let with_changes = lines[shown.clone()].iter().filter(|(_, changed)| !changed.is_empty());
    let width = with_changes.map(|(what, _)| what.chars().count()).max().unwrap_or(0);
    let left_out = |count| (count > 0).then(|| format!("  ({} left out)", counted(count, "line")));
    let rows = shown.clone().map(|place| {
        let ((what, changed), mark) =
            (&lines[place], if marked == Some(place) { '>' } else { ' ' });
        format!("{mark} {what:width$}   {changed}").trim_end().to_owned()
    });
    let all =
        left_out(shown.start).into_iter().chain(rows).chain(left_out(lines.len() - shown.end));
    all.collect::<Vec<_>>().join("\n")
}
