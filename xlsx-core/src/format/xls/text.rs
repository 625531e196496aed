//! Strings: UTF-16 in BIFF8 ([MS-XLS] 2.5.293), and bytes of a code page in BIFF5.

use encoding_rs::mem::decode_latin1;
use encoding_rs::{Encoding, UTF_16LE};

use super::kind;
use super::records::Records;
use crate::container::fields::{Fields, too_short};
use crate::error::{Error, ErrorKind, Result};
use crate::format::foreign;
use crate::options::OpenOptions;

const WIDE: u8 = 0x01;
const HAS_PHONETICS: u8 = 0x04;
const HAS_RUNS: u8 = 0x08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    /// Excel 5 and 95.
    Biff5(CodePage),
    /// Excel 97 to 2003.
    Biff8,
}

impl Version {
    /// Appends a string that starts with a two-byte length.
    #[inline]
    pub(super) fn append_string(self, records: &mut Records, out: &mut String) -> Result<()> {
        let count = records.u16()?;
        self.append_text(records, count.into(), out)
    }

    /// A string that starts with a two-byte length.
    pub(super) fn string(self, records: &mut Records) -> Result<String> {
        let count = records.u16()?;
        self.text(records, count.into())
    }

    /// A string that starts with a one-byte length.
    pub(super) fn short_string(self, records: &mut Records) -> Result<String> {
        let count = records.u8()?;
        self.text(records, count.into())
    }

    /// A string whose length is stored apart from it.
    pub(super) fn text(self, records: &mut Records, count: usize) -> Result<String> {
        let mut text = String::new();
        self.append_text(records, count, &mut text)?;
        Ok(text)
    }

    /// The most characters that a plain string can have if these bytes follow its length.
    pub(super) fn characters_in(self, bytes: &[u8]) -> usize {
        match (self, bytes) {
            (Self::Biff8, [flags, characters @ ..]) => characters.len() >> (flags & WIDE),
            _ => bytes.len(),
        }
    }

    #[inline]
    fn append_text(self, records: &mut Records, count: usize, out: &mut String) -> Result<()> {
        match self {
            Self::Biff5(code_page) if count <= records.body().len() => {
                code_page.append(records.take(count), out)
            }
            Self::Biff5(code_page) => code_page.append(&records.bytes(count)?, out),
            // An empty string may lack its flags.
            Self::Biff8 if count == 0 && !records.has_more()? => Ok(()),
            Self::Biff8 => append_unicode(records, count, out),
        }
    }
}

#[inline]
fn append_unicode(records: &mut Records, count: usize, out: &mut String) -> Result<()> {
    let flags = records.u8()?;
    let mut trailer = 0;
    if flags & HAS_RUNS != 0 {
        trailer = usize::from(records.u16()?) * 4;
    }
    if flags & HAS_PHONETICS != 0 {
        trailer = trailer.saturating_add(records.u32()? as usize);
    }
    let size = count << (flags & WIDE);
    if size > records.body().len() {
        append_utf16(&gather_split(records, count, flags)?, out);
    } else if flags & WIDE != 0 {
        append_utf16(records.take(size), out);
    } else {
        out.push_str(&decode_latin1(records.take(size)));
    }
    records.skip(trailer)
}

/// Joins, as UTF-16, characters that run over several records. Each piece says how wide its
/// characters are, and a cut may fall inside a surrogate pair.
#[cold]
fn gather_split(records: &mut Records, count: usize, mut flags: u8) -> Result<Vec<u8>> {
    let mut utf16 = Vec::new();
    loop {
        let missing = count - utf16.len() / 2;
        if flags & WIDE == 0 {
            utf16.extend(records.take(missing).iter().flat_map(|&byte| [byte, 0]));
        } else {
            // Some producers leave a stray byte at the end of a piece.
            utf16.extend(records.take(missing * 2).as_chunks::<2>().0.as_flattened());
        }
        if utf16.len() == count * 2 {
            return Ok(utf16);
        }
        if !records.next_if(|kind| kind == kind::CONTINUE)? {
            return Err(too_short());
        }
        flags = records.u8()?;
    }
}

/// Half of a surrogate pair, which Excel leaves where it cuts text short, becomes U+FFFD.
fn append_utf16(bytes: &[u8], out: &mut String) {
    let units = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes);
    out.extend(char::decode_utf16(units).map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)));
}

/// UTF-16 text, up to any NUL.
pub(super) fn terminated_utf16(bytes: &[u8]) -> String {
    let text = UTF_16LE.decode_without_bom_handling(bytes).0;
    text.split('\0').next().unwrap_or_default().to_owned()
}

/// The encoding of text that is not Unicode. Of one that we do not know, ASCII can still be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CodePage(Option<&'static Encoding>);

impl CodePage {
    pub(super) const WESTERN: Self = Self(Some(encoding_rs::WINDOWS_1252));

    /// By its number in Windows, or in the CodePage record.
    pub(super) fn numbered(number: u16) -> Self {
        match number {
            0x8000 => Self(Some(encoding_rs::MACINTOSH)),
            367 | 0x8001 => Self::WESTERN,
            _ => Self(codepage::to_encoding(number)),
        }
    }

    /// The one that the workbook declares if we know it, else the user's, else a font's.
    pub(super) fn choose(
        declared: Option<Self>,
        of_font: Option<Self>,
        options: &OpenOptions,
    ) -> Result<Self> {
        Ok(match declared {
            Some(known @ Self(Some(_))) => known,
            _ if options.encoding.is_some() => Self(Some(foreign::text_encoding(options)?)),
            _ => declared.or(of_font).unwrap_or(Self::WESTERN),
        })
    }

    /// By the character set of a font, if that stands for one.
    pub(super) fn of_character_set(set: u8) -> Option<Self> {
        Some(Self::numbered(match set {
            77 => 10000,
            128 => 932,
            129 => 949,
            134 => 936,
            136 => 950,
            161 => 1253,
            162 => 1254,
            163 => 1258,
            177 => 1255,
            178 => 1256,
            186 => 1257,
            204 => 1251,
            222 => 874,
            238 => 1250,
            _ => return None,
        }))
    }

    pub(super) fn append(self, bytes: &[u8], out: &mut String) -> Result<()> {
        let text = match self.0 {
            Some(encoding) => encoding.decode_without_bom_handling_and_without_replacement(bytes),
            None => bytes.is_ascii().then(|| decode_latin1(bytes)),
        };
        out.push_str(&text.ok_or_else(|| self.undecodable())?);
        Ok(())
    }

    /// Text up to any NUL.
    pub(super) fn terminated(self, bytes: &[u8]) -> Result<String> {
        if self.0 == Some(UTF_16LE) {
            return Ok(terminated_utf16(bytes));
        }
        let mut text = String::new();
        let end = memchr::memchr(0, bytes).unwrap_or(bytes.len());
        self.append(&bytes[..end], &mut text)?;
        Ok(text)
    }

    #[cold]
    fn undecodable(self) -> Error {
        let problem = match self.0 {
            Some(encoding) => format!("the text is not valid {}", encoding.name()),
            None => "the text is in a code page that is not supported".to_owned(),
        };
        let message =
            format!("{problem}; open the file in a spreadsheet program and save it as xlsx");
        Error::new(ErrorKind::Encoding, message)
    }
}
