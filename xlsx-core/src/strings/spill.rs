//! The shared strings that are kept in a temporary file.
//!
//! The file is a run of small blocks, each the text of some strings and then where each starts.
//! Memory holds one entry for each block, so any string costs one read at most.

use super::cache::StringCache;
use crate::error::{Error, Result};
use crate::options::OpenOptions;
use crate::source::{Source, Spool};

/// Only a block of one string is larger.
const BLOCK_BYTES: usize = 4 << 10;
const START_BYTES: usize = size_of::<u16>();
const WRITE_BYTES: usize = 256 << 10;

/// Where each block starts, and where the last one ends.
struct Directory {
    indices: Vec<u32>,
    offsets: Vec<u64>,
}

pub(super) struct SpillWriter {
    file: Spool,
    directory: Directory,
    /// Closed blocks that wait to be written, then the text of the open one.
    pending: Vec<u8>,
    /// Where the open block is in `pending`.
    block: usize,
    /// Where the open block's strings start.
    starts: Vec<[u8; START_BYTES]>,
    next_index: u32,
}

impl SpillWriter {
    pub(super) fn new(first_index: u32, options: &OpenOptions) -> Result<Self> {
        Ok(Self {
            file: Spool::new(options)?,
            directory: Directory {
                indices: vec![first_index],
                offsets: vec![0],
            },
            pending: Vec::new(),
            block: 0,
            starts: Vec::new(),
            next_index: first_index,
        })
    }

    #[inline]
    pub(super) fn push(&mut self, text: &[u8]) -> Result<()> {
        let size = self.pending.len() - self.block + self.starts.len() * START_BYTES;
        if size + text.len() + START_BYTES > BLOCK_BYTES && !self.starts.is_empty() {
            self.close_block()?;
        }
        let start = (self.pending.len() - self.block) as u16;
        self.starts.push(start.to_le_bytes());
        self.pending.extend_from_slice(text);
        Ok(())
    }

    fn close_block(&mut self) -> Result<()> {
        self.pending.extend_from_slice(self.starts.as_flattened());
        self.next_index += self.starts.len() as u32;
        self.starts.clear();
        self.directory.indices.push(self.next_index);
        self.directory
            .offsets
            .push(self.file.len() + self.pending.len() as u64);
        if self.pending.len() >= WRITE_BYTES {
            self.file.write(&self.pending)?;
            self.pending.clear();
        }
        self.block = self.pending.len();
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Spill> {
        self.close_block()?;
        self.file.write(&self.pending)?;
        Ok(Spill {
            file: self.file.finish(),
            directory: self.directory,
        })
    }
}

pub(super) struct Spill {
    file: Source,
    directory: Directory,
}

impl Spill {
    /// A string that is in the file.
    pub(super) fn get<'a>(&self, index: u32, cache: &'a mut StringCache) -> Result<&'a str> {
        let Directory { indices, offsets } = &self.directory;
        let block = cache.block_of(index, indices);
        let offset = offsets[block];
        let size = (offsets[block + 1] - offset) as usize;
        let (place, count) = (index - indices[block], indices[block + 1] - indices[block]);
        let find = |bytes| string_in(bytes, place as usize, count as usize);

        let slot = cache.blocks.slot(block, size > BLOCK_BYTES);
        let text = if slot.block == Some(block) {
            find(&slot.bytes)
        } else if cache.short.has(index) {
            cache.short.get(index)
        } else {
            slot.block = None;
            slot.bytes
                .reserve_exact(BLOCK_BYTES.max(size).saturating_sub(slot.bytes.len()));
            slot.bytes.resize(size, 0);
            self.file.read_at(&mut slot.bytes, offset)?;
            slot.block = Some(block);
            find(&slot.bytes).inspect(|text| cache.short.put(index, text))
        };
        text.and_then(|text| str::from_utf8(text).ok())
            .ok_or_else(|| Error::damaged("the temporary file of shared strings has been altered"))
    }
}

fn string_in(block: &[u8], place: usize, count: usize) -> Option<&[u8]> {
    let (text, starts) = block.split_at(block.len() - count * START_BYTES);
    let (starts, _) = starts.as_chunks::<START_BYTES>();
    let start = |place: usize| {
        let start = starts.get(place);
        start.map_or(text.len(), |&start| u16::from_le_bytes(start).into())
    };
    text.get(start(place)..start(place + 1))
}
