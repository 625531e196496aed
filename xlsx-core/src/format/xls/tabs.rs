//! The list of sheets, and where each lies in the stream.

use std::ops::Range;

use super::kind;
use super::records::Records;
use super::stream::Substream;
use super::text::Version;
use crate::container::fields::Fields;
use crate::error::{Error, Result};
use crate::workbook::{SheetInfo, SheetKind, Visibility};

/// A BoundSheet record ([MS-XLS] 2.4.28).
pub(super) struct Listed {
    pub(super) info: SheetInfo,
    offset: u64,
}

impl Listed {
    pub(super) fn read(records: &mut Records, version: Version) -> Result<Self> {
        let offset = records.u32()?.into();
        let visibility = match records.u8()? & 3 {
            0 => Visibility::Visible,
            1 => Visibility::Hidden,
            _ => Visibility::VeryHidden,
        };
        let kind = match records.u8()? {
            1 | 6 => SheetKind::Macro,
            2 => SheetKind::Chart,
            _ => SheetKind::Worksheet,
        };
        let info = SheetInfo {
            name: version.short_string(records)?,
            kind,
            visibility,
        };
        Ok(Self { info, offset })
    }
}

pub(super) struct Tabs {
    pub(super) sheets: Vec<SheetInfo>,
    /// For each sheet, its bytes. No two overlap, so a small file cannot list its data many times.
    pub(super) extents: Vec<Range<u64>>,
}

impl Tabs {
    /// For a stream that is one worksheet, with no workbook around it.
    pub(super) fn lone_sheet(substream: &Substream) -> Self {
        Self {
            sheets: vec![SheetInfo {
                name: "Sheet1".to_owned(),
                kind: SheetKind::Worksheet,
                visibility: Visibility::Visible,
            }],
            extents: vec![substream.extent.clone()],
        }
    }

    /// Finds the sheets, which follow the globals.
    pub(super) fn locate(listed: Vec<Listed>, globals: &Substream, start: u64) -> Result<Self> {
        let mut stored_order: Vec<usize> = (0..listed.len()).collect();
        stored_order.sort_by_key(|&sheet| listed[sheet].offset);
        let offsets = stored_order.iter().map(|&sheet| listed[sheet].offset);
        let offsets: Vec<u64> = offsets.collect();
        let mut tabs = Self {
            extents: vec![0..0; listed.len()],
            sheets: listed.into_iter().map(|sheet| sheet.info).collect(),
        };
        let stream_end = globals.extent.end;
        tabs.place(&stored_order, &offsets, stream_end);
        // Some producers miscount the offsets. The substreams are still there, in that order.
        if !tabs.are_in_place(globals, start)? {
            let offsets = find_substreams(globals.records_from(start), offsets.len())?;
            tabs.place(&stored_order, &offsets, stream_end);
        }
        for (sheet, extent) in tabs.sheets.iter_mut().zip(&tabs.extents) {
            if sheet.kind == SheetKind::Worksheet {
                let kind = true_kind(&globals.at(extent.clone()));
                sheet.kind = kind.map_err(|error| error.within(&sheet.name))?;
            }
        }
        Ok(tabs)
    }

    fn place(&mut self, stored_order: &[usize], offsets: &[u64], stream_end: u64) {
        let ends = offsets.iter().skip(1).chain([&stream_end]);
        for ((&sheet, &start), &end) in stored_order.iter().zip(offsets).zip(ends) {
            self.extents[sheet] = start..end.min(stream_end);
        }
    }

    fn are_in_place(&self, globals: &Substream, start: u64) -> Result<bool> {
        for (sheet, extent) in self.sheets.iter().zip(&self.extents) {
            let mut records = globals.at(extent.clone()).records_from(extent.start);
            if sheet.kind == SheetKind::Worksheet
                && (extent.start < start || records.peek()? != Some(kind::BOF))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn find_substreams(mut records: Records, count: usize) -> Result<Vec<u64>> {
    let mut offsets = Vec::new();
    while offsets.len() <= count {
        let offset = records.next_offset();
        if !records.next_if(|kind| kind == kind::BOF)? {
            break;
        }
        records.skip_substream()?;
        offsets.push(offset);
    }
    if offsets.len() != count {
        return Err(Error::damaged(
            "the sheets are not where the workbook says; the file is cut short or damaged",
        ));
    }
    Ok(offsets)
}

/// The workbook lists a dialog as a worksheet. Only the sheet's opening records tell them apart.
fn true_kind(sheet: &Substream) -> Result<SheetKind> {
    const IS_DIALOG: u8 = 0x10;
    let mut records = sheet.records()?;
    while let Some(kind) = records.next()? {
        if kind == kind::WS_BOOL && records.u8()? & IS_DIALOG != 0 {
            return Ok(SheetKind::Dialog);
        }
        if matches!(kind, kind::WS_BOOL | kind::DIMENSIONS) || kind::is_cell(kind) {
            break;
        }
    }
    Ok(SheetKind::Worksheet)
}
