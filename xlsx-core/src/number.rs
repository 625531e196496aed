//! A cell's number: a float, or a whole number that the file writes out in digits.

use std::fmt;

use crate::decimal::{Decimal, write_whole};

/// A number as the file stores it.
///
/// It prints in plain digits, at Excel's 15 significant digits unless it is whole.
#[derive(Clone, Copy)]
pub struct Number {
    // Unlike an enum of a float and an integer, this pair stays in registers.
    pub(crate) kind: Kind,
    pub(crate) bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Always finite.
    Float,
    Signed,
    /// Only above `i64::MAX`.
    Unsigned,
}

impl Number {
    /// The number, unless it is NaN or infinite, which no cell can hold.
    #[inline]
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self::finite(value))
    }

    /// A float that the caller knows to be finite.
    #[inline]
    pub(crate) fn finite(value: f64) -> Self {
        Self {
            kind: Kind::Float,
            bits: value.to_bits(),
        }
    }

    /// Reads a number as XML spells it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Ok(whole) = text.parse::<i64>() {
            return Some(whole.into());
        }
        if let Ok(whole) = text.parse::<u64>() {
            return Some(whole.into());
        }
        Self::from_f64(fast_float2::parse(text).ok()?)
    }

    /// The stored float, or the float nearest to the stored digits.
    #[inline]
    pub fn as_f64(self) -> f64 {
        match self.kind {
            Kind::Float => f64::from_bits(self.bits),
            Kind::Signed => self.bits as i64 as f64,
            Kind::Unsigned => self.bits as f64,
        }
    }

    /// The exact value, where the file writes a whole number out in digits.
    ///
    /// A float gives `None` even if it is whole, since past 2^53 its digits cannot be trusted.
    #[inline]
    pub fn written_out(self) -> Option<i128> {
        match self.kind {
            Kind::Float => None,
            Kind::Signed => Some((self.bits as i64).into()),
            Kind::Unsigned => Some(self.bits.into()),
        }
    }

    /// The value at the 15 significant digits that Excel keeps: 434.99999999999994 is 435.
    /// Whole numbers are unchanged.
    #[inline]
    pub fn rounded(self) -> f64 {
        let value = self.as_f64();
        if is_whole(value) {
            value
        } else {
            Decimal::new(value).to_f64().copysign(value)
        }
    }

    #[inline]
    pub(crate) fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        let value = self.as_f64();
        if value < 0.0 {
            out.write_char('-')?;
        }
        match self.kind {
            Kind::Signed => write_whole(out, (self.bits as i64).unsigned_abs(), false),
            Kind::Unsigned => write_whole(out, self.bits, false),
            Kind::Float if value.abs() >= 1e15 && is_whole(value) => {
                write!(out, "{}", value.abs())
            }
            Kind::Float => Decimal::new(value).write(out),
        }
    }
}

#[inline]
fn is_whole(value: f64) -> bool {
    // `f64::fract` is a library call on the default x86-64 target.
    value == value as i64 as f64 || value.abs() > 1e18
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Self {
        Self {
            kind: Kind::Signed,
            bits: value as u64,
        }
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(value: u64) -> Self {
        let kind = if i64::try_from(value).is_ok() {
            Kind::Signed
        } else {
            Kind::Unsigned
        };
        Self { kind, bits: value }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        let whole = |number: &Self| number.written_out().unwrap_or(number.as_f64() as i128);
        self.as_f64() == other.as_f64() && whole(self) == whole(other)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (f.width().or(f.precision()), self.written_out()) {
            (None, _) => self.write(f),
            (Some(_), Some(whole)) => whole.fmt(f),
            // Adding zero turns -0 into 0.
            (Some(_), None) => (self.rounded() + 0.0).fmt(f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.written_out() {
            Some(whole) => write!(f, "{whole}"),
            None => write!(f, "{:?}", self.as_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_in_plain_digits_without_float_noise() {
        for (stored, shown) in [
            ("434.99999999999994", "435"),
            ("3.3000000000000003", "3.3"),
            ("29.02", "29.02"),
            ("1.5E-7", "0.00000015"),
            ("1.38E10", "13800000000"),
            ("-0.0", "0"),
            ("18446744073709551615", "18446744073709551615"),
            ("-9223372036854775807", "-9223372036854775807"),
        ] {
            assert_eq!(Number::parse(stored).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn numbers_are_equal_by_value() {
        assert_eq!(Number::parse("2"), Number::parse("2.0"));
        assert_ne!(
            Number::parse("9007199254740993"),
            Number::parse("9007199254740992.0")
        );
    }

    #[test]
    fn only_finite_numbers_parse() {
        for text in ["", "NaN", "inf", "1e999", "1,5"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }
}
