//! Hashes a value with the names of its types, fields and variants, alike on every platform.

use core::any::type_name;
use core::hash::Hasher;
use core::slice;

use fnv::FnvHasher;
use serde::{Serialize, Serializer, ser};

use super::SaveError;
use crate::{HasRng, Rng};

type Result<T = u64> = core::result::Result<T, SaveError>;

/// Any change to a single byte changes it.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

pub(super) fn digest(value: &(impl Serialize + ?Sized)) -> Result {
    value.serialize(Digest(0))
}

#[derive(Clone, Copy)]
struct Digest(u64);

impl Digest {
    fn and(self, part: u64) -> Self {
        Self(Rng::new(self.0.rotate_left(1) ^ part).next_u64())
    }

    fn named(self, name: &str) -> Self {
        self.and(checksum(name.as_bytes()))
    }

    fn then(self, value: &(impl Serialize + ?Sized)) -> Result {
        Ok(self.and(digest(value)?).0)
    }
}

/// The items of other collections count in any order, as a loaded `HashSet` has an order of its own.
#[derive(Default)]
struct Unordered {
    sum: u64,
    key: u64,
}

macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(self, number: $number) -> Result {
            self.named(stringify!($number)).serialize_bytes(&number.to_le_bytes())
        }
    )*};
}

impl Serializer for Digest {
    type Ok = u64;
    type Error = SaveError;
    type SerializeSeq = Unordered;
    type SerializeMap = Unordered;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    numbers!(serialize_i128: i128, serialize_u128: u128, serialize_f32: f32, serialize_f64: f64);

    fn serialize_bool(self, flag: bool) -> Result {
        Ok(self.named("bool").and(flag.into()).0)
    }

    fn serialize_char(self, letter: char) -> Result {
        Ok(self.named("char").and(letter.into()).0)
    }

    fn serialize_str(self, text: &str) -> Result {
        Ok(self.named(text).0)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        Ok(self.and(checksum(bytes)).0)
    }

    fn serialize_none(self) -> Result {
        Ok(self.named("None").0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        self.named("Some").then(value)
    }

    fn serialize_unit(self) -> Result {
        Ok(self.named("()").0)
    }

    fn serialize_unit_struct(self, name: &str) -> Result {
        Ok(self.named(name).0)
    }

    fn serialize_unit_variant(self, name: &str, _: u32, variant: &str) -> Result {
        Ok(self.named(name).named(variant).0)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Result {
        self.named(name).then(value)
    }

    fn serialize_newtype_variant<T>(self, name: &str, _: u32, variant: &str, value: &T) -> Result
    where
        T: Serialize + ?Sized,
    {
        self.named(name).named(variant).then(value)
    }

    /// A slice or a `Vec` has an order that means something, such as that of a node's children.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result {
        let family = |name: &'static str| name.split('<').next();
        let mut items = items.into_iter();
        if family(type_name::<I::IntoIter>()) == family(type_name::<slice::Iter<'_, ()>>()) {
            return items.try_fold(self.0, |so_far, item| Self(so_far).then(&item));
        }
        items.try_fold(0, |sum: u64, item| Ok(sum.wrapping_add(self.then(&item)?)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Unordered> {
        Ok(Unordered::default())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Unordered> {
        Ok(Unordered::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<Self> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Self> {
        Ok(self.named(name))
    }

    fn serialize_tuple_variant(self, name: &str, _: u32, variant: &str, _: usize) -> Result<Self> {
        Ok(self.named(name).named(variant))
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Self> {
        Ok(self.named(name))
    }

    fn serialize_struct_variant(self, name: &str, _: u32, variant: &str, _: usize) -> Result<Self> {
        Ok(self.named(name).named(variant))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! in_order {
    ($($compound:ident::$method:ident($($field:ident)?)),*) => {$(
        impl ser::$compound for Digest {
            type Ok = u64;
            type Error = SaveError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($field: &str,)? value: &T) -> Result<()> {
                self.0 = self$(.named($field))?.then(value)?;
                Ok(())
            }

            fn end(self) -> Result {
                Ok(self.0)
            }
        }
    )*};
}

in_order!(
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
);

impl ser::SerializeSeq for Unordered {
    type Ok = u64;
    type Error = SaveError;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.sum = self.sum.wrapping_add(Digest(self.key).then(item)?);
        Ok(())
    }

    fn end(self) -> Result {
        Ok(self.sum)
    }
}

impl ser::SerializeMap for Unordered {
    type Ok = u64;
    type Error = SaveError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key = digest(key)?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Result {
        Ok(self.sum)
    }
}
