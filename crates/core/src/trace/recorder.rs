//! Events as JSON Lines: a header, one event a line, and an end mark.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{fmt, mem, thread};

use serde::{Deserialize, Serialize};

use crate::{Label, TraceEvent, Tracer};

/// The last line of a whole trace. A trace without it was cut short.
pub const END_OF_TRACE: &str = "\"end\"";

/// The first line of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the format.
    #[serde(rename = "gumption_trace")]
    pub version: u32,
}

impl Header {
    /// What a [`Recorder`] writes.
    pub const CURRENT: Self = Self { version: 1 };
}

/// A tracer that writes the file that `gumption view` opens.
///
/// It buffers, and flushes whenever the frame's number changes, so even an abort loses only the
/// last frame. Dropping it ends the trace, unless the thread is panicking.
pub struct Recorder<W: Write = File> {
    out: BufWriter<W>,
    frame: Option<u64>,
    /// The first error, after which nothing more is written.
    result: io::Result<()>,
    is_open: bool,
}

impl Recorder {
    /// Records to a file, replacing any that is there.
    ///
    /// # Errors
    ///
    /// If the file cannot be created.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        File::create(path).map(Self::new)
    }
}

impl<W: Write> Recorder<W> {
    /// Records to any writer.
    pub fn new(writer: W) -> Self {
        let mut out = BufWriter::with_capacity(1 << 16, writer);
        let result = write_line(&mut out, &Header::CURRENT);
        Self { out, frame: None, result, is_open: true }
    }

    /// Ends the trace.
    ///
    /// # Errors
    ///
    /// The first error in writing any of it.
    pub fn finish(mut self) -> io::Result<()> {
        self.close()
    }

    fn close(&mut self) -> io::Result<()> {
        self.is_open = false;
        mem::replace(&mut self.result, Ok(()))?;
        writeln!(self.out, "{END_OF_TRACE}")?;
        self.out.flush()
    }

    fn write(&mut self, event: TraceEvent<'_>) -> io::Result<()> {
        if let TraceEvent::Frame { number, .. } = event
            && self.frame.replace(number) != Some(number)
        {
            self.out.flush()?;
        }
        write_line(&mut self.out, &event.map(Label::clipped))
    }
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}

impl<W: Write> Tracer for Recorder<W> {
    fn record(&mut self, event: TraceEvent<'_>) {
        if self.result.is_ok() {
            self.result = self.write(event);
        }
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        if self.is_open && !thread::panicking() {
            // Whoever wants the error calls `finish`.
            let _ = self.close();
        }
    }
}

impl<W: Write> fmt::Debug for Recorder<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut recorder = f.debug_struct("Recorder");
        recorder.field("frame", &self.frame).field("result", &self.result).finish_non_exhaustive()
    }
}

/// JSON has no NaN or infinity, and those are the scores most worth seeing, so they go as text.
pub(super) mod score {
    use alloc::string::String;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(score: &f32, out: S) -> Result<S::Ok, S::Error> {
        if score.is_finite() { out.serialize_f32(*score) } else { out.collect_str(score) }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a score must be a number")]
        enum Score {
            Finite(f32),
            Other(String),
        }
        match Score::deserialize(input)? {
            Score::Finite(score) => Ok(score),
            Score::Other(text) => text.parse().map_err(D::Error::custom),
        }
    }
}
