//! Passes over a large element by searching for its end, without scanning what it holds.
//!
//! In well-formed XML a `<` always starts markup, except in a comment, a CDATA section or a
//! processing instruction. So only those and the tags of the same name need a closer look.

use std::mem;

use memchr::memmem::Finder;

use super::input::{checked, cut_short};
use super::reader::{Reader, grown};
use super::scanner::{Scanner, Stop, Token};
use crate::error::Result;

/// Finds the markup that bears on where an element ends.
struct Marks<'a> {
    name: Finder<'a>,
    special: [Finder<'static>; 2],
}

impl Marks<'_> {
    /// The offset of each one's `<`, in order.
    fn find(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let mut tags = (self.name.find_iter(bytes)).filter_map(|name| match bytes[..name] {
            [.., b'<'] => Some(name - 1),
            [.., b'<', b'/'] => Some(name - 2),
            _ => None,
        });
        let mut special = self.special.each_ref().map(|mark| mark.find_iter(bytes));
        let mut ahead = [special[0].next(), special[1].next(), tags.next()];
        std::iter::from_fn(move || {
            let (offset, kind) = (0..3).filter_map(|kind| Some((ahead[kind]?, kind))).min()?;
            ahead[kind] = (special.get_mut(kind)).map_or_else(|| tags.next(), Iterator::next);
            Some(offset)
        })
    }

    /// Where a mark that the end of the bytes cuts off would start.
    fn tail(&self, bytes: &[u8]) -> usize {
        let earliest = (bytes.len()).saturating_sub("</".len() + self.name.needle().len());
        memchr::memrchr(b'<', &bytes[earliest..]).map_or(bytes.len(), |found| earliest + found)
    }
}

impl Reader {
    /// Leaves the innermost element like [`skip`](Self::skip), but does not check its content.
    pub(crate) fn skim(&mut self) -> Result<()> {
        let element = self.open.innermost();
        if element.is_empty {
            return self.skip();
        }
        let name = element.name.to_owned();
        let marks = Marks {
            name: Finder::new(&name),
            special: [Finder::new("<!"), Finder::new("<?")],
        };
        let mut unclosed = 1;
        while !self.skim_buffer(&marks, &name, &mut unclosed)? {
            self.refill_to_mark(&marks)?;
        }
        self.open.pop();
        Ok(())
    }

    /// Moves on through the buffer, and says whether the last open element of the name has closed.
    fn skim_buffer(&mut self, marks: &Marks<'_>, name: &str, unclosed: &mut u64) -> Result<bool> {
        let (text, from) = (self.buffer.as_str(), self.offset);
        for start in marks.find(&text.as_bytes()[from..]) {
            if from + start < self.offset {
                continue;
            }
            self.offset = from + start;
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
        self.offset += marks.tail(&text.as_bytes()[self.offset..]);
        Ok(false)
    }

    /// Takes more input, and drops unchecked whatever holds no mark.
    fn refill_to_mark(&mut self, marks: &Marks<'_>) -> Result<()> {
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
            if let Some(mark) = marks.find(&bytes).next() {
                self.buffer = checked(&bytes[mark..])?.to_owned();
                return Ok(());
            }
            passed = marks.tail(&bytes);
        }
    }
}
