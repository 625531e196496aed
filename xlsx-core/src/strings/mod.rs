//! The shared strings of a workbook.

use crate::error::{Error, Result};
use crate::options::OpenOptions;

/// Every shared string, read once for all the sheets of a workbook.
#[derive(Debug, Default)]
pub(crate) struct SharedStrings {
    text: String,
    /// Where each string in memory ends.
    ends: Vec<u32>,
}

impl SharedStrings {
    /// A string that is in memory.
    #[inline]
    pub(crate) fn get(&self, index: u32) -> Option<&str> {
        let index = index as usize;
        let end = *self.ends.get(index)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        self.text.get(start as usize..end as usize)
    }

    /// Whether the string is in memory and not empty, so that a cell can keep its index.
    #[inline]
    pub(crate) fn holds_text(&self, index: u32) -> bool {
        self.get(index).is_some_and(|text| !text.is_empty())
    }

    /// Appends any string, wherever it is kept.
    pub(crate) fn append_to(
        &self,
        index: u32,
        _cache: &mut StringCache,
        out: &mut String,
    ) -> Result<()> {
        out.push_str(self.get(index).ok_or_else(|| {
            Error::damaged(format!(
                "shared string {index} does not exist; there are {}",
                self.ends.len()
            ))
        })?);
        Ok(())
    }
}

/// One reader's cache of strings from the temporary file.
#[derive(Default)]
pub(crate) struct StringCache {}

pub(crate) struct SharedStringsBuilder {
    strings: SharedStrings,
}

impl SharedStringsBuilder {
    /// Strings of an encrypted workbook never go to disk: open it with `temp_files` off.
    pub(crate) fn new(_options: &OpenOptions) -> Self {
        Self {
            strings: SharedStrings::default(),
        }
    }

    pub(crate) fn push(&mut self, text: &str) -> Result<()> {
        self.strings.text.push_str(text);
        self.strings.ends.push(self.strings.text.len() as u32);
        Ok(())
    }

    /// Adds many strings, given their text and where each ends in it.
    pub(crate) fn extend(&mut self, text: &str, ends: &[u32]) -> Result<()> {
        let base = self.strings.text.len() as u32;
        self.strings.text.push_str(text);
        self.strings.ends.extend(ends.iter().map(|end| base + end));
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<SharedStrings> {
        Ok(self.strings)
    }
}
