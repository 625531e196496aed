//! What a worksheet part lists around its rows: columns before them, merges and links after.

use super::element::{attribute_text, each_child};
use super::reference::{COLUMNS, ROWS};
use crate::error::Result;
use crate::extras::{HiddenColumns, Hyperlink, LAST_INDEX, Links};
use crate::format::office::Package;
use crate::limits::Limit;
use crate::position::{Position, Range};
use crate::xml::{Reader, Tag};

pub(super) fn merged_ranges(package: &Package, sheet: usize) -> Result<Vec<Range>> {
    let mut memory = package.options.limits.meter(Limit::ListBytes);
    let mut ranges = Vec::new();
    read_list(package, sheet, ["mergeCells", "mergeCell"], |tag| {
        if let Some(range) = tag.parsed::<Range>("ref")? {
            memory.add_item(&range, 0)?;
            ranges.push(closed(range));
        }
        Ok(())
    })?;
    Ok(ranges)
}

/// Some producers merge whole rows as `1:1`, which has no last column.
fn closed(range: Range) -> Range {
    let end = |last: u32, count: u32| if last >= LAST_INDEX { count - 1 } else { last };
    let last = range.last();
    Range::new(
        range.first(),
        Position::new(end(last.row, ROWS), end(last.column, COLUMNS)),
    )
}

pub(super) fn hyperlinks(package: &Package, sheet: usize) -> Result<Vec<Hyperlink>> {
    let related = package.sheet_relationships(sheet)?;
    let mut links = Links::new(&package.options.limits);
    read_list(package, sheet, ["hyperlinks", "hyperlink"], |tag| {
        let id = tag.relationship_id()?.unwrap_or_default();
        let place = attribute_text(tag, "location")?;
        if let Some(range) = tag.parsed("ref")?
            && let Some(target) = related.link_target(&id, &place)
        {
            links.add(range, target)?;
        }
        Ok(())
    })?;
    Ok(links.finish())
}

pub(super) fn hidden_columns(package: &Package, sheet: usize) -> Result<Vec<u32>> {
    let mut hidden = HiddenColumns::new(&package.options.limits);
    read_list(package, sheet, ["cols", "col"], |tag| {
        if tag.flag("hidden")? {
            let first: u32 = tag.parsed("min")?.unwrap_or(1);
            hidden.add(first.saturating_sub(1)..tag.parsed("max")?.unwrap_or(first))?;
        }
        Ok(())
    })?;
    hidden.finish()
}

/// Visits the items of a list that is a child of the root, and checks the part to its end.
fn read_list(
    package: &Package,
    sheet: usize,
    [list, item]: [&str; 2],
    mut visit: impl FnMut(&Tag<'_>) -> Result<()>,
) -> Result<()> {
    let name = package.sheet_part(sheet)?;
    let mut reader = Reader::new(package.archive.part(name, Limit::InflatedBytes)?);
    let mut read = || {
        reader.root()?;
        while let Some(tag) = reader.child()? {
            match tag.local_name() {
                "sheetData" => reader.skim()?,
                name if name == list => each_child(&mut reader, item, &mut visit)?,
                _ => reader.skip()?,
            }
        }
        reader.finish()
    };
    read().map_err(|error| error.within(name))
}
