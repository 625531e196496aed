//! What a worksheet part lists around its rows: columns before them, merges and links after.

use super::record::{COL_INFO, END_SHEET, HLINK, MERGE_CELL, Record};
use super::stream::read_part;
use crate::error::Result;
use crate::extras::{HiddenColumns, Hyperlink, Links};
use crate::format::office::Package;
use crate::limits::Limit;
use crate::position::Range;

pub(super) fn merged_ranges(package: &Package, sheet: usize) -> Result<Vec<Range>> {
    let mut memory = package.options.limits.meter(Limit::ListBytes);
    let mut ranges = Vec::new();
    each(package, sheet, MERGE_CELL, |mut record| {
        let range = record.range()?;
        ranges.push(range);
        memory.add_item(&range, 0)
    })?;
    Ok(ranges)
}

pub(super) fn hyperlinks(package: &Package, sheet: usize) -> Result<Vec<Hyperlink>> {
    let related = package.sheet_relationships(sheet)?;
    let mut links = Links::new(&package.options.limits);
    each(package, sheet, HLINK, |mut record| {
        let (range, id, place) = (record.range()?, record.text()?, record.text()?);
        links.add(range, related.link_target(&id, &place).unwrap_or_default())
    })?;
    Ok(links.finish())
}

pub(super) fn hidden_columns(package: &Package, sheet: usize) -> Result<Vec<u32>> {
    const HIDDEN: u16 = 1;
    let mut hidden = HiddenColumns::new(&package.options.limits);
    each(package, sheet, COL_INFO, |mut record| {
        let span = record.index()?..record.index()? + 1;
        let _width_and_style = record.bytes(8)?;
        if record.u16()? & HIDDEN != 0 {
            hidden.add(span)?;
        }
        Ok(())
    })?;
    hidden.finish()
}

/// Visits the sheet's records of one type.
fn each(
    package: &Package,
    sheet: usize,
    kind: u16,
    mut visit: impl FnMut(Record<'_>) -> Result<()>,
) -> Result<()> {
    let name = package.sheet_part(sheet)?;
    read_part(
        &package.archive,
        name,
        Limit::InflatedBytes,
        END_SHEET,
        |record| {
            if record.kind == kind {
                visit(record)
            } else {
                Ok(())
            }
        },
    )
}
