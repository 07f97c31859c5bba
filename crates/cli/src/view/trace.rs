//! Reads and checks a trace, and sorts its events by agent.

use std::collections::HashMap;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use gumption::trace::{END_OF_TRACE, Event, Header};
use serde::Serialize;

/// Past these, a browser cannot be relied on to open the page.
const MAX_EVENTS: usize = 5_000_000;
const MAX_TEXT_BYTES: usize = 64 << 20;
const MAX_DEPTH: usize = 1_000;
/// Far longer than any line that a recorder writes.
const MAX_LINE_BYTES: usize = 1 << 20;

/// What the page is given. Each text is stored once, and named by its place in `texts`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Trace {
    name: String,
    pub(super) is_cut_short: bool,
    texts: Vec<String>,
    agents: Vec<Agent>,
}

#[derive(Serialize)]
struct Agent {
    name: usize,
    events: Vec<Event<usize>>,
}

impl Trace {
    /// Keeps the `wanted` agents, or all if none is named.
    pub(super) fn read(name: &str, file: impl Read, wanted: &[String]) -> Result<Self> {
        let mut lines = Lines::new(file);
        let first = lines.next()?.context("it is empty")?;
        let header: Header = serde_json::from_str(first)
            .map_err(|_| anyhow!("it is not a trace: it does not start as a `Recorder` does"))?;
        let (found, known) = (header.version, Header::CURRENT.version);
        ensure!(
            found == known,
            "it is in format {found}, and this `gumption` reads format {known}"
        );

        let mut sorter = Sorter { wanted, ..Sorter::default() };
        let is_cut_short = loop {
            let Some(line) = lines.next()? else { break true };
            if line == END_OF_TRACE {
                ensure!(lines.next()?.is_none(), "line {}: it goes on after its end", lines.number);
                break false;
            }
            let (event, number) = (serde_json::from_str(line), lines.number);
            match event {
                Ok(event) => sorter.add(&event).with_context(|| format!("line {number}"))?,
                // A crash can leave anything as the last line.
                Err(_) if lines.next()?.is_none() => break true,
                Err(error) => {
                    let cause = error.to_string().replace(" at line 1 column ", " at column ");
                    bail!("line {number} is not an event: {cause}");
                }
            }
        };
        if let Some(name) = wanted.iter().find(|name| !sorter.agents.contains_key(*name)) {
            bail!("it has no agent named `{name}`");
        }
        Ok(Self { name: name.into(), is_cut_short, ..sorter.trace })
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let events: usize = self.agents.iter().map(|agent| agent.events.len()).sum();
        let plural = |count| if count == 1 { "" } else { "s" };
        let agents = self.agents.len();
        write!(f, "{agents} agent{}, {events} event{}", plural(agents), plural(events))
    }
}

/// The lines that are not blank.
struct Lines<'a> {
    text: Box<dyn BufRead + 'a>,
    line: Vec<u8>,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(file: impl Read + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file);
        Self { text: Box::new(BufReader::new(text)), line: Vec::new(), number: 0 }
    }

    fn next(&mut self) -> Result<Option<&str>> {
        loop {
            self.line.clear();
            self.number += 1;
            match self
                .text
                .by_ref()
                .take(MAX_LINE_BYTES as u64)
                .read_until(b'\n', &mut self.line)?
            {
                0 => return Ok(None),
                MAX_LINE_BYTES => bail!("line {} is longer than the limit of 1 MiB", self.number),
                _ if self.line.trim_ascii().is_empty() => {}
                _ => return Ok(Some(str::from_utf8(self.line.trim_ascii())?)),
            }
        }
    }
}

/// Hands each event to the agent whose turn it is.
#[derive(Default)]
struct Sorter<'a> {
    wanted: &'a [String],
    trace: Trace,
    agents: HashMap<String, usize>,
    texts: HashMap<String, usize>,
    has_begun: bool,
    /// `None` during the turn of an agent that is not wanted.
    current: Option<usize>,
    depth: usize,
    events: usize,
    text_bytes: usize,
}

impl Sorter<'_> {
    fn add(&mut self, event: &Event<String>) -> Result<()> {
        match event {
            Event::Frame { agent, .. } => {
                (self.has_begun, self.depth, self.current) = (true, 0, self.agent(agent));
            }
            _ if !self.has_begun => {
                bail!("an event comes before any frame; tick each agent through `enter_frame`");
            }
            Event::Enter { .. } => {
                self.depth += 1;
                ensure!(self.depth <= MAX_DEPTH, "calls nest past the limit of {MAX_DEPTH}");
            }
            Event::Exit(_) | Event::Halted => {
                self.depth = self.depth.checked_sub(1).context("a call ends that never began")?;
            }
            _ => {}
        }
        let Some(agent) = self.current else { return Ok(()) };
        let event = event.map(|text| self.place_of(text));
        self.trace.agents[agent].events.push(event);
        self.events += 1;
        ensure!(
            self.events <= MAX_EVENTS && self.text_bytes <= MAX_TEXT_BYTES,
            "a page holds at most {MAX_EVENTS} events and 64 MiB of text; keep fewer with `--agent`"
        );
        Ok(())
    }

    fn agent(&mut self, name: &String) -> Option<usize> {
        let is_wanted = self.wanted.is_empty() || self.wanted.contains(name);
        if is_wanted && !self.agents.contains_key(name) {
            self.agents.insert(name.clone(), self.trace.agents.len());
            let name = self.place_of(name);
            self.trace.agents.push(Agent { name, events: Vec::new() });
        }
        self.agents.get(name).copied()
    }

    fn place_of(&mut self, text: &str) -> usize {
        self.texts.get(text).copied().unwrap_or_else(|| {
            self.texts.insert(text.into(), self.trace.texts.len());
            self.trace.texts.push(text.into());
            self.text_bytes += text.len();
            self.trace.texts.len() - 1
        })
    }
}
