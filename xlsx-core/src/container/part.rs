//! The bytes of one zip entry, inflated block by block and checked at the end.

use std::ops::Range;
use std::sync::Arc;

use sirocco::inflate::{self, Decoder};

use super::zip::{Entry, Packing};
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits};
use crate::source::Source;

const INPUT_LEN: u64 = 64 << 10;
const BLOCK_LEN: u64 = 256 << 10;
/// Inflating needs the last 32 KiB of output at hand.
const HISTORY_LEN: u64 = 32 << 10;

/// A part being read.
pub(crate) struct Part {
    name: String,
    source: Source,
    entry: Arc<Entry>,
    limits: Limits,
    limit: Limit,
    /// `None` for a part that is stored as it is.
    decoder: Option<Box<Decoder>>,
    input: Vec<u8>,
    unread_input: Range<usize>,
    /// Bytes taken from the source.
    fetched: u64,
    output: Vec<u8>,
    output_len: usize,
    produced: u64,
    crc: crc32fast::Hasher,
    ended: bool,
}

impl Part {
    pub(super) fn new(
        name: &str,
        source: Source,
        entry: Arc<Entry>,
        limits: Limits,
        limit: Limit,
    ) -> Self {
        let deflated = entry.packing == Packing::Deflated;
        // One byte to spare shows at once when a part is longer than it claims.
        let output_len = if deflated {
            entry.len.saturating_add(1).min(HISTORY_LEN + BLOCK_LEN)
        } else {
            0
        };
        Self {
            name: name.to_owned(),
            source,
            limits,
            limit,
            decoder: deflated.then(|| Box::new(Decoder::new(sirocco::Format::Deflate))),
            input: vec![
                0;
                entry
                    .stored_len
                    .min(if deflated { INPUT_LEN } else { BLOCK_LEN })
                    as usize
            ],
            unread_input: 0..0,
            fetched: 0,
            output: vec![0; output_len as usize],
            output_len: 0,
            produced: 0,
            crc: crc32fast::Hasher::new(),
            ended: false,
            entry,
        }
    }

    #[cfg_attr(not(feature = "xlsb"), allow(dead_code))]
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// How much has been read, from 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        self.produced as f64 / self.entry.len.max(1) as f64
    }

    /// Whether the last block has been returned.
    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// For after the last block. A small sheet is read sooner if it can use this memory again.
    pub(crate) fn free_buffers(&mut self) {
        (self.input, self.output, self.decoder) = Default::default();
    }

    /// The next block of at most 288 KiB; empty only at the end. The last block is returned only
    /// if the part's size and checksum are right. An error does not name the part.
    pub(crate) fn next_block(&mut self) -> Result<&[u8]> {
        if self.ended {
            return Ok(&[]);
        }
        let block = if self.decoder.is_some() {
            let filled = self.inflate()?;
            &self.output[filled]
        } else {
            self.fetch()?;
            self.ended = self.fetched == self.entry.stored_len;
            &self.input[self.unread_input.clone()]
        };
        self.crc.update(block);
        self.produced += block.len() as u64;
        if self.produced > self.entry.len || (self.ended && self.produced < self.entry.len) {
            return Err(Error::damaged(
                "its size is not the one in the zip's directory; the file is damaged",
            ));
        }
        if self.ended && self.crc.clone().finalize() != self.entry.crc {
            return Err(Error::damaged("its checksum is wrong; the file is damaged"));
        }
        self.limits.check(self.limit, self.produced)?;
        self.limits.check(
            Limit::InflatedBytes,
            self.entry.count_inflated(self.produced),
        )?;
        Ok(block)
    }

    /// Fills the output buffer, and returns its new bytes.
    fn inflate(&mut self) -> Result<Range<usize>> {
        if let Some(decoder) = &mut self.decoder {
            self.output_len -= decoder.make_room(&mut self.output);
        }
        let start = self.output_len;
        loop {
            if self.unread_input.is_empty() {
                self.fetch()?;
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(0..0);
            };
            let input = &self.input[self.unread_input.clone()];
            let is_last = self.fetched == self.entry.stored_len;
            let step = decoder
                .decompress(input, &mut self.output, is_last)
                .map_err(|error| match error {
                    inflate::Error::Truncated => Error::damaged("its compressed data is cut short"),
                    _ => Error::damaged("its compressed data is damaged"),
                })?;
            self.unread_input.start += step.consumed;
            self.output_len += step.output.len();
            self.ended = step.done;
            if step.done || step.full {
                return Ok(start..self.output_len);
            }
        }
    }

    fn fetch(&mut self) -> Result<()> {
        let count = (self.entry.stored_len - self.fetched).min(self.input.len() as u64) as usize;
        self.source.read_at(
            &mut self.input[..count],
            self.entry.data_start + self.fetched,
        )?;
        self.fetched += count as u64;
        self.unread_input = 0..count;
        Ok(())
    }
}
