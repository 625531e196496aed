//! A made-up value of any type, to get past a field on the way to the next.

use std::sync::LazyLock;

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use xlsx_core::{Number, Value};

use crate::convert::Found;
use crate::de::{Target, visit_temporal};
use crate::fault::{Cause, Fault};
use crate::rules::Rules;

/// Texts to try in turn, for types that check theirs.
const TEXTS: [&str; 5] = [
    "1",
    "00000000-0000-4000-8000-000000000001",
    "2001-01-01",
    "a@example.com",
    "https://example.com/",
];

#[derive(Clone, Copy)]
pub(crate) struct StandIn {
    attempt: u8,
    /// Ends the descent into a type that contains itself.
    depth: u8,
}

impl StandIn {
    pub(crate) const FIRST: Self = Self {
        attempt: 0,
        depth: 0,
    };

    /// Another one, for a type that has refused this.
    pub(super) fn next(self) -> Option<Self> {
        let attempt = self.attempt + 1;
        (usize::from(attempt) < TEXTS.len()).then_some(Self { attempt, ..self })
    }

    fn visit_known<'de, V: Visitor<'de>>(target: Target, visitor: V) -> Result<V::Value, Fault> {
        static SERIALS: LazyLock<Rules> = LazyLock::new(|| Rules {
            serial: true,
            ..Rules::default()
        });
        let Target::Temporal(kind, library) = target else {
            return visitor.visit_str("1");
        };
        let serial = if kind == crate::de::Temporal::Time {
            0u64
        } else {
            36_892
        };
        let value = Some(Value::Number(Number::from(serial)));
        visit_temporal(
            &Found {
                value,
                cell: None,
                rules: &SERIALS,
            },
            kind,
            library,
            visitor,
        )
    }

    fn inner(self) -> Result<Self, Fault> {
        const DEEPEST: u8 = 8;
        let depth = self.depth + 1;
        if depth > DEEPEST {
            Err(Cause::Probed.into())
        } else {
            Ok(Self { depth, ..self })
        }
    }
}

macro_rules! stand_ins {
    ($($($method:ident($($ignored:ty),*))* => |$this:pat_param, $visitor:ident| $visit:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* $visitor: V) -> Result<V::Value, Fault> {
            let $this = self;
            match Target::of::<V>() {
                Some(target) => Self::visit_known(target, $visitor),
                None => $visit,
            }
        }
    )*)*};
}

impl<'de> Deserializer<'de> for StandIn {
    type Error = Fault;

    stand_ins! {
        deserialize_any() => |this, visitor| match this.attempt {
            0 => visitor.visit_u64(1),
            attempt => visitor.visit_borrowed_str(TEXTS[usize::from(attempt)]),
        };
        deserialize_str() deserialize_string() deserialize_char() deserialize_bytes() deserialize_byte_buf()
            => |this, visitor| visitor.visit_borrowed_str(TEXTS[usize::from(this.attempt)]);
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128() deserialize_u8()
            deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128() => |_, visitor| visitor.visit_u64(1);
        deserialize_f32() deserialize_f64() => |_, visitor| visitor.visit_f64(1.0);
        deserialize_bool() => |_, visitor| visitor.visit_bool(true);
        deserialize_option() => |_, visitor| visitor.visit_none();
        deserialize_unit() deserialize_unit_struct(&str) deserialize_ignored_any() => |_, visitor| visitor.visit_unit();
        deserialize_newtype_struct(&str) => |this, visitor| visitor.visit_newtype_struct(this.inner()?);
        deserialize_seq() => |_, visitor| visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<()>()));
        deserialize_map() => |_, visitor| visitor.visit_map(MapDeserializer::new(std::iter::empty::<((), ())>()));
        deserialize_tuple(usize) deserialize_tuple_struct(&str, usize) deserialize_struct(&str, &[&str])
            => |this, visitor| visitor.visit_seq(SeqDeserializer::new(std::iter::repeat_n(this.inner()?, 1024)));
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let variant = variants
            .get(usize::from(self.attempt))
            .ok_or(Cause::Probed)?;
        visitor.visit_enum(BorrowedStrDeserializer::new(variant))
    }

    serde::forward_to_deserialize_any! { identifier }
}

impl IntoDeserializer<'_, Fault> for StandIn {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
