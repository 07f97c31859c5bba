//! Saves that know when they are damaged or out of date.

mod digest;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use digest::{checksum, digest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAGIC: [u8; 4] = *b"GUMP";

/// An agent as bytes, with a format version and a checksum. It loads exactly as it was, or not at
/// all.
///
/// Write its bytes to a file, or keep it as a field of your own save game in any serde format. It
/// is opened only by [`load`](Self::load), so one bad agent does not spoil the rest.
///
/// ```
/// use std::time::Duration;
/// use gumption::bt::{Wait, wait};
/// use gumption::{Behavior, Save, SaveError, Status};
///
/// let fresh = wait(Duration::from_secs(5));
/// let mut nap = fresh.clone();
/// nap.tick(&mut Duration::ZERO);
/// let save = Save::new(&nap, &fresh)?;
///
/// let mut nap: Wait = save.load(&fresh)?;
/// assert_eq!(nap.tick(&mut Duration::from_secs(5)), Status::Success);
///
/// let patched = wait(Duration::from_secs(9));
/// assert_eq!(save.load::<Wait>(&patched).err(), Some(SaveError::Outdated));
/// # Ok::<(), SaveError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(
    /// [`MAGIC`], the format, a checksum of the rest, and then [`Contents`] in postcard.
    Vec<u8>,
);

/// The digest of the design, the digest of the value, and the value.
type Contents<T> = (u64, u64, T);

impl Save {
    /// The version of the format that this library writes and reads.
    pub const FORMAT: u16 = 1;

    /// Saves `value`, to be loaded only while the game has the same `design`.
    ///
    /// The design is whatever stands for how the agent is built: a fresh agent, a revision number,
    /// or a tuple of both.
    ///
    /// # Errors
    ///
    /// [`SaveError::Unsupported`] if it would not load again as it is.
    pub fn new<T>(value: &T, design: &impl Serialize) -> Result<Self, SaveError>
    where
        T: Serialize + DeserializeOwned,
    {
        let contents: Contents<&T> = (digest(design)?, digest(value)?, value);
        let contents = postcard::to_allocvec(&contents).map_err(unsupported)?;
        // Better to fail now than when the player loads.
        if !is_faithful(&postcard::from_bytes::<Contents<T>>(&contents).map_err(unsupported)?) {
            return Err(unsupported("it does not read back as it was written"));
        }
        let (format, sum) = (Self::FORMAT.to_le_bytes(), checksum(&contents).to_le_bytes());
        Ok(Self([&MAGIC[..], &format, &sum, &contents].concat()))
    }

    /// The value that was saved.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged or of another format, or if `design` or the type has changed.
    pub fn load<T>(&self, design: &impl Serialize) -> Result<T, SaveError>
    where
        T: Serialize + DeserializeOwned,
    {
        let rest = self.0.strip_prefix(&MAGIC).ok_or(SaveError::Damaged)?;
        let (format, rest) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
        let format = u16::from_le_bytes(*format);
        if format != Self::FORMAT {
            return Err(SaveError::Format(format));
        }
        let (sum, contents) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
        if u64::from_le_bytes(*sum) != checksum(contents) {
            return Err(SaveError::Damaged);
        }
        let design = digest(design)?;
        let contents = postcard::from_bytes::<Contents<T>>(contents).ok();
        let fitting = contents.filter(|contents| contents.0 == design && is_faithful(contents));
        fitting.map(|(.., value)| value).ok_or(SaveError::Outdated)
    }

    /// What to write to a file. `Save::from(bytes)` takes it back.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Postcard writes no names, so bytes may parse as a type that has changed. The digest has them.
fn is_faithful<T: Serialize>((_, saved, value): &Contents<T>) -> bool {
    digest(value).is_ok_and(|loaded| loaded == *saved)
}

impl From<Vec<u8>> for Save {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Save({} bytes)", self.0.len())
    }
}

/// Why a [`Save`] could not be made or loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are not as they were written.
    Damaged,
    /// It is in this format, which is not [`Save::FORMAT`].
    Format(u16),
    /// It is whole, but its types or its design have changed since.
    Outdated,
    /// The value cannot be saved, for this reason.
    Unsupported(String),
}

fn unsupported(reason: impl fmt::Display) -> SaveError {
    SaveError::Unsupported(reason.to_string())
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("the save is damaged"),
            Self::Format(format) => {
                write!(f, "the save is in format {format}, and this game reads {}", Save::FORMAT)
            }
            Self::Outdated => {
                f.write_str("the agent's types or design have changed since the save")
            }
            Self::Unsupported(reason) => write!(
                f,
                "the value cannot be saved: {reason} (serde's `untagged`, `tag`, `flatten` and \
                 `skip_serializing_if` do not work in a save)"
            ),
        }
    }
}

impl core::error::Error for SaveError {}

impl serde::ser::Error for SaveError {
    fn custom<T: fmt::Display>(reason: T) -> Self {
        unsupported(reason)
    }
}
