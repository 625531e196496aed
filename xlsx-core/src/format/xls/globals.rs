//! What the workbook says of itself: its sheets, styles, date system and shared strings.

use std::sync::Arc;

use super::kind;
use super::records::Records;
use super::stream::Substream;
use super::tabs::{self, Tabs};
use super::text::Version;
use crate::container::fields::Fields;
use crate::date::DateSystem;
use crate::error::{ErrorKind, Result};
use crate::limits::{Limit, Limits};
use crate::options::OpenOptions;
use crate::strings::{SharedStrings, SharedStringsBuilder};
use crate::styles::{Styles, StylesBuilder};

pub(super) struct Globals {
    pub(super) tabs: Tabs,
    pub(super) styles: Arc<Styles>,
    pub(super) date_system: DateSystem,
    /// Where the SST record starts.
    pub(super) strings_offset: Option<u64>,
}

impl Globals {
    pub(super) fn read(substream: &Substream, limits: &Limits) -> Result<Self> {
        const WORKSHEET: u16 = 0x0010;
        let mut records = substream.records()?;
        let (_version, content) = (records.u16()?, records.u16()?);
        let version = substream.version;
        let (mut listed, mut memory) = (Vec::new(), limits.meter(Limit::ListBytes));
        let mut styles = StylesBuilder::new(limits);
        let (mut date_system, mut strings_offset) = (DateSystem::default(), None);
        let mut offset = records.next_offset();
        while let Some(kind) = records.next()? {
            match kind {
                kind::BOUND_SHEET => {
                    let sheet = tabs::Listed::read(&mut records, version)?;
                    memory.add_item(&sheet, sheet.info.name.len())?;
                    listed.push(sheet);
                }
                kind::FORMAT => read_format(&mut records, version, &mut styles)?,
                kind::XF => {
                    let (_font, format) = (records.u16()?, records.u16()?);
                    styles.add_style(format.into())?;
                }
                kind::DATE_1904 if records.u16()? != 0 => date_system = DateSystem::From1904,
                kind::SST => strings_offset = Some(offset),
                _ => {}
            }
            offset = records.next_offset();
        }
        Ok(Self {
            tabs: match content {
                WORKSHEET => Tabs::lone_sheet(substream),
                _ => Tabs::locate(listed, substream, records.next_offset())?,
            },
            styles: Arc::new(styles.finish()?),
            date_system,
            strings_offset,
        })
    }
}

fn read_format(records: &mut Records, version: Version, styles: &mut StylesBuilder) -> Result<()> {
    let id = records.u16()?;
    let count = match version {
        Version::Biff5(_) => records.u8()?.into(),
        Version::Biff8 => records.u16()?.into(),
    };
    // Some producers miscount the characters: as none, or as more than the record holds.
    if count == 0 {
        return Ok(());
    }
    let count = version.characters_in(records.body()).min(count);
    styles.add_format(id.into(), &version.text(records, count)?)
}

/// Reads the SST record, which is next.
pub(super) fn read_strings(mut records: Records, options: &OpenOptions) -> Result<SharedStrings> {
    records.next()?;
    let (_uses, declared) = (records.u32()?, records.u32()?);
    let mut strings = SharedStringsBuilder::new(options);
    let (mut text, mut count) = (String::new(), 0u64);
    // Producers get the count wrong both ways, so it only tells padding from damage.
    while records.has_more()? {
        text.clear();
        match Version::Biff8.append_string(&mut records, &mut text) {
            Ok(()) => strings.push(&text)?,
            Err(error) if count >= declared.into() && error.kind() == ErrorKind::Damaged => break,
            Err(error) => return Err(error.within("shared strings")),
        }
        count += 1;
    }
    strings.finish()
}
