//! A cursor that matches markup, digits and plain text, eight bytes at a time.

use super::spelling::Spelling;
use crate::number::Number;
use crate::xml::search::find_any;

/// The bytes from some point on. After a method has declined, only `eat` has left them as they were.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a, S> {
    pub(super) bytes: &'a [u8],
    pub(super) spelling: S,
}

impl<'a, S: Spelling> Sight<'a, S> {
    #[inline(always)]
    pub(super) fn new(text: &'a str, spelling: S) -> Self {
        Self {
            bytes: text.as_bytes(),
            spelling,
        }
    }

    /// How much of the text that it started at lies behind it.
    #[inline(always)]
    pub(super) fn offset_in(self, text: &str) -> usize {
        text.len() - self.bytes.len()
    }

    #[inline(always)]
    pub(super) fn expect<const N: usize>(&mut self, markup: &[u8; N]) -> Option<()> {
        self.bytes = self.spelling.strip(self.bytes, markup)?;
        Some(())
    }

    #[inline(always)]
    pub(super) fn eat<const N: usize>(&mut self, markup: &[u8; N]) -> bool {
        self.expect(markup).is_some()
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, len: usize) -> Option<()> {
        self.bytes = self.bytes.get(len..)?;
        Some(())
    }

    #[inline(always)]
    pub(super) fn skip_to<const N: usize>(&mut self, needles: [u8; N]) -> Option<()> {
        self.skip(find_any(self.bytes, 0, needles)?)
    }

    #[inline(always)]
    pub(super) fn word(self) -> Option<u64> {
        self.bytes.first_chunk().copied().map(u64::from_le_bytes)
    }

    /// Reads one to eight digits, and returns their value and count.
    #[inline(always)]
    pub(super) fn digits(&mut self) -> Option<(u64, usize)> {
        const ONES: u64 = u64::MAX / 0xFF;
        let values = self.word()? ^ (ONES * u64::from(b'0'));
        // A carry can only spoil the bytes after the first that is no digit.
        let no_digit = (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80);
        let count = no_digit.trailing_zeros() as usize / 8;
        if count == 0 {
            return None;
        }
        self.skip(count)?;
        let aligned = values << (64 - 8 * count);
        let pairs = (aligned.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        Some((quads.wrapping_mul(10_000 << 32 | 1) >> 32, count))
    }

    /// Reads one to three letters as a column.
    #[inline(always)]
    pub(super) fn column(&mut self) -> Option<u32> {
        let upper_case = |byte: u8| if S::IS_LOOSE { byte & !0x20 } else { byte };
        let letter = |byte: u8| {
            Some(u32::from(upper_case(byte).wrapping_sub(b'A'))).filter(|&letter| letter < 26)
        };
        let &[a, b, c] = self.bytes.first_chunk()?;
        let a = letter(a)?;
        let Some(b) = letter(b) else {
            return self.skip(1).map(|()| a);
        };
        let Some(c) = letter(c) else {
            return self.skip(2).map(|()| (a + 1) * 26 + b);
        };
        self.skip(3).map(|()| ((a + 1) * 26 + b + 1) * 26 + c)
    }

    /// Reads the number in a `v` element.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Option<Number> {
        const POWERS_OF_TEN: [u64; 9] = [
            1,
            10,
            100,
            1_000,
            10_000,
            100_000,
            1_000_000,
            10_000_000,
            100_000_000,
        ];
        let start = self.bytes;
        let negative = self.eat(b"-");
        let (whole, whole_digits) = self.digits()?;
        let signed = |digits: u64| {
            if negative {
                -(digits as i64)
            } else {
                digits as i64
            }
        };
        if self.bytes.first() == Some(&b'<') {
            return Some(signed(whole).into());
        }
        if whole_digits < 8 && self.eat(b".") {
            let (fraction, places) = self.digits()?;
            let digits = whole * POWERS_OF_TEN[places] + fraction;
            if self.bytes.first() == Some(&b'<') && digits != 0 {
                // Both numbers are exact below 2^53, so the quotient is correctly rounded.
                return Some(Number::finite(
                    signed(digits) as f64 / POWERS_OF_TEN[places] as i64 as f64,
                ));
            }
            let (value, len) = fast_float2::parse_partial(start).ok()?;
            self.bytes = start.get(len..)?;
            return Number::from_f64(value);
        }
        let (spelled, rest) = start.split_at(find_any(start, 0, [b'<'])?);
        self.bytes = rest;
        Number::parse(str::from_utf8(spelled).ok()?)
    }

    /// Reads text up to the next tag, entity, escape or carriage return.
    /// `all` is the text that the cursor started at.
    #[inline(always)]
    pub(super) fn plain_text(&mut self, all: &'a str) -> Option<&'a str> {
        const SPECIAL: [u8; 4] = [b'<', b'&', b'\r', b'_'];
        let mut end = find_any(self.bytes, 0, SPECIAL)?;
        while self.bytes[end] == b'_' && *self.bytes.get(end + 1)? != b'x' {
            end = find_any(self.bytes, end + 1, SPECIAL)?;
        }
        (self.bytes[end] == b'<').then_some(())?;
        let start = self.offset_in(all);
        self.skip(end)?;
        all.get(start..start + end)
    }
}
