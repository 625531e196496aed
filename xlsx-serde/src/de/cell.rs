//! One cell, as whatever its field asks for.

use std::borrow::Cow;

use serde::de::value::CowStrDeserializer;
use serde::de::{Deserializer, Error, Visitor};
use xlsx_core::{Number, Reason, Value};

use super::{Target, visit_temporal};
use crate::convert::{Found, plain};
use crate::fault::Fault;

impl<'de> Found<'de> {
    #[inline(always)]
    fn visit_target<V: Visitor<'de>>(&self, target: Target, visitor: V) -> Result<V::Value, Fault> {
        match target {
            Target::Decimal => visitor.visit_str(&self.decimal_digits()?),
            Target::Temporal(kind, library) => visit_temporal(self, kind, library, visitor),
        }
    }

    #[inline(always)]
    fn visit_several<V: Visitor<'de>>(&self, visitor: V) -> Result<V::Value, Fault> {
        match Target::of::<V>() {
            Some(target) => self.visit_target(target, visitor),
            None => Err(Fault::custom(
                "the field takes several values, and a cell holds one; give it a `deserialize_with` function",
            )),
        }
    }

    fn visit_number<V: Visitor<'de>>(&self, number: Number, visitor: V) -> Result<V::Value, Fault> {
        let value = if self.rules.verbatim {
            number.as_f64()
        } else {
            number.rounded()
        };
        // Past 2^53 a float's digits are not its own.
        let is_whole = value.abs() < 9e15 && value as i64 as f64 == value;
        match number.written_out().or(is_whole.then_some(value as i128)) {
            Some(whole) if whole < 0 => visitor.visit_i64(whole as i64),
            Some(whole) => visitor.visit_u64(whole as u64),
            None => visitor.visit_f64(value),
        }
    }
}

#[inline(always)]
fn is_string<T>() -> bool {
    [
        typeid::of::<String>(),
        typeid::of::<&str>(),
        typeid::of::<Cow<'_, str>>(),
    ]
    .contains(&typeid::of::<T>())
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.integer(<$type>::MIN as i128, <$type>::MAX as u128)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &Found<'de> {
    type Error = Fault;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Some(target) = Target::of::<V>() {
            return self.visit_target(target, visitor);
        }
        match self.value {
            None if self.rules.non_blank => Err(Reason::Blank.into()),
            None => visitor.visit_unit(),
            Some(Value::Text(text)) => match self.iso_under_pattern() {
                Some(date) => visitor.visit_string(date),
                None => visitor.visit_borrowed_str(text),
            },
            Some(Value::Number(number)) => self.visit_number(number, visitor),
            Some(Value::Bool(value)) => visitor.visit_bool(value),
            Some(Value::Error(_) | Value::Uncalculated) => Err(self.refuse(Reason::Blank)),
            Some(dated) => visitor.visit_string(plain(dated)),
        }
    }

    integers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128,
    }

    #[inline]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.boolean()?)
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.float()? as f32 {
            value if value.is_finite() => visitor.visit_f32(value),
            _ => Err(Reason::Overflow.into()),
        }
    }

    #[inline]
    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match Target::of::<V>() {
            Some(target) => self.visit_target(target, visitor),
            None => visitor.visit_f64(self.float()?),
        }
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_char(self.text()?.parse().map_err(|_| Reason::NotOneCharacter)?)
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Some(target) = Target::of::<V>() {
            return self.visit_target(target, visitor);
        }
        // A pattern is how a string is written. Any other type is a date that we do not know.
        if !is_string::<V::Value>()
            && let Some(date) = self.iso_under_pattern()
        {
            return visitor.visit_string(date);
        }
        if let Some(Value::Text(text)) = self.value {
            return visitor.visit_borrowed_str(text);
        }
        match self.text()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    #[inline]
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.text()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_bytes(text.as_bytes()),
            Cow::Owned(text) => visitor.visit_byte_buf(text.into_bytes()),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_bytes(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            None => visitor.visit_none(),
            Some(_) => visitor.visit_some(self),
        }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(CowStrDeserializer::new(self.variant(variants)?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.visit_several(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.visit_several(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.visit_several(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.visit_several(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.visit_several(visitor)
    }
}
