//! Finds the entities in an agent by way of serde, which already reaches every copy of its state
//! and every step of its plans. So no node and no user's type needs a visitor.

use std::any::TypeId;
use std::cell::RefCell;

use bevy_ecs::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer, ser};

use crate::{Agent, Species};

impl<S: Species> Agent<S>
where
    Self: Serialize + DeserializeOwned,
{
    /// A copy with every `Entity` in it mapped: in its state, its brain and its actions.
    ///
    /// The copy is made as a save and a load would make it. Serde shows no `Entity` under
    /// `#[serde(transparent)]` or right inside a `Box`, so those stay as they are.
    ///
    /// # Errors
    ///
    /// If the agent could not go in a [`Save`](gumption::Save).
    pub fn remapped(&self, mapper: &mut impl EntityMapper) -> Result<Self> {
        let mapper = RefCell::new(mapper);
        let map = |entity| mapper.borrow_mut().get_mapped(entity);
        Ok(postcard::from_bytes(&postcard::to_allocvec(&Value(self, &map))?)?)
    }
}

type Map<'a> = &'a dyn Fn(Entity) -> Entity;

/// A value that serialises with its entities mapped.
struct Value<'a, T: ?Sized>(&'a T, Map<'a>);

impl<T: Serialize + ?Sized> Serialize for Value<'_, T> {
    fn serialize<S: Serializer>(&self, inner: S) -> Result<S::Ok, S::Error> {
        // Collections hand over their items by reference.
        let is_entity =
            [TypeId::of::<Entity>(), TypeId::of::<&Entity>()].contains(&typeid::of::<T>());
        self.0.serialize(Mapping { inner, map: self.1, is_entity })
    }
}

/// A serializer, or one of its compounds, that passes everything on to `inner`.
struct Mapping<'a, S> {
    inner: S,
    map: Map<'a>,
    is_entity: bool,
}

type Text = &'static str;

macro_rules! plain {
    ($($method:ident($($argument:ident: $type:ty),*)),*) => {$(
        fn $method(self, $($argument: $type),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )*};
}

macro_rules! wrappers {
    ($($method:ident($($argument:ident: $type:ty),*)),*) => {$(
        fn $method<T>(self, $($argument: $type,)* value: &T) -> Result<S::Ok, S::Error>
        where
            T: Serialize + ?Sized,
        {
            self.inner.$method($($argument,)* &Value(value, self.map))
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($argument:ident: $type:ty),*) -> $compound:ident),*) => {$(
        type $compound = Mapping<'a, S::$compound>;

        fn $method(self, $($argument: $type),*) -> Result<Self::$compound, S::Error> {
            Ok(Mapping { inner: self.inner.$method($($argument),*)?, map: self.map, is_entity: false })
        }
    )*};
}

impl<'a, S: Serializer> Serializer for Mapping<'a, S> {
    type Ok = S::Ok;
    type Error = S::Error;

    /// An `Entity` serialises as its bits.
    fn serialize_u64(self, bits: u64) -> Result<S::Ok, S::Error> {
        let entity = Entity::try_from_bits(bits).filter(|_| self.is_entity);
        self.inner.serialize_u64(entity.map_or(bits, |entity| (self.map)(entity).to_bits()))
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }

    plain! {
        serialize_i8(n: i8), serialize_i16(n: i16), serialize_i32(n: i32), serialize_i64(n: i64),
        serialize_u8(n: u8), serialize_u16(n: u16), serialize_u32(n: u32),
        serialize_i128(n: i128), serialize_u128(n: u128),
        serialize_f32(n: f32), serialize_f64(n: f64),
        serialize_bool(flag: bool), serialize_char(letter: char),
        serialize_str(text: &str), serialize_bytes(bytes: &[u8]),
        serialize_none(), serialize_unit(), serialize_unit_struct(name: Text),
        serialize_unit_variant(name: Text, index: u32, variant: Text)
    }

    wrappers! {
        serialize_some(),
        serialize_newtype_struct(name: Text),
        serialize_newtype_variant(name: Text, index: u32, variant: Text)
    }

    compounds! {
        serialize_seq(len: Option<usize>) -> SerializeSeq,
        serialize_map(len: Option<usize>) -> SerializeMap,
        serialize_tuple(len: usize) -> SerializeTuple,
        serialize_tuple_struct(name: Text, len: usize) -> SerializeTupleStruct,
        serialize_tuple_variant(name: Text, index: u32, variant: Text, len: usize)
            -> SerializeTupleVariant,
        serialize_struct(name: Text, len: usize) -> SerializeStruct,
        serialize_struct_variant(name: Text, index: u32, variant: Text, len: usize)
            -> SerializeStructVariant
    }
}

macro_rules! parts {
    ($($compound:ident { $($method:ident($($field:ident)?)),* })*) => {$(
        impl<S: ser::$compound> ser::$compound for Mapping<'_, S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T>(&mut self, $($field: Text,)? value: &T) -> Result<(), S::Error>
            where
                T: Serialize + ?Sized,
            {
                self.inner.$method($($field,)? &Value(value, self.map))
            })*

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
