//! The styles part: the number format of each cell style.

use super::record::{BEGIN_CELL_XFS, END_CELL_XFS, END_STYLE_SHEET, FMT, Record, XF};
use super::stream::read_part;
use crate::error::Result;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::styles::{Styles, StylesBuilder};

pub(super) fn read(package: &Package) -> Result<Styles> {
    let Some(name) = package.related_part("styles") else {
        return Ok(Styles::default());
    };
    let mut styles = StylesBuilder::new(&package.options.limits);
    // Named styles are a list of the same records.
    let mut in_cell_styles = false;
    let visit = |mut record: Record<'_>| {
        match record.kind {
            FMT => styles.add_format(record.u16()?.into(), &record.text()?)?,
            BEGIN_CELL_XFS | END_CELL_XFS => in_cell_styles = record.kind == BEGIN_CELL_XFS,
            XF if in_cell_styles => {
                let _parent = record.u16()?;
                styles.add_style(record.u16()?.into())?;
            }
            _ => {}
        }
        Ok(())
    };
    read_part(
        &package.archive,
        &name,
        Limit::MetadataPartBytes,
        END_STYLE_SHEET,
        visit,
    )?;
    styles.finish()
}
