//! The workbook part: the list of sheets, and the date system.

use super::record::{BUNDLE_SH, END_BOOK, Record, WB_PROP};
use super::stream::Records;
use crate::date::DateSystem;
use crate::error::Result;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::workbook::Visibility;

/// Adds the sheets to the package.
pub(super) fn read(package: &mut Package) -> Result<DateSystem> {
    const DATE_1904: u32 = 1;
    let part = package
        .archive
        .part(&package.workbook, Limit::MetadataPartBytes)?;
    let mut date_system = DateSystem::From1900;
    let read = Records::new(part, END_BOOK).visit(|mut record| {
        let kind = record.kind;
        match kind {
            WB_PROP if record.u32()? & DATE_1904 != 0 => date_system = DateSystem::From1904,
            BUNDLE_SH => add_sheet(record, package)?,
            _ => {}
        }
        Ok(())
    });
    read.map_err(|error| error.within(&package.workbook))?;
    Ok(date_system)
}

fn add_sheet(mut record: Record<'_>, package: &mut Package) -> Result<()> {
    let visibility = match record.u32()? {
        1 => Visibility::Hidden,
        2 => Visibility::VeryHidden,
        _ => Visibility::Visible,
    };
    let _tab_id = record.u32()?;
    let relationship_id = record.text()?;
    package.add_sheet(record.text()?, visibility, &relationship_id)
}
