//! A cell as an integer, a float or decimal digits.

use std::borrow::Cow;

use xlsx_core::{Number, Reason, Value};

use super::numeral::{self, Mark};
use super::{Found, plain, trim};
use crate::fault::Fault;

/// The least number with more digits than Excel keeps.
const SIXTEEN_DIGITS: i64 = 1_000_000_000_000_000;

/// Whether a number of 16 to 20 digits shows the marks of having been cut to 15.
pub(super) fn has_lost_digits(number: Number) -> bool {
    match number.written_out().map(i128::unsigned_abs) {
        Some(whole) => {
            whole >= SIXTEEN_DIGITS as u128 && whole % 10u128.pow(whole.ilog10() - 14) == 0
        }
        None => (1e15..1e20).contains(&number.as_f64().abs()),
    }
}

impl<'a> Found<'a> {
    /// The cell as an integer type whose bounds are `min` and `max`.
    #[inline]
    pub(crate) fn integer<T>(&self, min: i128, max: u128) -> Result<T, Fault>
    where
        T: TryFrom<i64> + TryFrom<i128> + TryFrom<u128>,
    {
        if let Some(whole) = self
            .short_integer()
            .and_then(|whole| T::try_from(whole).ok())
        {
            return Ok(whole);
        }
        let fitted = match self.long_integer()? {
            Some((false, size)) => T::try_from(size).ok(),
            Some((true, size)) => 0i128
                .checked_sub_unsigned(size)
                .and_then(|whole| T::try_from(whole).ok()),
            None => None,
        };
        fitted.ok_or_else(|| Reason::OutOfRange { min, max }.into())
    }

    /// The usual case, which needs none of the checks.
    #[inline(always)]
    fn short_integer(&self) -> Option<i64> {
        match self.value? {
            Value::Number(number) => {
                let value = number.as_f64();
                let whole = value as i64;
                (whole as f64 == value && whole.unsigned_abs() < SIXTEEN_DIGITS as u64)
                    .then_some(whole)
            }
            Value::Text(text) if self.rules.number_pattern.is_none() => text.parse().ok(),
            _ => None,
        }
    }

    /// Whether it is negative, and its size; `None` if no integer type holds it.
    fn long_integer(&self) -> Result<Option<(bool, u128)>, Fault> {
        let Some(Value::Number(number)) = self.value else {
            // No whole number has three decimals, so 1.000 is more likely a thousand.
            let mark = match self.rules.mark {
                Mark::Assumed => Mark::Unknown,
                mark => mark,
            };
            return Ok(numeral::whole(&self.numeral(mark)?, self.rules.verbatim)?);
        };
        let value = number.rounded();
        if !self.rules.verbatim && has_lost_digits(number) {
            return Err(Reason::LostDigits.into());
        }
        match number.written_out() {
            Some(whole) => Ok(Some((whole < 0, whole.unsigned_abs()))),
            None if value.fract() != 0.0 => Err(Reason::NotWhole.into()),
            // The shortest digits that give the float are the ones that were typed.
            None => Ok(numeral::whole(&value.to_string(), true)?),
        }
    }

    #[inline]
    pub(crate) fn float(&self) -> Result<f64, Fault> {
        match self.value {
            Some(Value::Number(number)) => Ok(number.as_f64()),
            _ => self.float_from_text(),
        }
    }

    fn float_from_text(&self) -> Result<f64, Fault> {
        let parse = |text: &str| {
            fast_float2::parse(text)
                .ok()
                .filter(|value: &f64| value.is_finite())
        };
        // With a digit at its end and no doubt about the point, text needs no second look.
        if let Some(Value::Text(text)) = self.value
            && text.as_bytes().last().is_some_and(u8::is_ascii_digit)
            && matches!(self.rules.mark, Mark::Assumed | Mark::Point)
            && self.rules.number_pattern.is_none()
            && let Some(value) = parse(text)
        {
            return Ok(value);
        }
        parse(&self.numeral(self.rules.mark)?).ok_or_else(|| Reason::Overflow.into())
    }

    /// The digits for a decimal type: 15 of a number, and all of a text.
    pub(crate) fn decimal_digits(&self) -> Result<Cow<'a, str>, Fault> {
        match self.value {
            Some(number @ Value::Number(_)) => Ok(plain(number).into()),
            _ => self.numeral(self.rules.mark),
        }
    }

    /// Numeric text, spelled as Rust spells it.
    fn numeral(&self, mark: Mark) -> Result<Cow<'a, str>, Fault> {
        match (self.value, &self.rules.number_pattern) {
            (Some(Value::Text(text)), None) => Ok(numeral::read(trim(text), mark)?),
            (Some(Value::Text(text)), Some(pattern)) => {
                Ok(pattern.read(trim(text), self.rules.mark)?.into())
            }
            (Some(Value::DateTime(_) | Value::Time(_) | Value::Duration(_)), _) => {
                Err(Reason::DateAsNumber.into())
            }
            _ => Err(self.refuse(Reason::NotANumber)),
        }
    }
}
