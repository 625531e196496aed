//! Numbers in decimal, as Excel rounds them, and their digits as text.

use std::fmt;

/// How many significant digits Excel keeps.
const PRECISION: i32 = 15;

/// The powers of ten that a float holds exactly.
const POWERS: [u128; 23] = {
    let mut powers = [1; 23];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// `000`, `001` and so on to `999`.
const TRIPLES: &str = {
    const BYTES: [u8; 3000] = {
        let (mut bytes, mut index) = ([0; 3000], 0);
        while index < bytes.len() {
            bytes[index] = b'0' + (index / 3 / POWERS[2 - index % 3] as usize % 10) as u8;
            index += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};

/// `digits` × 10^`exponent`, without a sign. `digits` ends in no zero; for zero both are 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decimal {
    digits: u64,
    exponent: i32,
}

impl Decimal {
    /// The magnitude of a finite float, at 15 significant digits.
    #[inline]
    pub(crate) fn new(value: f64) -> Self {
        let value = value.abs();
        if value < 1e15 && value == value as i64 as f64 {
            Self::whole(value as u64)
        } else if (1e-7..1e15).contains(&value) {
            Self::from_usual(value)
        } else {
            Self::from_extreme(value)
        }
    }

    #[inline]
    pub(crate) fn whole(value: u64) -> Self {
        Self::trimmed(value, 0)
    }

    /// Exact: 53 bits times 10^22 fit in 128.
    #[inline]
    fn from_usual(value: f64) -> Self {
        let mantissa = u128::from(value.to_bits() & ((1 << 52) - 1) | 1 << 52);
        let binary_exponent = (value.to_bits() >> 52) as i32 - 1023;
        let scaled = |decimals: i32| {
            let halves = (mantissa * POWERS[decimals as usize]) >> (51 - binary_exponent);
            (halves as u64).div_ceil(2)
        };
        // 1233/4096 is log10(2), so this is right or one too many.
        let decimals = PRECISION - 1 - ((binary_exponent * 1233) >> 12);
        match scaled(decimals) {
            digits if digits <= POWERS[PRECISION as usize] as u64 => {
                Self::trimmed(digits, -decimals)
            }
            _ => Self::trimmed(scaled(decimals - 1), 1 - decimals),
        }
    }

    #[cold]
    fn from_extreme(value: f64) -> Self {
        let text = format!("{value:.14e}").replace('.', "");
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let exponent: i32 = exponent.parse().unwrap_or_default();
        Self::trimmed(digits.parse().unwrap_or_default(), exponent + 1 - PRECISION)
    }

    #[inline]
    fn trimmed(mut digits: u64, mut exponent: i32) -> Self {
        if digits == 0 {
            exponent = 0;
        } else if digits.is_multiple_of(10) {
            for zeros in [8, 4, 4, 2, 1] {
                let power = POWERS[zeros] as u64;
                if digits.is_multiple_of(power) {
                    digits /= power;
                    exponent += zeros as i32;
                }
            }
        }
        Self { digits, exponent }
    }

    /// The nearest float.
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        match usize::try_from(-self.exponent) {
            // Dividing one exact float by another rounds once.
            Ok(decimals @ ..=18) => self.digits as i64 as f64 / POWERS[decimals] as i64 as f64,
            _ => {
                fast_float2::parse(format!("{}e{}", self.digits, self.exponent)).unwrap_or(f64::MAX)
            }
        }
    }

    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        self.digits == 0
    }

    /// The power of ten of the first digit; 0 for zero.
    #[inline]
    pub(crate) fn magnitude(self) -> i32 {
        self.digits.checked_ilog10().unwrap_or(0) as i32 + self.exponent
    }

    /// How many digits follow the point.
    #[inline]
    pub(crate) fn decimals(self) -> i32 {
        (-self.exponent).max(0)
    }

    /// This times a power of ten.
    #[inline]
    pub(crate) fn shifted(self, power: i32) -> Self {
        let exponent = if self.is_zero() {
            0
        } else {
            self.exponent + power
        };
        Self { exponent, ..self }
    }

    /// This with no more than so many decimals. Halves go up.
    #[inline]
    pub(crate) fn rounded(self, decimals: i32) -> Self {
        match -self.exponent - decimals {
            ..=0 => self,
            dropped @ 1..=PRECISION => {
                let power = POWERS[dropped as usize] as u64;
                Self::trimmed((self.digits + power / 2) / power, -decimals)
            }
            _ => Self::whole(0),
        }
    }

    /// The digit that counts a power of ten.
    pub(crate) fn digit(self, power: i32) -> char {
        let divisor = POWERS.get((power - self.exponent) as usize);
        let divisor = divisor.and_then(|&divisor| u64::try_from(divisor).ok());
        let value = divisor.map_or(0, |divisor| self.digits / divisor % 10);
        char::from(b'0' + value as u8)
    }

    /// How many digits stand before the point: none below 1.
    #[inline]
    pub(crate) fn whole_count(self) -> i32 {
        if self.is_zero() {
            0
        } else {
            (self.magnitude() + 1).max(0)
        }
    }

    /// The digits before and after the point, each as a number. `None` if they do not fit.
    #[inline]
    pub(crate) fn split(self) -> Option<(u64, u64)> {
        let power = || POWERS[self.exponent.unsigned_abs() as usize] as u64;
        match self.exponent {
            ..-18 => Some((0, self.digits)),
            -18..0 => Some((self.digits / power(), self.digits % power())),
            0..=18 => Some((self.digits.checked_mul(power())?, 0)),
            _ => None,
        }
    }

    /// Writes plain digits, with a point only if decimals follow.
    #[inline]
    pub(crate) fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        let Some((whole, decimals)) = self.split() else {
            return (0..self.whole_count())
                .rev()
                .try_for_each(|power| out.write_char(self.digit(power)));
        };
        write_whole(out, whole, false)?;
        if decimals == 0 {
            return Ok(());
        }
        out.write_char('.')?;
        write_padded(out, decimals, self.decimals() as usize)
    }
}

/// The last digits of a number below 1000.
#[inline(always)]
fn last_digits<const COUNT: usize>(number: u64) -> &'static str {
    let start = number as usize * 3 + 3 - COUNT;
    &TRIPLES[start..start + COUNT]
}

/// Writes a whole number, with commas between its thousands if it is `grouped`.
pub(crate) fn write_whole(out: &mut impl fmt::Write, number: u64, grouped: bool) -> fmt::Result {
    match number {
        ..10 => out.write_str(last_digits::<1>(number)),
        10..100 => out.write_str(last_digits::<2>(number)),
        100..1000 => out.write_str(last_digits::<3>(number)),
        _ => {
            write_whole(out, number / 1000, grouped)?;
            if grouped {
                out.write_char(',')?;
            }
            out.write_str(last_digits::<3>(number % 1000))
        }
    }
}

/// Writes a whole number, with zeros in front up to a width.
#[inline]
pub(crate) fn write_padded(out: &mut impl fmt::Write, number: u64, width: usize) -> fmt::Result {
    if width == 2 && number < 100 {
        return out.write_str(last_digits::<2>(number));
    }
    if width > 1 {
        let count = number.checked_ilog10().unwrap_or(0) as usize + 1;
        (count..width).try_for_each(|_| out.write_char('0'))?;
    }
    write_whole(out, number, false)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn neighbours_of_powers_of_ten_and_two_round_as_the_standard_library_does() {
        let tens = (-8..15).map(|power| 10f64.powi(power));
        for round in tens.chain((-25..46).map(|power| 2f64.powi(power) * 1.000_000_1)) {
            for step in -40..40 {
                let value = f64::from_bits(round.to_bits().wrapping_add_signed(step));
                assert_agrees(value);
            }
        }
    }

    /// The standard library rounds an exact half to even, and Excel up.
    fn assert_agrees(value: f64) {
        let is_half = format!("{value:.70e}")[16..72].trim_end_matches('0') == "5";
        let reference = Decimal::from_extreme(if is_half { value.next_up() } else { value });
        assert_eq!(Decimal::new(value), reference, "{value:e}");
        let mut text = String::new();
        reference.write(&mut text).unwrap();
        assert_eq!(text, reference.to_f64().to_string());
    }

    proptest! {
        #[test]
        fn fifteen_digits_agree_with_the_standard_library(mantissa in 1.0..10.0, power in -9..14) {
            assert_agrees(mantissa * 10f64.powi(power));
        }
    }
}
