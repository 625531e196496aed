//! The shared strings that are kept in a temporary file.
//!
//! The file is a run of small blocks, each the text of some strings and then where each starts.
//! Memory holds one entry for each block, so any string costs one read at most.

use crate::error::{Error, Result};
use crate::options::OpenOptions;
use crate::source::{Source, Spool};

/// Only a block of one string is larger.
const BLOCK_BYTES: usize = 4 << 10;
const START_BYTES: usize = size_of::<u16>();
const WRITE_BYTES: usize = 256 << 10;
const CACHE_SLOTS: usize = 512;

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

/// One reader's cache of blocks from the temporary file.
#[derive(Default)]
pub(crate) struct StringCache {
    slots: Vec<Slot>,
    /// The one place for a block of more than the usual size.
    large: Slot,
    /// Strings are mostly used in the order in which they are stored.
    last_block: usize,
}

#[derive(Default)]
struct Slot {
    block: Option<usize>,
    bytes: Vec<u8>,
}

impl Spill {
    /// A string that is in the file.
    pub(super) fn get<'a>(&self, index: u32, cache: &'a mut StringCache) -> Result<&'a str> {
        let indices = &self.directory.indices;
        if !(indices[cache.last_block]..indices[cache.last_block + 1]).contains(&index) {
            cache.last_block = indices.partition_point(|&first| first <= index) - 1;
        }
        let block = cache.last_block;
        let (place, count) = (index - indices[block], indices[block + 1] - indices[block]);
        let bytes = self.load(block, cache)?;
        string_in(bytes, place as usize, count as usize)
            .ok_or_else(|| Error::damaged("the temporary file of shared strings has been altered"))
    }

    fn load<'a>(&self, block: usize, cache: &'a mut StringCache) -> Result<&'a [u8]> {
        let offset = self.directory.offsets[block];
        let size = (self.directory.offsets[block + 1] - offset) as usize;
        let slot = if size > BLOCK_BYTES {
            &mut cache.large
        } else {
            cache.slots.resize_with(CACHE_SLOTS, Slot::default);
            // Mixed, so that columns that move through the file in step do not share a slot.
            let mixed = (block as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            &mut cache.slots[(mixed ^ mixed >> 16) as usize % CACHE_SLOTS]
        };
        if slot.block != Some(block) {
            slot.block = None;
            slot.bytes
                .reserve_exact(BLOCK_BYTES.max(size).saturating_sub(slot.bytes.len()));
            slot.bytes.resize(size, 0);
            self.file.read_at(&mut slot.bytes, offset)?;
            slot.block = Some(block);
        }
        Ok(&slot.bytes)
    }
}

fn string_in(block: &[u8], place: usize, count: usize) -> Option<&str> {
    let (text, starts) = block.split_at(block.len() - count * START_BYTES);
    let (starts, _) = starts.as_chunks::<START_BYTES>();
    let start = |place: usize| {
        let start = starts.get(place);
        start.map_or(text.len(), |&start| u16::from_le_bytes(start).into())
    };
    str::from_utf8(text.get(start(place)..start(place + 1))?).ok()
}
