//! The workbook stream: what it takes to read its records, and where its substreams lie.

use std::ops::Range;

use super::RecordCipher;
use super::kind::{self, Kind};
use super::records::{HEADER, Records};
use super::text::{CodePage, Version};
use crate::container::fields::Fields;
use crate::error::{Error, ErrorKind, Result};
use crate::options::OpenOptions;
use crate::source::Source;

/// The workbook's globals, or one sheet: the records from a BOF record to its EOF record.
#[derive(Clone)]
pub(super) struct Substream {
    source: Source,
    /// It ends at the latest where the next one starts.
    pub(super) extent: Range<u64>,
    cipher: Option<RecordCipher>,
    pub(super) version: Version,
}

impl Substream {
    /// The first substream, once it has told how the whole stream is encrypted and encoded.
    pub(super) fn first(source: Source, options: &OpenOptions) -> Result<Self> {
        let version = match source.head(6)?[..] {
            [0x09, 0x08, _, _, _, 6] => Version::Biff8,
            [0x09, 0x08, ..] => Version::Biff5(CodePage::WESTERN),
            [0x09, 0 | 2 | 4, ..] => {
                let message = "the file is from Excel 4 or earlier; save it as xlsx";
                return Err(Error::new(ErrorKind::NotAWorkbook, message));
            }
            _ => return Err(Error::damaged("the workbook has no BOF record")),
        };
        let mut first = Self {
            extent: 0..source.len(),
            source,
            cipher: None,
            version,
        };
        first.read_preamble(options)?;
        Ok(first)
    }

    fn read_preamble(&mut self, options: &OpenOptions) -> Result<()> {
        const UTF_16: u16 = 1200;
        const CHARACTER_SET_IN_FONT: usize = 12;
        let (mut declared, mut of_font) = (None, None);
        let mut records = self.records()?;
        while let Some(kind) = records.next()? {
            match kind {
                kind::FILE_PASS if self.cipher.is_none() => {
                    self.cipher = RecordCipher::unlock(records.body(), options).map(Some)?;
                    records = self.records_from(records.next_offset());
                }
                kind::CODE_PAGE => declared = Some(records.u16()?).filter(|&page| page != UTF_16),
                kind::FONT if of_font.is_none() => {
                    let set = records.body().get(CHARACTER_SET_IN_FONT);
                    of_font = set.and_then(|&set| CodePage::of_character_set(set));
                }
                kind::BOUND_SHEET if self.version == Version::Biff8 => break,
                _ => {}
            }
        }
        if let Version::Biff5(code_page) = &mut self.version {
            *code_page = CodePage::choose(declared.map(CodePage::numbered), of_font, options)?;
        }
        Ok(())
    }

    /// Another substream of the same stream.
    pub(super) fn at(&self, extent: Range<u64>) -> Self {
        Self {
            extent,
            ..self.clone()
        }
    }

    pub(super) fn is_encrypted(&self) -> bool {
        self.cipher.is_some()
    }

    /// The records from an offset at which one starts.
    pub(super) fn records_from(&self, offset: u64) -> Records {
        let extent = offset..self.extent.end;
        Records::new(self.source.clone(), extent, self.cipher.clone())
    }

    /// The records, with the BOF record as the current one.
    pub(super) fn records(&self) -> Result<Records> {
        let mut records = self.records_from(self.extent.start);
        if !records.next_if(|kind| kind == kind::BOF)? {
            return Err(Error::damaged("the sheet is not where the workbook says"));
        }
        Ok(records)
    }

    /// Visits every record, and fails unless they run properly to the end.
    #[inline]
    pub(super) fn each_record(
        &self,
        mut visit: impl FnMut(Kind, &mut Records) -> Result<()>,
    ) -> Result<()> {
        let mut records = self.records()?;
        while let Some(kind) = records.next()? {
            visit(kind, &mut records)?;
        }
        self.check_end(&mut records)
    }

    /// Checks the EOF record that has just been read. After a record with a wrong length, other
    /// bytes may look like one; the real one then still closes the extent.
    fn check_end(&self, records: &mut Records) -> Result<()> {
        /// Streams are padded to this size at most.
        const MOST_PADDING: u64 = 4096;
        if matches!(records.peek()?, None | Some(kind::BOF | kind::EOF)) {
            return Ok(());
        }
        let unread = self.extent.end - records.next_offset();
        let mut tail = vec![0; unread.min(MOST_PADDING) as usize];
        let offset = self.extent.end - tail.len() as u64;
        self.source.read_at(&mut tail, offset)?;
        match tail.iter().rposition(|&byte| byte != 0) {
            Some(last) if u16::from(tail[last]) == kind::EOF && tail.len() - last >= HEADER => {
                Err(wrong_length())
            }
            _ => Ok(()),
        }
    }
}

#[cold]
pub(super) fn wrong_length() -> Error {
    Error::damaged("a record has the wrong length")
}
