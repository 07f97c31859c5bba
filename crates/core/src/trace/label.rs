//! Text that costs nothing until a tracer asks for it.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt::{self, Write};

/// A tracer keeps no more bytes of one text than this, however large the value behind it.
const MAX_TEXT: usize = 2_000;

/// What a node, step or option is called. It is formatted only if a tracer asks.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    /// A name from the source or from a file.
    Name(&'a str),
    /// A value, such as `GoTo { to: Depot }`.
    Value(&'a dyn fmt::Debug),
    /// A type's full name. It is shown without its path and parameters.
    Type(&'a str),
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Value(value) => write!(f, "{value:?}"),
            Self::Type(name) => f.write_str(short(name)),
        }
    }
}

fn short(type_name: &str) -> &str {
    let path = type_name.split_once('<').map_or(type_name, |(path, _)| path);
    path.rsplit_once(':').map_or(path, |(_, last)| last)
}

impl Label<'_> {
    /// Its text, cut off with `…` after 2,000 bytes.
    pub(super) fn clipped(&self) -> Cow<'_, str> {
        match *self {
            Self::Name(name) if name.len() <= MAX_TEXT => name.into(),
            Self::Type(name) if name.len() <= MAX_TEXT => short(name).into(),
            _ => self.formatted().into(),
        }
    }

    fn formatted(&self) -> String {
        struct Clip(String);

        impl Write for Clip {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let fits = text.floor_char_boundary(MAX_TEXT - self.0.len());
                self.0.push_str(&text[..fits]);
                if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
            }
        }

        let mut clip = Clip(String::new());
        if write!(clip, "{self}").is_err() {
            clip.0.push('…');
        }
        clip.0
    }
}
