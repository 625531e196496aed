//! Splits one record into fields.
//!
//! `csv-core` does not serve here: it drops stray quotes without a word, and takes a quote after
//! a space for text.

use std::ops::Range;

use super::dialect::Dialect;
use crate::xml::search::find_any;

/// A field that is not empty, without the quotes around it.
pub(super) struct Field {
    pub(super) column: usize,
    pub(super) bytes: Range<usize>,
    /// Whether each of its quotes is written twice.
    pub(super) escaped: bool,
}

/// Why there is no record. Each holds the offset of the field at fault.
pub(super) enum Stop {
    /// The text ends inside the record, and more may follow.
    Incomplete(usize),
    UnclosedQuote(usize),
    StrayQuote(usize),
    TooManyColumns(usize),
}

#[derive(Default)]
pub(super) struct Record {
    pub(super) fields: Vec<Field>,
    /// The number of fields, empty ones included.
    pub(super) width: usize,
    /// Whether a field holds a line break.
    pub(super) multiline: bool,
    /// The first field that only begins with a quotation, as `"Weird Al" Yankovic` does.
    quotation: Option<usize>,
    /// Whether the file ends where the text does.
    is_whole: bool,
}

impl Record {
    /// Reads the record that the text starts with, and gives its length, line end included.
    #[inline]
    pub(super) fn parse(
        &mut self,
        text: &[u8],
        is_whole: bool,
        dialect: Dialect,
        most_columns: usize,
    ) -> Result<usize, Stop> {
        self.fields.clear();
        (self.width, self.multiline, self.quotation) = (0, false, None);
        self.is_whole = is_whole;
        let separator = dialect.splitter();
        let mut start = 0;
        loop {
            let end = match text.get(start) {
                Some(b'"' | b' ') => self.maybe_quoted(text, start, separator)?,
                _ => self.plain(text, start, separator)?,
            };
            self.width += 1;
            if self.width > most_columns
                && self
                    .fields
                    .last()
                    .is_some_and(|field| field.column >= most_columns)
            {
                return Err(Stop::TooManyColumns(start));
            }
            start = match text[end..] {
                [b'\r', b'\n', ..] => return Ok(end + 2),
                [] | [b'\r'] if !is_whole => return Err(Stop::Incomplete(start)),
                [] => return Ok(end),
                [b'\r' | b'\n', ..] => return Ok(end + 1),
                [_, b' ', ..] if dialect.spaced => end + 2,
                _ => end + 1,
            };
        }
    }

    /// Reads a field in which quotes are text, and gives its end.
    #[inline(always)]
    fn plain(&mut self, text: &[u8], start: usize, separator: u8) -> Result<usize, Stop> {
        let end = find_or_line_end(text, start, separator);
        // In `"a "b", c"` the first quote did open a field, and those inside are not doubled.
        if let Some(quotation) = self.quotation
            && (self.is_whole || end < text.len())
            && text[start..end].trim_ascii_end().ends_with(b"\"")
        {
            return Err(Stop::StrayQuote(quotation));
        }
        self.push(start..end, false);
        Ok(end)
    }

    fn maybe_quoted(&mut self, text: &[u8], start: usize, separator: u8) -> Result<usize, Stop> {
        let open = skip_spaces(text, start, separator);
        if text.get(open) != Some(&b'"') {
            return self.plain(text, start, separator);
        }
        let (mut close, mut escaped) = (open + 1, false);
        loop {
            close = find_or_line_end(text, close, b'"');
            match text[close..] {
                [] if self.is_whole => return Err(Stop::UnclosedQuote(start)),
                [] => return Err(Stop::Incomplete(start)),
                [b'"', b'"', ..] => (close, escaped) = (close + 2, true),
                [b'"', ..] => break,
                _ => (close, self.multiline) = (close + 1, true),
            }
        }
        let end = skip_spaces(text, close + 1, separator);
        match text.get(end) {
            Some(&next) if next != separator && !is_line_end(next) => {
                // The quotes can be kept as text only where that moves no field's border.
                if find_or_line_end(text, open, separator) < close {
                    return Err(Stop::StrayQuote(start));
                }
                self.quotation.get_or_insert(start);
                self.plain(text, start, separator)
            }
            _ => {
                self.push(open + 1..close, escaped);
                Ok(end)
            }
        }
    }

    #[inline]
    fn push(&mut self, bytes: Range<usize>, escaped: bool) {
        if !bytes.is_empty() {
            self.fields.push(Field {
                column: self.width,
                bytes,
                escaped,
            });
        }
    }
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\r', b'\n', text);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

fn skip_spaces(text: &[u8], from: usize, separator: u8) -> usize {
    let is_space = |byte: &&u8| **byte == b' ' && **byte != separator;
    from + text[from..].iter().take_while(is_space).count()
}

/// The offset of the next such byte or line end, or else the text's length.
#[inline(always)]
pub(super) fn find_or_line_end(text: &[u8], from: usize, wanted: u8) -> usize {
    find_any(text, from, [wanted, b'\r', b'\n']).unwrap_or(text.len())
}
