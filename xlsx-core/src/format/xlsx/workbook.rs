//! The workbook part: the list of sheets, and the date system.

use super::text::decode_escapes;
use crate::date::DateSystem;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::format::office::Package;
use crate::limits::Limit;
use crate::workbook::Visibility;
use crate::xml::Reader;

/// Adds the sheets to the package.
pub(super) fn read(package: &mut Package) -> Result<DateSystem> {
    let name = package.workbook.clone();
    let mut reader = Reader::new(package.archive.part(&name, Limit::MetadataPartBytes)?);
    read_root(&mut reader, package).map_err(|error| error.within(name))
}

fn read_root(reader: &mut Reader, package: &mut Package) -> Result<DateSystem> {
    let root = reader.root()?.local_name();
    if root != "workbook" {
        return Err(Error::new(
            ErrorKind::NotAWorkbook,
            format!("the file holds a {}, not a workbook", Quoted(root)),
        ));
    }
    let mut date_system = DateSystem::From1900;
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "sheets" => read_sheets(reader, package)?,
            name => {
                if name == "workbookPr" && tag.flag("date1904")? {
                    date_system = DateSystem::From1904;
                }
                reader.skip()?;
            }
        }
    }
    reader.finish()?;
    Ok(date_system)
}

fn read_sheets(reader: &mut Reader, package: &mut Package) -> Result<()> {
    while let Some(tag) = reader.child()? {
        if tag.local_name() == "sheet" {
            let mut name = tag.attribute("name")?.unwrap_or_default().into_owned();
            decode_escapes(&mut name, 0);
            let visibility = match tag.attribute("state")? {
                Some(state) if state.eq_ignore_ascii_case("hidden") => Visibility::Hidden,
                Some(state) if state.eq_ignore_ascii_case("veryHidden") => Visibility::VeryHidden,
                _ => Visibility::Visible,
            };
            package.add_sheet(
                name,
                visibility,
                &tag.relationship_id()?.unwrap_or_default(),
            )?;
        }
        reader.skip()?;
    }
    Ok(())
}
