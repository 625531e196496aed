//! A table part (ECMA-376 part 1, 18.5.1.2).

use super::element::{attribute_text, each_child};
use crate::error::{Error, Result};
use crate::extras::Table;
use crate::limits::Limit;
use crate::xml::Reader;

/// Reads a table from before its root element.
pub(super) fn read(reader: &mut Reader, sheet: &str) -> Result<Table> {
    let mut memory = reader.limits().meter(Limit::ListBytes);
    let root = reader.root()?;
    let mut table = Table {
        name: attribute_text(&root, "displayName")?,
        sheet: sheet.to_owned(),
        range: (root.parsed("ref")?).ok_or_else(|| Error::damaged("the table has no range"))?,
        columns: Vec::new(),
        has_header: root.parsed::<u32>("headerRowCount")?.unwrap_or(1) > 0,
        has_totals: root.parsed::<u32>("totalsRowCount")?.unwrap_or(0) > 0,
    };
    if table.name.is_empty() {
        table.name = attribute_text(&root, "name")?;
    }
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "tableColumns" => each_child(reader, "tableColumn", |column| {
                let name = attribute_text(column, "name")?;
                memory.add_item(&name, name.len())?;
                table.columns.push(name);
                Ok(())
            })?,
            _ => reader.skip()?,
        }
    }
    reader.finish().map(|()| table)
}
