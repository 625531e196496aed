//! Finds the cells that a table's name or a defined name stands for.

use super::{DefinedName, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::position::{Position, Range};
use crate::sheet::Sheet;
use crate::workbook::{Workbook, not_found};

impl Workbook {
    /// The header and data of an Excel table, without its totals row. Letter case is ignored.
    ///
    /// # Errors
    ///
    /// If there is no such table; the error lists the tables. And as for [`tables`](Self::tables).
    pub fn table(&self, name: &str) -> Result<Sheet> {
        let mut tables = self.tables()?;
        let wanted = folded(name);
        let Some(found) = (tables.iter()).position(|table| folded(&table.name) == wanted) else {
            let names = tables.iter().map(|table| &table.name);
            let problem = format_args!("no table is named {name:?}");
            return Err(not_found(problem, names, "no tables"));
        };
        let table = tables.swap_remove(found);
        let sheet = self.sheet(&table.sheet)?.within(without_totals(&table)?);
        Ok(sheet.of_table(table))
    }

    /// The cells that a defined name stands for. Letter case is ignored.
    ///
    /// A name of the whole workbook comes before one that is known on a single sheet.
    /// `Sheet2!Prices` asks for that sheet's own.
    ///
    /// # Errors
    ///
    /// If there is no such name, in which case the error lists the names; if several sheets have
    /// it; or if it is not one range. And as for [`defined_names`](Self::defined_names).
    pub fn named_range(&self, name: &str) -> Result<Sheet> {
        let names = self.defined_names()?;
        let (sheet, range) = find_name(&names, name)?.target.as_ref().ok_or_else(|| {
            Error::new(
                ErrorKind::NotFound,
                format!("the name {name:?} does not stand for one range of cells in this workbook"),
            )
        })?;
        Ok(self.sheet(sheet)?.within(*range))
    }
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

fn without_totals(table: &Table) -> Result<Range> {
    let (first, last) = (table.range.first(), table.range.last());
    if table.has_totals && first.row == last.row {
        let name = &table.name;
        return Err(Error::damaged(format!(
            "the table {name:?} has no rows but its totals"
        )));
    }
    let last_row = last.row - u32::from(table.has_totals);
    Ok(Range::new(first, Position::new(last_row, last.column)))
}

fn find_name<'a>(names: &'a [DefinedName], asked: &str) -> Result<&'a DefinedName> {
    let (sheet, wanted) = match asked.rsplit_once('!') {
        Some((sheet, name)) => (Some(folded(&unquoted(sheet.trim()))), folded(name)),
        None => (None, folded(asked)),
    };
    let alike: Vec<_> = (names.iter())
        .filter(|name| folded(&name.name) == wanted)
        .collect();
    let in_scope = (alike.iter()).find(|name| name.scope.as_deref().map(folded) == sheet);
    match (in_scope, &alike[..], sheet) {
        (Some(name), ..) | (None, [name], None) => Ok(name),
        (None, [_, _, ..], None) => Err(not_found(
            format_args!("{asked:?} is defined on several sheets, so name the sheet too"),
            alike.into_iter().map(qualified),
            "no names",
        )),
        _ => Err(not_found(
            format_args!("no range is named {asked:?}"),
            (names.iter().filter(|name| name.target.is_some())).map(qualified),
            "no named ranges",
        )),
    }
}

fn qualified(name: &DefinedName) -> String {
    match &name.scope {
        Some(sheet) => format!("{sheet}!{}", name.name),
        None => name.name.clone(),
    }
}

/// A sheet's name without the quotes that a formula may put around it.
pub(crate) fn unquoted(sheet: &str) -> String {
    let inside = (sheet.strip_prefix('\'')).and_then(|rest| rest.strip_suffix('\''));
    inside.map_or_else(|| sheet.to_owned(), |inside| inside.replace("''", "'"))
}
