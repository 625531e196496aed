//! Asks a type about itself, by starting to deserialize it and breaking off.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::needs::{Supply, Trial};
use super::{Asks, Key, StandIn};
use crate::de::{KeyDeserializer, Target};
use crate::fault::{Cause, Fault};
use crate::schema::{Schema, take_schema};

#[derive(Clone, Copy)]
pub(super) enum Question<'a, 'de> {
    Kind,
    /// Which field does a key select?
    Field(Key),
    /// What does serde call the field of this key?
    MainName(Key),
    /// How far does the struct get on these values?
    Needs(&'a [Supply<'a, 'de>]),
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) kind: Kind,
    pub(super) is_option: bool,
    /// The discriminant of the key's value; `None` if the key was refused.
    pub(super) field: Option<u64>,
    pub(super) main_name: Option<&'static str>,
    pub(super) trial: Option<Trial>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Kind {
    #[default]
    Unasked,
    Cell(Asks),
    Struct(&'static [&'static str], Option<&'static Schema>),
    Tuple(usize),
    List,
    Map,
    /// Takes any value, as `serde_json::Value` does.
    Any,
    /// An untagged or internally tagged enum, which serde fills from untyped copies.
    Buffered,
    /// A struct with `#[serde(flatten)]` under a plain derive.
    Flattened,
}

/// Asks a question of the field at a path of keys. Through this, one copy of the planning code
/// serves every row type.
pub(super) type Ask<'de> = for<'a> fn(&'a [Key], Question<'a, 'de>) -> Answer;

pub(super) fn ask<'de, T: Deserialize<'de>>(path: &[Key], question: Question<'_, 'de>) -> Answer {
    let answer = RefCell::default();
    take_schema();
    let _ = PhantomData::<T>.deserialize(Probe {
        path,
        question,
        answer: &answer,
    });
    answer.into_inner()
}

#[derive(Clone, Copy)]
struct Probe<'a, 'de> {
    path: &'a [Key],
    question: Question<'a, 'de>,
    answer: &'a RefCell<Answer>,
}

impl<'de> Probe<'_, 'de> {
    fn found<T>(self, kind: Kind) -> Result<T, Fault> {
        self.answer.borrow_mut().kind = kind;
        Err(Cause::Probed.into())
    }

    /// As `found`, unless the visitor is that of a date, a duration or a decimal.
    fn found_unless_known<V: Visitor<'de>>(self, kind: Kind) -> Result<V::Value, Fault> {
        self.found(match Target::of::<V>() {
            Some(Target::Decimal) => Kind::Cell(Asks::Number),
            Some(Target::Temporal(..)) => Kind::Cell(Asks::Other),
            None => kind,
        })
    }
}

macro_rules! kinds {
    ($($kind:expr => $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
            self.found_unless_known::<V>($kind)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Probe<'_, 'de> {
    type Error = Fault;

    kinds! {
        Kind::Cell(Asks::Number) => deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
            deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 deserialize_f32 deserialize_f64;
        Kind::Cell(Asks::Text) => deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf;
        Kind::Cell(Asks::Other) => deserialize_bool deserialize_unit deserialize_ignored_any;
        Kind::List => deserialize_seq;
        // Only the key of a struct is an identifier.
        Kind::Flattened => deserialize_identifier;
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        let visitor = std::any::type_name::<V>();
        let is_serdes = visitor.starts_with("serde::") || visitor.starts_with("serde_core::");
        self.found_unless_known::<V>(if is_serdes { Kind::Buffered } else { Kind::Any })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.answer.borrow_mut().is_option |= self.path.is_empty();
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, _: V) -> Result<V::Value, Fault> {
        self.found(Kind::Cell(Asks::Other))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        _: V,
    ) -> Result<V::Value, Fault> {
        self.found(Kind::Cell(Asks::Other))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, _: V) -> Result<V::Value, Fault> {
        // As a row, a pair is two cells and not the `TimeDelta` that it would be in one.
        match typeid::of::<V::Value>() == typeid::of::<(i64, i32)>() {
            true => self.found(Kind::Tuple(length)),
            false => self.found_unless_known::<V>(Kind::Tuple(length)),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        _: V,
    ) -> Result<V::Value, Fault> {
        self.found(Kind::Tuple(length))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let _ = visitor.visit_map(Entries {
            probe: self,
            key: None,
            keys_given: 0,
        });
        let is_struct = matches!(self.answer.borrow().kind, Kind::Flattened);
        self.found(if is_struct {
            Kind::Flattened
        } else {
            Kind::Map
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let schema = take_schema();
        let key = match (self.path, self.question) {
            ([], Question::Kind) => {
                return self.found_unless_known::<V>(Kind::Struct(names, schema));
            }
            ([], Question::Needs(supplies)) => {
                self.answer.borrow_mut().trial = Some(Trial::run(supplies, visitor));
                return Err(Cause::Probed.into());
            }
            (&[key, ..], _) | ([], Question::Field(key) | Question::MainName(key)) => key,
        };
        if let Err(fault) = visitor.visit_map(Entries {
            probe: self,
            key: Some(key),
            keys_given: 0,
        }) && let Cause::DuplicateField(name) = *fault.0
        {
            self.answer.borrow_mut().main_name = Some(name);
        }
        Err(Cause::Probed.into())
    }
}

/// A map that gives one key. Without a key, it has the key's own type probed.
struct Entries<'a, 'de> {
    probe: Probe<'a, 'de>,
    key: Option<Key>,
    keys_given: u8,
}

impl<'de> MapAccess<'de> for Entries<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        // The second time, serde names the field in its complaint.
        self.keys_given += 1;
        let key = match self.key {
            _ if self.keys_given > 2 => return Err(Cause::Probed.into()),
            Some(key) => seed.deserialize(KeyDeserializer(key))?,
            None => seed.deserialize(self.probe)?,
        };
        if let ([], Question::Field(_)) = (self.probe.path, self.probe.question) {
            let mut number = Discriminant(0);
            std::mem::discriminant(&key).hash(&mut number);
            self.probe.answer.borrow_mut().field = Some(number.finish());
            return Err(Cause::Probed.into());
        }
        Ok(Some(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        match self.probe.path {
            [] => seed.deserialize(StandIn::FIRST),
            // A type that swallows the probe's error must not be asked again.
            [_, path @ ..] => seed
                .deserialize(Probe { path, ..self.probe })
                .and_then(|_| Err(Cause::Probed.into())),
        }
    }
}

/// Hashing is the one way to get a number out of a discriminant.
struct Discriminant(u64);

impl Hasher for Discriminant {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |number, &byte| {
            number.rotate_left(8) ^ u64::from(byte)
        });
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
