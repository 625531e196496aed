//! The defined names of the workbook part (ECMA-376 part 1, 18.2.5).

use std::collections::HashMap;

use super::element::{attribute_text, content_text, each_named};
use super::reference::is_range;
use crate::error::{Error, Quoted, Result};
use crate::extras::{DefinedName, unquoted};
use crate::format::office::Package;
use crate::limits::Limit;
use crate::position::Range;
use crate::xml::Reader;

/// The names of the sheets, by their lower case.
type SheetNames<'a> = HashMap<String, &'a str>;

pub(super) fn read(package: &Package) -> Result<Vec<DefinedName>> {
    let sheets: SheetNames<'_> = (package.sheets.iter())
        .map(|sheet| (sheet.name.to_lowercase(), sheet.name.as_str()))
        .collect();
    let mut memory = package.options.limits.meter(Limit::ListBytes);
    let mut names = Vec::new();
    let mut read_list = |reader: &mut Reader| {
        while let Some(tag) = reader.child()? {
            if tag.local_name() != "definedName" {
                reader.skip()?;
                continue;
            }
            let name = attribute_text(&tag, "name")?;
            let scope = (tag.parsed("localSheetId")?).map(|sheet| scope(package, sheet, &name));
            let defined = DefinedName {
                name,
                scope: scope.transpose()?,
                target: target(&content_text(reader)?, &sheets),
            };
            let scope_len = defined.scope.as_ref().map_or(0, String::len);
            let sheet_len = defined.target.as_ref().map_or(0, |target| target.0.len());
            memory.add_item(&defined, defined.name.len() + scope_len + sheet_len)?;
            names.push(defined);
        }
        Ok(())
    };
    Reader::read_part(&package.archive, &package.workbook, |reader| {
        each_named(reader, "definedNames", &mut read_list)
    })?;
    Ok(names)
}

fn scope(package: &Package, sheet: usize, name: &str) -> Result<String> {
    let sheet = package
        .sheets
        .get(sheet)
        .ok_or_else(|| Error::damaged(format!("the name {} belongs to no sheet", Quoted(name))))?;
    Ok(sheet.name.clone())
}

/// The sheet and cells, if the formula is one range of this workbook and nothing else.
fn target(formula: &str, sheets: &SheetNames<'_>) -> Option<(String, Range)> {
    let (sheet, cells) = formula.trim().trim_start_matches('=').rsplit_once('!')?;
    let sheet = sheets.get(&unquoted(sheet).to_lowercase())?;
    let range = cells.parse().ok().filter(|_| is_range(cells))?;
    Some(((*sheet).to_owned(), range))
}
