//! Cuts a part into records ([MS-XLSB] 2.1.4).

use super::record::Record;
use crate::container::part::Part;
use crate::container::zip::Archive;
use crate::error::{Error, Result};
use crate::limits::Limit;

pub(super) struct Records {
    pub(super) part: Part,
    /// The type of the record that closes the part.
    last: u16,
    buffer: Vec<u8>,
    offset: usize,
}

/// Visits every record of a part, which `last` must close.
pub(super) fn read_part(
    archive: &Archive,
    name: &str,
    limit: Limit,
    last: u16,
    visit: impl FnMut(Record<'_>) -> Result<()>,
) -> Result<()> {
    let records = Records::new(archive.part(name, limit)?, last);
    records.visit(visit).map_err(|error| error.within(name))
}

impl Records {
    pub(super) fn new(part: Part, last: u16) -> Self {
        Self {
            part,
            last,
            buffer: Vec::new(),
            offset: 0,
        }
    }

    pub(super) fn visit(mut self, mut visit: impl FnMut(Record<'_>) -> Result<()>) -> Result<()> {
        while let Some(record) = self.next()? {
            visit(record)?;
        }
        Ok(())
    }

    /// `None` at the closing record, once the part's checksum has been checked.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Record<'_>>> {
        let (kind, start, end) = loop {
            let unread = &self.buffer[self.offset..];
            match header(unread) {
                Some((kind, start, size)) if size <= unread.len() - start => {
                    break (kind, self.offset + start, self.offset + start + size);
                }
                cut_off => self.refill(cut_off.map_or(0, |(.., size)| size))?,
            }
        };
        self.offset = end;
        if kind == self.last {
            while !self.part.next_block()?.is_empty() {}
            return Ok(None);
        }
        let rest = &self.buffer[start..end];
        Ok(Some(Record { kind, rest }))
    }

    #[cold]
    fn refill(&mut self, record_size: usize) -> Result<()> {
        // Text takes up to twice as many bytes here as it does in a cell.
        self.part
            .limits()
            .check(Limit::CellBytes, record_size as u64 / 2)?;
        self.buffer.drain(..self.offset);
        self.offset = 0;
        match self.part.next_block()? {
            [] => Err(Error::damaged(
                "its records end in the middle; the part is cut short",
            )),
            block => {
                self.buffer.extend_from_slice(block);
                Ok(())
            }
        }
    }
}

/// A record's type, the size of its header and the size of its data.
#[inline(always)]
fn header(bytes: &[u8]) -> Option<(u16, usize, usize)> {
    if let [kind @ ..0x80, size @ ..0x80, ..] = *bytes {
        return Some((kind.into(), 2, size.into()));
    }
    let (kind, kind_bytes) = seven_bit_number(bytes, 2)?;
    let (size, size_bytes) = seven_bit_number(&bytes[kind_bytes..], 4)?;
    Some((kind as u16, kind_bytes + size_bytes, size))
}

/// A number and its length. The top bit of each byte says whether another follows.
fn seven_bit_number(bytes: &[u8], most_bytes: usize) -> Option<(usize, usize)> {
    let (mut number, mut length) = (0, 0);
    loop {
        let byte = *bytes.get(length)?;
        number |= usize::from(byte & 0x7F) << (7 * length);
        length += 1;
        if byte < 0x80 || length == most_bytes {
            return Some((number, length));
        }
    }
}
