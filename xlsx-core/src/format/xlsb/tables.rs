//! A table part.

use super::record::{BEGIN_LIST, BEGIN_LIST_COL, END_LIST, Record};
use super::stream::Records;
use crate::container::part::Part;
use crate::error::{Error, Result};
use crate::extras::Table;
use crate::limits::Limit;

pub(super) fn read(part: Part, sheet: &str) -> Result<Table> {
    let mut memory = part.limits().meter(Limit::ListBytes);
    let mut table = None;
    Records::new(part, END_LIST).visit(|mut record| {
        match (record.kind, &mut table) {
            (BEGIN_LIST, _) => table = Some(without_columns(record, sheet)?),
            (BEGIN_LIST_COL, Some(table)) => {
                let _ids_and_formats = record.bytes(24)?;
                let (_unique_name, caption) = (record.text()?, record.text()?);
                memory.add_item(&caption, caption.len())?;
                table.columns.push(caption);
            }
            _ => {}
        }
        Ok(())
    })?;
    table.ok_or_else(|| Error::damaged("the table has no range"))
}

fn without_columns(mut record: Record<'_>, sheet: &str) -> Result<Table> {
    let range = record.range()?;
    let _type_and_id = record.bytes(8)?;
    let (header_rows, totals_rows) = (record.u32()?, record.u32()?);
    let _flags_formats_and_connection = record.bytes(32)?;
    let (name, display_name) = (record.text()?, record.text()?);
    Ok(Table {
        name: if display_name.is_empty() {
            name
        } else {
            display_name
        },
        sheet: sheet.to_owned(),
        range,
        columns: Vec::new(),
        has_header: header_rows > 0,
        has_totals: totals_rows > 0,
    })
}
