//! Who made the workbook, from its summary information ([MS-OLEPS] 2.20).

use chrono::{DateTime, NaiveDateTime};

use super::text::{CodePage, terminated_utf16};
use crate::container::cfb::Compound;
use crate::container::fields::{Fields, too_short};
use crate::error::Result;
use crate::extras::Properties;
use crate::format::FileFormat;

// Properties.
const CODE_PAGE: u32 = 0x01;
const AUTHOR: u32 = 0x04;
const CREATED: u32 = 0x0C;
const SAVED: u32 = 0x0D;
const APPLICATION: u32 = 0x12;

// The types of their values.
const NARROW_TEXT: u16 = 0x1E;
const WIDE_TEXT: u16 = 0x1F;
const FILE_TIME: u16 = 0x40;

pub(super) fn read(file: &Compound) -> Result<Properties> {
    const BEFORE_OFFSET: usize = 44;
    if file.contains("encryption") {
        return Err(FileFormat::Xls.not_decoded("encrypted properties"));
    }
    let stream = file.read("\u{5}SummaryInformation")?;
    let Some(stream) = stream.filter(|stream| stream.len() > BEFORE_OFFSET) else {
        return Ok(Properties::default());
    };
    let offset = (&stream[BEFORE_OFFSET..]).u32()?;
    let set = PropertySet(stream.get(offset as usize..).ok_or_else(too_short)?);
    Ok(Properties {
        application: set.text(APPLICATION)?,
        author: set.text(AUTHOR)?,
        created: set.time(CREATED)?,
        modified: set.time(SAVED)?,
    })
}

struct PropertySet<'a>(&'a [u8]);

impl PropertySet<'_> {
    /// A property's type, and the bytes from its value on.
    fn find(&self, wanted: u32) -> Result<Option<(u16, &[u8])>> {
        let mut index = self.0;
        let (_size, count) = (index.u32()?, index.u32()?);
        for _ in 0..count {
            let (id, offset) = (index.u32()?, index.u32()?);
            if id == wanted {
                let mut value = self.0.get(offset as usize..).ok_or_else(too_short)?;
                let (value_type, _padding) = (value.u16()?, value.u16()?);
                return Ok(Some((value_type, value)));
            }
        }
        Ok(None)
    }

    fn text(&self, id: u32) -> Result<Option<String>> {
        let text = match self.find(id)? {
            Some((NARROW_TEXT, mut value)) => {
                self.code_page()?.terminated(&value.counted_bytes()?)?
            }
            Some((WIDE_TEXT, mut value)) => {
                let count = value.u32()? as usize;
                terminated_utf16(&value.bytes(count.saturating_mul(2))?)
            }
            _ => String::new(),
        };
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    fn code_page(&self) -> Result<CodePage> {
        Ok(match self.find(CODE_PAGE)? {
            Some((_, mut value)) => CodePage::numbered(value.u16()?),
            None => CodePage::WESTERN,
        })
    }

    /// A time counts tenths of microseconds from 1601. Zero stands for none.
    fn time(&self, id: u32) -> Result<Option<NaiveDateTime>> {
        const SECONDS_BEFORE_1970: i64 = 11_644_473_600;
        let Some((FILE_TIME, mut value)) = self.find(id)? else {
            return Ok(None);
        };
        let seconds = (value.u64()? / 10_000_000).cast_signed();
        let time = DateTime::from_timestamp(seconds - SECONDS_BEFORE_1970, 0);
        Ok(time.filter(|_| seconds != 0).map(|time| time.naive_utc()))
    }
}
