//! Takes in shared strings, within the limits, and decides which stay in memory.

use super::SharedStrings;
use super::spill::SpillWriter;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::options::OpenOptions;

/// What a string costs besides its text.
const INDEX_BYTES: usize = size_of::<u32>();

pub(crate) struct SharedStringsBuilder {
    strings: SharedStrings,
    spill: Option<SpillWriter>,
    /// Text and index of all strings so far, wherever they are.
    bytes: u64,
    /// How many of those bytes may be in memory.
    budget: u64,
    options: OpenOptions,
}

impl SharedStringsBuilder {
    /// Strings of an encrypted workbook never go to disk: open it with `temp_files` off.
    pub(crate) fn new(options: &OpenOptions) -> Self {
        let budget = if options.temp_files {
            options.string_memory
        } else {
            options.limits.get(Limit::UnspilledStringBytes)
        };
        Self {
            strings: SharedStrings {
                borders: vec![0],
                ..SharedStrings::default()
            },
            spill: None,
            bytes: 0,
            budget: budget.min(u32::MAX.into()),
            options: options.clone(),
        }
    }

    #[cfg(feature = "xls")]
    pub(crate) fn push(&mut self, text: &str) -> Result<()> {
        let end = u32::try_from(text.len());
        let end = end.map_err(|_| self.options.limits.exceeded(Limit::CellBytes))?;
        self.extend(text, &[end])
    }

    /// Adds strings that lie end to end in `text`, given the offset at which each ends.
    pub(crate) fn extend(&mut self, text: &str, ends: &[u32]) -> Result<()> {
        let text = &text[..ends.last().map_or(0, |&end| end as usize)];
        let room = self.budget.saturating_sub(self.bytes) as usize;
        let first = self.strings.count;
        self.count(text, ends)?;

        let kept = if self.bytes <= self.budget {
            ends.len()
        } else {
            let fits = |(end, count): &(&u32, usize)| **end as usize + count * INDEX_BYTES <= room;
            ends.iter().zip(1..).take_while(fits).count()
        };
        let (kept_ends, spilled_ends) = ends.split_at(kept);
        let mut start = kept_ends.last().map_or(0, |&end| end as usize);
        self.keep(&text[..start], kept_ends, room);
        if !spilled_ends.is_empty() {
            let spill = self.spill(first + kept as u32)?;
            for &end in spilled_ends {
                spill.push(&text.as_bytes()[start..end as usize])?;
                start = end as usize;
            }
        }
        Ok(())
    }

    /// Holds more strings to the limits.
    fn count(&mut self, text: &str, ends: &[u32]) -> Result<()> {
        let limits = &self.options.limits;
        if text.len() as u64 > limits.get(Limit::CellBytes) {
            for (end, start) in ends.iter().zip([0].iter().chain(ends)) {
                limits.check(Limit::CellBytes, (end - start).into())?;
            }
        }
        self.bytes += (text.len() + ends.len() * INDEX_BYTES) as u64;
        limits.check(Limit::SharedStringBytes, self.bytes)?;
        self.strings.count = u32::try_from(u64::from(self.strings.count) + ends.len() as u64)
            .map_err(|_| Error::damaged("there are more shared strings than cells can name"))?;
        Ok(())
    }

    fn keep(&mut self, more: &str, ends: &[u32], room: usize) {
        let SharedStrings { text, borders, .. } = &mut self.strings;
        // Doubling alone could take twice the budget.
        if text.capacity() - text.len() < more.len() {
            text.reserve_exact(text.len().min(room).max(more.len()));
        }
        if borders.capacity() - borders.len() < ends.len() {
            borders.reserve_exact(borders.len().min(room / INDEX_BYTES).max(ends.len()));
        }
        let base = text.len() as u32;
        text.push_str(more);
        borders.extend(ends.iter().map(|end| base + end));
    }

    /// The temporary file, which is started with the string of this index if there is none.
    fn spill(&mut self, index: u32) -> Result<&mut SpillWriter> {
        match &mut self.spill {
            Some(spill) => Ok(spill),
            None if !self.options.temp_files => {
                Err(self.options.limits.exceeded(Limit::UnspilledStringBytes))
            }
            none => Ok(none.insert(SpillWriter::new(index, &self.options)?)),
        }
    }

    pub(crate) fn finish(self) -> Result<SharedStrings> {
        Ok(SharedStrings {
            spill: self.spill.map(SpillWriter::finish).transpose()?,
            ..self.strings
        })
    }
}
