//! The story of one run, for its report.

use std::fmt::Display;

use crate::text::table;

/// What happened, and what that changed.
type Line = (String, String);

/// The lines of each tick. It keeps nothing for a case that will not be reported.
#[derive(Debug)]
pub(super) struct Timeline(Option<Vec<Vec<Line>>>);

impl Timeline {
    pub(super) fn new(is_kept: bool) -> Self {
        Self(is_kept.then(Vec::new))
    }

    pub(super) fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn begin_tick(&mut self) {
        if let Some(ticks) = &mut self.0 {
            ticks.push(Vec::new());
        }
    }

    pub(super) fn note(&mut self, what: impl Display, changed: impl Display) {
        if let Some(tick) = self.0.as_mut().and_then(|ticks| ticks.last_mut()) {
            tick.push((what.to_string(), changed.to_string()));
        }
    }

    /// Whether a line of this tick has `text` in it.
    pub(super) fn mentions(&self, text: &str) -> bool {
        let tick = self.0.iter().filter_map(|ticks| ticks.last());
        tick.flatten().any(|(what, _)| what.contains(text))
    }

    /// A table in which ticks that are alike share their lines, and the last line is marked.
    pub(super) fn show(&self) -> String {
        let (mut lines, mut first) = (Vec::new(), 1);
        for alike in self.0.as_deref().unwrap_or_default().chunk_by(|a, b| a == b) {
            let last = first + alike.len() - 1;
            let mut ticks =
                if first == last { format!("{first}") } else { format!("{first}-{last}") };
            let quiet = [("...".to_owned(), String::new())];
            for (what, changed) in if alike[0].is_empty() { &quiet[..] } else { &alike[0] } {
                lines.push((format!("{:<5} {what}", std::mem::take(&mut ticks)), changed.clone()));
            }
            first = last + 1;
        }
        table(&lines, lines.len().checked_sub(1))
    }
}
