//! Passes over a large element by searching for its end, without scanning what it holds.
//!
//! In well-formed XML a `<` always starts markup, except in a comment, a CDATA section or a
//! processing instruction. So only those and the tags of the same name need a closer look.

use std::mem;

use wide::u8x16;

use super::input::{checked, cut_short};
use super::reader::{Reader, grown};
use super::scanner::{Scanner, Stop, Token};
use crate::error::Result;

/// The offset of the next `<` that may bear on where an element of this name ends.
///
/// Many tags may start with the name, as `table:table-cell` does with `table:table`. So this goes
/// by where the name would end, sixteen places at a time.
fn next_mark(bytes: &[u8], mut from: usize, name: &[u8]) -> Option<usize> {
    let (len, last) = (name.len(), *name.last()?);
    while let Some(window) = bytes[from..].get(..len + 18) {
        let is = |offset: usize, byte: u8| {
            let block = window[offset..].first_chunk().copied().unwrap_or_default();
            u8x16::from(block).simd_eq(u8x16::splat(byte))
        };
        let name_ends = |offset| is(offset, last) & !is(offset + 1, b'-');
        let matters = is(1, b'!') | is(1, b'?') | name_ends(len) | is(1, b'/') & name_ends(len + 1);
        match (is(0, b'<') & matters).to_bitmask() {
            0 => from += 16,
            mask => return Some(from + mask.trailing_zeros() as usize),
        }
    }
    memchr::memchr(b'<', &bytes[from..]).map(|found| from + found)
}

impl Reader {
    /// Leaves the innermost element like [`skip`](Self::skip), but does not check its content.
    pub(crate) fn skim(&mut self) -> Result<()> {
        let element = self.open.innermost();
        if element.is_empty {
            return self.skip();
        }
        let name = element.name.to_owned();
        let mut unclosed = 1;
        while !self.skim_buffer(&name, &mut unclosed)? {
            self.refill_to_mark(&name)?;
        }
        self.open.pop();
        Ok(())
    }

    /// Moves on through the buffer, and says whether the last open element of the name has closed.
    fn skim_buffer(&mut self, name: &str, unclosed: &mut u64) -> Result<bool> {
        let text = self.buffer.as_str();
        while let Some(mark) = next_mark(text.as_bytes(), self.offset, name.as_bytes()) {
            self.offset = mark;
            let mut scanner = Scanner::new(text, self.offset, &self.limits);
            match scanner.token() {
                Ok(Token::Start(tag)) => {
                    let tag = tag.of(text);
                    *unclosed += u64::from(tag.name == name && !tag.is_empty);
                }
                Ok(Token::End {
                    name_start,
                    name_end,
                }) => *unclosed -= u64::from(text[name_start..name_end] == *name),
                Ok(Token::Text { .. } | Token::Remark) => {}
                Err(Stop::CutOff) => return Ok(false),
                Err(Stop::Failed(error)) => return Err(error),
            }
            self.offset = scanner.offset();
            if *unclosed == 0 {
                return Ok(true);
            }
        }
        self.offset = text.len();
        Ok(false)
    }

    /// Takes more input, and drops unchecked whatever holds no mark.
    fn refill_to_mark(&mut self, name: &str) -> Result<()> {
        let mut bytes = mem::take(&mut self.buffer).into_bytes();
        let mut passed = mem::take(&mut self.offset);
        loop {
            if !self.has_more_input {
                return Err(cut_short());
            }
            bytes.drain(..passed);
            let wanted = grown(bytes.len());
            while self.has_more_input && bytes.len() < wanted {
                self.has_more_input = self.input.append_to(&mut bytes)?;
            }
            if let Some(mark) = next_mark(&bytes, 0, name.as_bytes()) {
                self.buffer = checked(&bytes[mark..])?.to_owned();
                return Ok(());
            }
            passed = bytes.len();
        }
    }
}
