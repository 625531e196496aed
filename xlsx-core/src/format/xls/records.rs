//! Reads the records of one substream, decrypted, and the fields inside them.

use std::ops::Range;

use super::RecordCipher;
use super::kind::{self, Kind};
use crate::container::fields::{Fields, too_short};
use crate::error::{Error, Result};
use crate::source::Source;

/// A record starts with its kind and the length of its body.
pub(super) const HEADER: usize = 4;
/// Reads grow from the first size to the second, so that a glance at a sheet stays cheap.
const FIRST_READ: usize = 2 << 10;
const LARGEST_READ: usize = 128 << 10;

/// As [`Fields`], it reads the current record and runs on into its Continue records.
pub(super) struct Records {
    source: Source,
    /// The bytes of the source that may be read.
    extent: Range<u64>,
    cipher: Option<RecordCipher>,
    buffer: Vec<u8>,
    /// Where the buffer starts in the source.
    buffer_offset: u64,
    /// The unread part of the current record, in the buffer.
    body: Range<usize>,
}

impl Records {
    pub(super) fn new(source: Source, extent: Range<u64>, cipher: Option<RecordCipher>) -> Self {
        Self {
            source,
            buffer_offset: extent.start,
            extent,
            cipher,
            buffer: Vec::new(),
            body: 0..0,
        }
    }

    /// Moves to the substream's next record, past any embedded chart. `None` is its EOF record.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Kind>> {
        loop {
            match self.advance()? {
                kind::EOF => return Ok(None),
                kind::BOF => self.skip_substream()?,
                kind => return Ok(Some(kind)),
            }
        }
    }

    /// Moves to the next record if it is of a wanted kind.
    pub(super) fn next_if(&mut self, wanted: impl Fn(Kind) -> bool) -> Result<bool> {
        let found = self.peek()?.is_some_and(wanted);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// The kind of the next record, unless the bytes end first.
    pub(super) fn peek(&mut self) -> Result<Option<Kind>> {
        if self.extent.end.saturating_sub(self.next_offset()) < HEADER as u64 {
            return Ok(None);
        }
        Ok(Some(self.next_header()?.0))
    }

    /// Moves from a BOF record to its EOF record.
    #[cold]
    pub(super) fn skip_substream(&mut self) -> Result<()> {
        let mut depth = 1u64;
        while depth > 0 {
            match self.advance()? {
                kind::BOF => depth += 1,
                kind::EOF => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// What is unread of the current record, without its continuations.
    #[inline(always)]
    pub(super) fn body(&self) -> &[u8] {
        &self.buffer[self.body.clone()]
    }

    /// Whether anything is unread, moving to a continuation if the current record is used up.
    #[inline]
    pub(super) fn has_more(&mut self) -> Result<bool> {
        while self.body.is_empty() {
            if !self.next_if(|kind| kind == kind::CONTINUE)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes up to a number of bytes from the current record alone.
    #[inline]
    pub(super) fn take(&mut self, most: usize) -> &[u8] {
        let start = self.body.start;
        self.body.start += most.min(self.body.len());
        &self.buffer[start..self.body.start]
    }

    #[inline]
    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    /// Where the next record starts in the source.
    pub(super) fn next_offset(&self) -> u64 {
        self.buffer_offset + self.body.end as u64
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<Kind> {
        let (kind, len) = self.next_header()?;
        if self.body.end + HEADER + len > self.buffer.len() {
            self.refill(HEADER + len)?;
        }
        let start = self.body.end + HEADER;
        self.body = start..start + len;
        if self.cipher.is_some() {
            self.decrypt(kind)?;
        }
        Ok(kind)
    }

    #[inline(always)]
    fn next_header(&mut self) -> Result<(Kind, usize)> {
        loop {
            if let Some(&[a, b, c, d]) = self.buffer.get(self.body.end..self.body.end + HEADER) {
                return Ok((
                    Kind::from_le_bytes([a, b]),
                    u16::from_le_bytes([c, d]).into(),
                ));
            }
            self.refill(HEADER)?;
        }
    }

    /// Loads at least this many bytes past the current record.
    #[cold]
    fn refill(&mut self, needed: usize) -> Result<()> {
        let kept = self.buffer.len() - self.body.start;
        self.buffer.copy_within(self.body.start.., 0);
        self.buffer_offset += self.body.start as u64;
        self.body = 0..self.body.len();

        let needed = self.body.end + needed;
        let left = self.extent.end.saturating_sub(self.buffer_offset);
        if left < needed as u64 {
            return Err(Error::damaged(
                "the records end too soon; the file is cut short or damaged",
            ));
        }
        let wanted = kept + (self.buffer.len() * 4).clamp(FIRST_READ, LARGEST_READ);
        let len = left.min(wanted.max(needed) as u64);
        self.buffer.resize(len as usize, 0);
        let offset = self.buffer_offset + kept as u64;
        self.source.read_at(&mut self.buffer[kept..], offset)
    }

    /// Of the records that we read, BOF and the offset in BoundSheet are left unencrypted.
    #[inline(never)]
    fn decrypt(&mut self, kind: Kind) -> Result<()> {
        let offset = self.buffer_offset + self.body.start as u64;
        let body = &mut self.buffer[self.body.clone()];
        match (&mut self.cipher, kind, body.first_chunk::<4>().copied()) {
            (None, ..) | (_, kind::BOF, _) => {}
            (Some(cipher), kind::BOUND_SHEET, Some(plain)) => {
                cipher.decrypt(body, offset)?;
                body[..plain.len()].copy_from_slice(&plain);
            }
            (Some(cipher), ..) => cipher.decrypt(body, offset)?,
        }
        Ok(())
    }
}

impl Fields for Records {
    #[inline]
    fn consume(&mut self, mut count: usize, mut piece: impl FnMut(&[u8])) -> Result<()> {
        if count <= self.body.len() {
            piece(self.take(count));
            return Ok(());
        }
        while count > 0 {
            if !self.has_more()? {
                return Err(too_short());
            }
            let taken = self.take(count);
            count -= taken.len();
            piece(taken);
        }
        Ok(())
    }
}
