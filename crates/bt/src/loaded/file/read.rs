//! Reads a tree from any serde format.
//!
//! This is by hand, not derived, so as to learn where each node stands and to stop at the limit of
//! depth.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use gumption_script::{Span, nearest};
use serde::de::{Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny};
use serde::de::{EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::words::{NAMES, Part, Parts, WORDS, Word};
use super::{Entry, Form, MAX_DEPTH, Seat, Text, Written};

pub(in crate::loaded) fn read_data<'de, L: DeserializeOwned, D: Deserializer<'de>>(
    data: D,
) -> Result<Written<L>, D::Error> {
    let mut reader = Reader::new("");
    let Err(error) = reader.read(data) else { return Ok(reader.written) };
    let path = reader.open.last().map(|&(entry, _)| reader.written.path(entry) + ": ");
    let help = reader.help().map(|help| format!("; {help}"));
    let [path, help] = [path, help].map(Option::unwrap_or_default);
    Err(Error::custom(format_args!("{path}{error}{help}")))
}

pub(super) struct Reader<'s, L> {
    /// The text that is being read, if there is one.
    source: &'s str,
    pub(super) written: Written<L>,
    /// The nodes that have begun and not ended. After an error, it lies in the last.
    open: Vec<(usize, &'static Word)>,
    /// The place and the help for an error that is the reader's own.
    pub(super) refused: Option<(Option<Span>, Option<String>)>,
}

impl<'s, L: DeserializeOwned> Reader<'s, L> {
    pub(super) fn new(source: &'s str) -> Self {
        let (entries, leaves) = (Vec::new(), Vec::new());
        let written = Written { entries, leaves, root: 0, subtrees: BTreeMap::new() };
        Self { source, written, open: Vec::new(), refused: None }
    }

    pub(super) fn read<'de, D: Deserializer<'de>>(&mut self, data: D) -> Result<(), D::Error> {
        data.deserialize_struct("Tree", &["root", "subtrees"], File(self))
    }

    /// How to mend the error that stopped it.
    pub(super) fn help(&self) -> Option<String> {
        match (&self.refused, self.open.last()) {
            (Some((_, help)), _) => help.clone(),
            (None, Some((_, word))) => Some(word.usage()),
            (None, None) => Some("a tree has a `root` node, and may have `subtrees`".into()),
        }
    }

    fn refuse<E: Error>(&mut self, span: Option<Span>, message: String, help: Option<String>) -> E {
        self.refused = Some((span, help));
        E::custom(message)
    }

    fn begin<E: Error>(&mut self, name: Text, seat: Seat) -> Result<(usize, &'static Word), E> {
        let Text { text, span } = name;
        let Some(word) = WORDS.iter().find(|word| word.name == text) else {
            let help = match nearest(&text, NAMES.iter().copied()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "a leaf of the game's goes inside `Do`".into(),
            };
            return Err(self.refuse(span, format!("unknown node `{text}`"), Some(help)));
        };
        if self.open.len() == MAX_DEPTH {
            return Err(self.refuse(span, format!("nodes nest over {MAX_DEPTH} deep"), None));
        }
        let (entry, span) = (self.written.entries.len(), span.unwrap_or_default());
        let (form, children) = (Form::Fail, Vec::new());
        self.written.entries.push(Entry { word: word.name, form, children, span, seat });
        self.open.push((entry, word));
        Ok((entry, word))
    }
}

struct File<'r, 's, L>(&'r mut Reader<'s, L>);

impl<'de, L: DeserializeOwned> Visitor<'de> for File<'_, '_, L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tree")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Self(reader) = self;
        let mut seen = Vec::new();
        while let Some(Text { text, span }) = fields.next_key_seed(Key(reader.source))? {
            match text.as_str() {
                _ if seen.contains(&text) => {
                    return Err(reader.refuse(span, format!("`{text}` is repeated"), None));
                }
                "root" => reader.written.root = fields.next_value_seed(Node(reader, Seat::Root))?,
                "subtrees" => fields.next_value_seed(Subtrees(reader))?,
                _ => {
                    let help = reader.help();
                    return Err(reader.refuse(span, format!("unknown field `{text}`"), help));
                }
            }
            seen.push(text);
        }
        if seen.iter().any(|field| field == "root") {
            Ok(())
        } else {
            Err(reader.refuse(None, "the tree has no `root`".into(), None))
        }
    }
}

struct Subtrees<'r, 's, L>(&'r mut Reader<'s, L>);

impl<'de, L: DeserializeOwned> DeserializeSeed<'de> for Subtrees<'_, '_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<(), D::Error> {
        data.deserialize_map(self)
    }
}

impl<'de, L: DeserializeOwned> Visitor<'de> for Subtrees<'_, '_, L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of names to nodes")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut subtrees: A) -> Result<(), A::Error> {
        let Self(reader) = self;
        while let Some(Text { text, span }) = subtrees.next_key_seed(Quoted(reader.source))? {
            if reader.written.subtrees.contains_key(&text) {
                return Err(reader.refuse(span, format!("the subtree `{text}` is repeated"), None));
            }
            let entry = subtrees.next_value_seed(Node(reader, Seat::Subtree(text.clone())))?;
            reader.written.subtrees.insert(text, entry);
        }
        Ok(())
    }
}

/// Reads one node, and gives its entry.
struct Node<'r, 's, L>(&'r mut Reader<'s, L>, Seat);

impl<'de, L: DeserializeOwned> DeserializeSeed<'de> for Node<'_, '_, L> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<usize, D::Error> {
        data.deserialize_enum("Node", NAMES, self)
    }
}

impl<'de, L: DeserializeOwned> Visitor<'de> for Node<'_, '_, L> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, node: A) -> Result<usize, A::Error> {
        let Self(reader, seat) = self;
        let (name, rest) = node.variant_seed(Key(reader.source))?;
        let (entry, word) = reader.begin(name, seat)?;
        let mut body = Body { reader, entry, word, parts: Parts::default() };
        match *word.takes {
            [] => rest.unit_variant()?,
            [part] => rest.newtype_variant_seed(OnePart(&mut body, part))?,
            _ => rest.tuple_variant(word.takes.len(), &mut body)?,
        }
        reader.written.entries[entry].form = (word.make)(body.parts);
        reader.open.pop();
        Ok(entry)
    }
}

/// What follows a node's word.
struct Body<'r, 's, L> {
    reader: &'r mut Reader<'s, L>,
    entry: usize,
    word: &'static Word,
    parts: Parts,
}

impl<L: DeserializeOwned> Body<'_, '_, L> {
    fn refuse<E: Error>(&mut self, message: String) -> E {
        let span = self.reader.written.entries[self.entry].span;
        self.reader.refuse(Some(span), message, None)
    }

    /// Reads any part but children, away from the stack frames that nest.
    #[inline(never)]
    fn setting<'de, D: Deserializer<'de>>(&mut self, part: Part, data: D) -> Result<(), D::Error> {
        match part {
            Part::Seconds => {
                let seconds = f64::deserialize(data)?;
                self.parts.time = Duration::try_from_secs_f64(seconds).map_err(|_| {
                    self.refuse(format!("{seconds:?} seconds is negative, too long or no number"))
                })?;
            }
            Part::Count => self.parts.counts.push(u32::deserialize(data)?),
            Part::Number => self.parts.numbers.push(f32::deserialize(data)?),
            Part::Weights => self.parts.numbers = Vec::deserialize(data)?,
            Part::Leaf => {
                self.parts.leaf = self.reader.written.leaves.len();
                self.reader.written.leaves.push(L::deserialize(data)?);
            }
            _ => self.parts.text = Quoted(self.reader.source).deserialize(data)?,
        }
        Ok(())
    }
}

impl<'de, L: DeserializeOwned> Visitor<'de> for &mut Body<'_, '_, L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.word.takes.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        for &part in self.word.takes {
            if parts.next_element_seed(OnePart(self, part))?.is_none() {
                return Err(self.refuse(format!("{}, but has too few", self.word.usage())));
            }
        }
        match parts.next_element()? {
            Some(IgnoredAny) => Err(self.refuse(format!("{}, but has more", self.word.usage()))),
            None => Ok(()),
        }
    }
}

struct OnePart<'b, 'r, 's, L>(&'b mut Body<'r, 's, L>, Part);

impl<'de, L: DeserializeOwned> DeserializeSeed<'de> for OnePart<'_, '_, '_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<(), D::Error> {
        match self {
            Self(Body { reader, entry, .. }, Part::Child) => {
                let index = reader.written.entries[*entry].children.len();
                let child =
                    Node(reader, Seat::Child { parent: *entry, index }).deserialize(data)?;
                reader.written.entries[*entry].children.push(child);
                Ok(())
            }
            Self(_, Part::Children) => data.deserialize_seq(self),
            Self(body, part) => body.setting(part, data),
        }
    }
}

impl<'de, L: DeserializeOwned> Visitor<'de> for OnePart<'_, '_, '_, L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut children: A) -> Result<(), A::Error> {
        while children.next_element_seed(OnePart(self.0, Part::Child))?.is_some() {}
        Ok(())
    }
}

/// Reads a string, which may be a slice of this source.
struct Quoted<'s>(&'s str);

/// The same for the name of a field or a variant.
struct Key<'s>(&'s str);

impl<'de> DeserializeSeed<'de> for Quoted<'_> {
    type Value = Text;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<Text, D::Error> {
        data.deserialize_str(self)
    }
}

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = Text;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<Text, D::Error> {
        data.deserialize_identifier(Quoted(self.0))
    }
}

impl Visitor<'_> for Quoted<'_> {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<Text, E> {
        // Formats lend a string that has no escapes, so its address tells where it stands.
        let start = text.as_ptr().addr().wrapping_sub(self.0.as_ptr().addr());
        let span = (start < self.0.len()).then(|| Span { start, end: start + text.len() });
        Ok(Text { text: text.into(), span })
    }
}
