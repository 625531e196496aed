//! Knows the usual spelling of rows, cells and strings by sight, eight bytes at a time.
//!
//! Every function matches exact bytes or declines. What it declines, the scanner reads.

use super::cell::{CellHead, CellType};
use crate::batch::{Batch, Span, Stored};
use crate::number::Number;
use crate::styles::StyleId;
use crate::xml::search::find_any;

/// The bytes from some point on. Reading past them declines.
#[derive(Clone, Copy)]
struct Sight<'a> {
    bytes: &'a [u8],
}

impl Sight<'_> {
    #[inline(always)]
    fn eat<const N: usize>(&mut self, expected: &[u8; N]) -> bool {
        match self.bytes.split_first_chunk::<N>() {
            Some((found, rest)) if found == expected => {
                self.bytes = rest;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn expect<const N: usize>(&mut self, expected: &[u8; N]) -> Option<()> {
        self.eat(expected).then_some(())
    }

    #[inline(always)]
    fn word(self) -> Option<u64> {
        self.bytes.first_chunk().copied().map(u64::from_le_bytes)
    }

    #[inline(always)]
    fn skip(&mut self, len: usize) -> Option<()> {
        self.bytes = self.bytes.get(len..)?;
        Some(())
    }

    /// Reads one to eight digits, and returns their value and count.
    #[inline(always)]
    fn digits(&mut self) -> Option<(u64, usize)> {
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

    #[inline(always)]
    fn column(&mut self) -> Option<u32> {
        let letter =
            |byte: u8| Some(u32::from(byte.wrapping_sub(b'A'))).filter(|&letter| letter < 26);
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
    fn number(&mut self) -> Option<Number> {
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
        let start = *self;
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
                return Number::from_f64(
                    signed(digits) as f64 / POWERS_OF_TEN[places] as i64 as f64,
                );
            }
            let (value, len) = fast_float2::parse_partial(start.bytes).ok()?;
            *self = start;
            self.skip(len)?;
            return Number::from_f64(value);
        }
        *self = start;
        self.long_number()
    }

    #[inline(never)]
    fn long_number(&mut self) -> Option<Number> {
        let (spelled, rest) = self.bytes.split_at(find_any(self.bytes, 0, [b'<'])?);
        self.bytes = rest;
        Number::parse(str::from_utf8(spelled).ok()?)
    }

    /// Reads text without entities, escapes or carriage returns, up to the next tag.
    /// `all` is the text that the bytes are the end of.
    #[inline(always)]
    fn plain_text<'a>(&mut self, all: &'a str) -> Option<&'a str> {
        let mut end = find_any(self.bytes, 0, [b'<', b'&', b'\r', b'_'])?;
        while self.bytes[end] == b'_' && *self.bytes.get(end + 1)? != b'x' {
            end = find_any(self.bytes, end + 1, [b'<', b'&', b'\r', b'_'])?;
        }
        let start = all.len() - self.bytes.len();
        self.skip(end)?;
        all.get(start..start + end)
    }

    /// Reads a `t` element.
    #[inline(always)]
    fn text_element<'a>(&mut self, all: &'a str) -> Option<&'a str> {
        (self.eat(b"<t>") || self.eat(br#"<t xml:space="preserve">"#)).then_some(())?;
        let text = self.plain_text(all)?;
        self.expect(b"</t>").map(|()| text)
    }

    /// Passes an `f` element.
    #[inline(always)]
    fn formula(&mut self) -> Option<()> {
        self.expect(b"<f")?;
        while self.eat(b" ") {
            self.skip(find_any(self.bytes, 0, [b'"', b'\'', b'>', b'<'])?)?;
            self.expect(b"\"")?;
            self.skip(find_any(self.bytes, 0, [b'"'])? + 1)?;
        }
        if !self.eat(b"/>") {
            self.expect(b">")?;
            self.skip(find_any(self.bytes, 0, [b'<'])?)?;
            self.expect(b"</f>")?;
        }
        Some(())
    }
}

/// A row's number with its closing quote, as it ends the address of each of its cells.
#[derive(Clone, Copy)]
pub(super) struct RowMark {
    word: u64,
    mask: u64,
    len: usize,
}

impl RowMark {
    /// `len` is 2 to 8 bytes.
    #[inline(always)]
    fn new(word: u64, len: usize) -> Self {
        let mask = u64::MAX >> (64 - 8 * len);
        Self {
            word: word & mask,
            mask,
            len,
        }
    }

    pub(super) fn of(index: u32) -> Option<Self> {
        let (mut number, mut word, mut len) = (u64::from(index) + 1, u64::from(b'"'), 1);
        while number > 0 {
            (word, number, len) = (
                word << 8 | (u64::from(b'0') + number % 10),
                number / 10,
                len + 1,
            );
        }
        (len <= 8).then(|| Self::new(word, len))
    }
}

/// Matches `<row r="12"`, and returns the row's index, its mark and the bytes matched.
#[inline(always)]
pub(super) fn row_number(text: &str) -> Option<(u32, RowMark, usize)> {
    let mut sight = Sight {
        bytes: text.as_bytes(),
    };
    sight.expect(br#"<row r=""#)?;
    let word = sight.word()?;
    let (number, digits) = sight.digits().filter(|&(_, digits)| digits < 8)?;
    sight.expect(b"\"")?;
    Some((
        (number as u32).checked_sub(1)?,
        RowMark::new(word, digits + 1),
        text.len() - sight.bytes.len(),
    ))
}

/// Matches `<si><t>plain</t></si>`, and returns the text and the bytes matched.
#[inline(always)]
pub(super) fn shared_string(all: &str) -> Option<(&str, usize)> {
    let mut sight = Sight {
        bytes: all.as_bytes(),
    };
    sight.expect(b"<si>")?;
    let text = sight.text_element(all)?;
    sight.expect(b"</si>")?;
    Some((text, all.len() - sight.bytes.len()))
}

/// What a run of cells may hold.
#[derive(Clone, Copy)]
pub(super) struct RunRules {
    /// `None` while the row's number is not known.
    pub(super) mark: Option<RowMark>,
    pub(super) longest_text: usize,
    /// Whether formulas are to be kept, which is the scanner's work.
    pub(super) formulas: bool,
}

pub(super) struct Run {
    /// The bytes matched.
    pub(super) len: usize,
    /// They end with the start tag of this cell, whose content is unusual.
    pub(super) open_cell: Option<CellHead>,
}

/// Adds the cells with which the text starts, for as long as they go from left to right.
#[inline(always)]
pub(super) fn cells(all: &str, rules: RunRules, next_column: &mut u32, batch: &mut Batch) -> Run {
    let mut matched = Sight {
        bytes: all.as_bytes(),
    };
    let mut column = *next_column;
    let open_cell = loop {
        let mut sight = matched;
        let Some(head) = cell_head(&mut sight, rules.mark, column) else {
            break None;
        };
        let has_content = sight.eat(b">");
        if !has_content && !sight.eat(b"/>") {
            break None;
        }
        (matched, column) = (sight, head.column + 1);
        if has_content {
            let Some(value) = cell_content(&mut sight, all, head.kind, rules, &mut batch.text)
            else {
                break Some(head);
            };
            batch.push(head.column, head.style, value);
            matched = sight;
        }
    };
    *next_column = column;
    Run {
        len: all.len() - matched.bytes.len(),
        open_cell,
    }
}

/// Matches `<c r="B12" s="3" t="s"`, where each attribute may be absent.
#[inline(always)]
fn cell_head(sight: &mut Sight<'_>, mark: Option<RowMark>, next_column: u32) -> Option<CellHead> {
    const LAST_COLUMN: u32 = 18_277;
    let column = if sight.eat(br#"<c r=""#) {
        let (column, mark) = (sight.column()?, mark?);
        (sight.word()? & mark.mask == mark.word && column >= next_column).then_some(())?;
        sight.skip(mark.len).map(|()| column)?
    } else {
        (sight.eat(b"<c") && next_column <= LAST_COLUMN).then_some(next_column)?
    };
    let mut style = style(sight)?;
    let kind = cell_type(sight)?;
    if style.is_none() && kind != CellType::Number {
        style = self::style(sight)?;
    }
    Some(CellHead {
        column,
        style: style.unwrap_or_default(),
        kind,
    })
}

#[inline(always)]
fn style(sight: &mut Sight<'_>) -> Option<Option<StyleId>> {
    if !sight.eat(br#" s=""#) {
        return Some(None);
    }
    // A branch that is well predicted is quicker than arithmetic that the next step waits for.
    if let &[digit @ b'0'..=b'9', b'"', ..] = sight.bytes {
        return sight
            .skip(2)
            .map(|()| Some(StyleId(u32::from(digit - b'0'))));
    }
    let (style, _) = sight.digits()?;
    sight.expect(b"\"").map(|()| Some(StyleId(style as u32)))
}

#[inline(always)]
fn cell_type(sight: &mut Sight<'_>) -> Option<CellType> {
    if !sight.eat(br#" t=""#) {
        Some(CellType::Number)
    } else if sight.eat(b"s\"") {
        Some(CellType::Shared)
    } else if sight.eat(b"inlineStr\"") {
        Some(CellType::Inline)
    } else if sight.eat(b"str\"") {
        Some(CellType::Text)
    } else {
        let &[letter, b'"', ..] = sight.bytes else {
            return None;
        };
        sight.skip(2).and(CellType::from_name(&[letter]))
    }
}

/// Matches the content and end tag of a cell.
#[inline(always)]
fn cell_content(
    sight: &mut Sight<'_>,
    all: &str,
    kind: CellType,
    rules: RunRules,
    out: &mut String,
) -> Option<Stored> {
    let mut keep = |text: &str| {
        (text.len() <= rules.longest_text).then(|| Stored::Text(Span::push(out, text)))
    };
    if kind == CellType::Inline {
        sight.expect(b"<is>")?;
        let text = sight.text_element(all)?;
        return sight.expect(b"</is></c>").and_then(|()| keep(text));
    }
    if !sight.eat(b"<v>") {
        (!rules.formulas).then_some(())?;
        sight.formula()?;
        sight.expect(b"<v>")?;
    }
    let value = match kind {
        CellType::Shared => Stored::Shared(sight.digits()?.0 as u32),
        CellType::Number => Stored::Number(sight.number()?),
        CellType::Bool => match sight.digits()? {
            (digit @ 0..=1, 1) => Stored::Bool(digit == 1),
            _ => return None,
        },
        CellType::Text => {
            let text = sight.plain_text(all)?;
            return sight.expect(b"</v></c>").and_then(|()| keep(text));
        }
        CellType::Inline | CellType::Error | CellType::Date => return None,
    };
    sight.expect(b"</v></c>").map(|()| value)
}
