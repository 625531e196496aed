//! The shared strings of a workbook: the first in memory, up to a budget, and the rest on disk.

mod builder;
mod cache;
mod spill;

use std::fmt;
use std::hint::black_box;

pub(crate) use self::builder::SharedStringsBuilder;
pub(crate) use self::cache::StringCache;
use self::spill::Spill;
use crate::batch::{Batch, Stored};
use crate::error::{Error, Result};

/// Every shared string, read once for all the sheets of a workbook.
#[derive(Default)]
pub(crate) struct SharedStrings {
    text: String,
    /// Where each string in memory starts, and where the last one ends.
    borders: Vec<u32>,
    spill: Option<Spill>,
    count: u32,
}

impl SharedStrings {
    /// A string that is in memory.
    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> Option<&str> {
        let [start, end] = self.borders_of(index)?;
        // Unlike `get` with a range, these are inlined.
        let (through_end, _) = self.text.split_at_checked(end as usize)?;
        Some(through_end.split_at_checked(start as usize)?.1)
    }

    /// Brings a batch's strings into the processor's cache. Fetched together, their waits overlap.
    pub(crate) fn prefetch(&self, batch: &Batch) {
        const CACHED_ANYWAY: usize = 1 << 20;
        if self.text.len() > CACHED_ANYWAY {
            let first_bytes = batch.cells.iter().filter_map(|cell| match cell.value {
                Stored::Shared(index) => self
                    .text
                    .as_bytes()
                    .get(self.borders_of(index)?[0] as usize),
                _ => None,
            });
            black_box(first_bytes.fold(0, |all, byte| all | byte));
        }
    }

    /// The length of a string that is in memory, else 0. Unless it is 0, a cell can keep the index.
    #[inline]
    pub(crate) fn held_len(&self, index: u32) -> u64 {
        self.borders_of(index)
            .map_or(0, |[start, end]| (end - start).into())
    }

    #[inline]
    fn borders_of(&self, index: u32) -> Option<[u32; 2]> {
        self.borders.get(index as usize..)?.first_chunk().copied()
    }

    /// Appends any string, wherever it is kept.
    pub(crate) fn append_to(
        &self,
        index: u32,
        cache: &mut StringCache,
        out: &mut String,
    ) -> Result<()> {
        out.push_str(match (self.get(index), &self.spill) {
            (Some(text), _) => text,
            (None, Some(spill)) if index < self.count => spill.get(index, cache)?,
            (None, _) => {
                return Err(Error::damaged(format!(
                    "shared string {index} does not exist; there are {}",
                    self.count
                )));
            }
        });
        Ok(())
    }
}

impl fmt::Debug for SharedStrings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} shared strings", self.count)
    }
}
