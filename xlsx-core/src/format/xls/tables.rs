//! The tables of a sheet, which Excel 2003 calls lists ([MS-XLS] 2.4.114, 2.5.266).

use super::kind;
use super::layout::read_range;
use super::records::Records;
use super::stream::Substream;
use super::text::Version;
use crate::container::fields::Fields;
use crate::error::{Error, Result};
use crate::extras::Table;
use crate::format::FileFormat;
use crate::limits::Meter;

// Where a table's data comes from.
const OWN_CELLS: u32 = 0;
const QUERY: u32 = 3;

pub(super) fn read(sheet: &Substream, sheet_name: &str, memory: &mut Meter) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    sheet.each_record(|kind, records| {
        if matches!(kind, kind::FEATURE_11 | kind::FEATURE_12) {
            tables.push(read_table(records, sheet_name, memory)?);
        }
        Ok(())
    })?;
    Ok(tables)
}

fn read_table(records: &mut Records, sheet_name: &str, memory: &mut Meter) -> Result<Table> {
    const HAS_PROVIDER_NAME: u32 = 1 << 14;
    const HAS_ENTRY_ID: u32 = 1 << 20;
    let (_header, range, _feature) = (records.u32()?, read_range(records)?, records.array::<7>()?);
    let (ranges, _size) = (records.u16()?, records.array::<6>()?);
    records.skip(usize::from(ranges) * 8)?;

    let (origin, _id) = (records.u32()?, records.u32()?);
    if !matches!(origin, OWN_CELLS | QUERY) {
        return Err(FileFormat::Xls.not_decoded("tables that are linked to SharePoint or XML"));
    }
    let (has_header, has_totals) = (records.u32()? != 0, records.u32()? != 0);
    let (_sizes, flags, _cache) = (
        records.array::<12>()?,
        records.u32()?,
        records.array::<32>()?,
    );
    let (name, width) = (Version::Biff8.string(records)?, records.u16()?);
    if usize::from(width) != range.columns().count() {
        return Err(Error::damaged("the table's columns do not fit its range").within(name));
    }
    skip_string_if(records, flags & HAS_PROVIDER_NAME != 0)?;
    skip_string_if(records, flags & HAS_ENTRY_ID != 0)?;

    let mut table = Table {
        name,
        sheet: sheet_name.to_owned(),
        range,
        columns: Vec::new(),
        has_header,
        has_totals,
    };
    memory.add_item(&table, table.name.len() + table.sheet.len())?;
    for _ in 0..width {
        let column = read_column(records, origin, has_header)?;
        memory.add_item(&column, column.len())?;
        table.columns.push(column);
    }
    Ok(table)
}

/// The caption in a Feat11FieldDataItem (2.5.113). The rest is read only to find the next.
fn read_column(records: &mut Records, origin: u32, has_header: bool) -> Result<String> {
    const HAS_FILTER: u32 = 1;
    const HAS_TOTAL_FORMULA: u32 = 1 << 7;
    const TOTAL_IS_ARRAY: u32 = 1 << 8;
    const HAS_HEADER_STYLE: u32 = 1 << 9;
    const HAS_TOTAL_LABEL: u32 = 1 << 10;
    let _id_and_types = records.array::<16>()?;
    let (total_format_bytes, _style, flags) = (records.u32()?, records.u32()?, records.u32()?);
    let (new_row_format_bytes, _style) = (records.u32()?, records.u32()?);
    let _field_name = Version::Biff8.string(records)?;
    let caption = Version::Biff8.string(records)?;

    records.skip(total_format_bytes as usize)?;
    records.skip(new_row_format_bytes as usize)?;
    if flags & HAS_FILTER != 0 {
        let (filter_bytes, _unused) = (records.u32()?, records.u16()?);
        records.skip(filter_bytes as usize)?;
    }
    if flags & TOTAL_IS_ARRAY != 0 {
        return Err(FileFormat::Xls.not_decoded("tables with an array formula as a total"));
    }
    if flags & HAS_TOTAL_FORMULA != 0 {
        let formula_bytes = records.u16()?;
        records.skip(formula_bytes.into())?;
    }
    skip_string_if(records, flags & HAS_TOTAL_LABEL != 0)?;
    if origin == QUERY {
        let _query_field = records.u32()?;
    }
    if !has_header {
        let header_format_bytes = records.u32()?;
        records.skip(header_format_bytes as usize)?;
        skip_string_if(records, flags & HAS_HEADER_STYLE != 0)?;
    }
    Ok(caption)
}

fn skip_string_if(records: &mut Records, is_present: bool) -> Result<()> {
    if is_present {
        Version::Biff8.string(records)?;
    }
    Ok(())
}
