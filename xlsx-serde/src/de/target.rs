//! Recognises the types that do not tell serde what they are: dates, durations and decimals.
//!
//! Every test here compares constants, so an optimised build keeps only the answer.

use std::any::{TypeId, type_name};
use std::fmt;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use serde::de::{self, Deserialize, Deserializer, Visitor};

/// A type that needs its value in a form of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Decimal,
    Temporal(Temporal, Library),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Temporal {
    Date,
    DateTime,
    /// A moment that keeps its offset.
    Offset,
    /// A moment in UTC.
    #[cfg(any(feature = "jiff", feature = "time"))]
    Utc,
    Time,
    Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Library {
    Chrono,
    Std,
    #[cfg(feature = "jiff")]
    Jiff,
    #[cfg(feature = "time")]
    Time,
}

impl Target {
    /// The type that a visitor builds, if the visitor is that type's own and not a user's.
    #[inline(always)]
    pub(crate) fn of<'de, V: Visitor<'de>>() -> Option<Self> {
        macro_rules! recognise {
            ($library:ident: $($type:ty => $kind:ident),*) => {$(
                if is_visitor_of::<$type, V>() {
                    return Some(Self::Temporal(Temporal::$kind, Library::$library));
                }
            )*};
        }
        recognise!(Chrono: NaiveDate => Date, NaiveDateTime => DateTime, DateTime<FixedOffset> => Offset, NaiveTime => Time);
        recognise!(Std: std::time::Duration => Duration);
        #[cfg(feature = "jiff")]
        recognise!(Jiff: jiff::civil::Date => Date, jiff::civil::DateTime => DateTime, jiff::civil::Time => Time,
            jiff::ZonedDateTime => Offset, jiff::Timestamp => Utc, jiff::SignedDuration => Duration, jiff::Span => Duration);
        #[cfg(feature = "time")]
        recognise!(Time: time::Date => Date, time::PrimitiveDateTime => DateTime, time::Time => Time,
            time::OffsetDateTime => Offset, time::UtcDateTime => Utc, time::Duration => Duration);
        // `TimeDelta` has no visitor of its own: it reads a pair.
        if typeid::of::<V::Value>() == typeid::of::<(i64, i32)>()
            && visitor_id::<TimeDelta>() == Some(typeid::of::<V>())
        {
            return Some(Self::Temporal(Temporal::Duration, Library::Chrono));
        }
        is_decimal_visitor::<V>().then_some(Self::Decimal)
    }
}

/// Known by crate name, so that money is safe without a feature that a user could forget.
#[inline(always)]
fn is_decimal_visitor<'de, V: Visitor<'de>>() -> bool {
    let visitor = type_name::<V>();
    (visitor.starts_with("rust_decimal::") || visitor.starts_with("bigdecimal::"))
        && type_name::<V::Value>().ends_with("Decimal")
}

#[inline(always)]
fn is_visitor_of<'de, T: Deserialize<'static>, V: Visitor<'de>>() -> bool {
    typeid::of::<V::Value>() == typeid::of::<T>() && visitor_id::<T>() == Some(typeid::of::<V>())
}

#[inline(always)]
fn visitor_id<T: Deserialize<'static>>() -> Option<TypeId> {
    T::deserialize(Spy).err()?.0
}

/// Fails at once, with the type of the visitor that it was given.
struct Spy;

#[derive(Debug)]
struct Spied(Option<TypeId>);

impl<'de> Deserializer<'de> for Spy {
    type Error = Spied;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Spied> {
        Err(Spied(Some(typeid::of::<V>())))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl fmt::Display for Spied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Spied {}

impl de::Error for Spied {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(None)
    }
}
