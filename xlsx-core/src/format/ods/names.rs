//! Named ranges, and the addresses in them and in links (ODF 1.3 part 3, 9.2 and 9.4.11).

use super::attribute;
use super::content::Content;
use crate::error::Result;
use crate::extras::DefinedName;
use crate::limits::{Limit, Meter};
use crate::position::Range;
use crate::xml::Reader;

pub(super) fn read(content: &Content) -> Result<Vec<DefinedName>> {
    let mut reader = content.spreadsheet(false)?;
    let (mut names, mut memory) = (Vec::new(), reader.limits().meter(Limit::ListBytes));
    let (top, mut sheets, mut scope) = (reader.depth(), content.sheets.iter(), None);
    while reader.depth() >= top {
        let is_top = reader.depth() == top;
        match reader.child()?.map(|tag| tag.local_name()) {
            Some("table") if is_top => scope = sheets.next().map(|sheet| &sheet.name),
            Some("named-expressions") => {
                read_list(
                    &mut reader,
                    scope.filter(|_| !is_top),
                    &mut names,
                    &mut memory,
                )?;
            }
            Some(_) => reader.skip()?,
            None => {}
        }
    }
    Ok(names)
}

fn read_list(
    reader: &mut Reader,
    scope: Option<&String>,
    names: &mut Vec<DefinedName>,
    memory: &mut Meter,
) -> Result<()> {
    while let Some(tag) = reader.child()? {
        if let Some(name) = attribute(&tag, "name")? {
            let address = attribute(&tag, "cell-range-address")?.unwrap_or_default();
            let text = name.len() + address.len() + scope.map_or(0, String::len);
            let name = DefinedName {
                name,
                scope: scope.cloned(),
                target: target(&address),
            };
            memory.add_item(&name, text)?;
            names.push(name);
        }
        reader.skip()?;
    }
    Ok(())
}

/// Reads `$'My sheet'.$A$1:.$B$2`, unless it lies on several sheets or in another file.
fn target(address: &str) -> Option<(String, Range)> {
    let (sheet, cells) = split_sheet(address)?;
    let range = match cells.split_once(':') {
        None => cells.parse(),
        Some((first, last)) => match split_sheet(last) {
            Some((other, _)) if !other.is_empty() && other != sheet => return None,
            split => format!("{first}:{}", split.map_or(last, |(_, last)| last)).parse(),
        },
    };
    Some((sheet, range.ok()?)).filter(|(sheet, _)| !sheet.is_empty())
}

/// A sheet's name, and what follows its dot.
fn split_sheet(address: &str) -> Option<(String, &str)> {
    let address = address.strip_prefix('$').unwrap_or(address);
    let Some(quoted) = address.strip_prefix('\'') else {
        return address
            .split_once('.')
            .map(|(sheet, rest)| (sheet.to_owned(), rest));
    };
    // A quote in the name is doubled, so the name ends after an odd one.
    let (end, _) = (quoted.match_indices('\'').step_by(2))
        .find(|(quote, _)| !quoted[quote + 1..].starts_with('\''))?;
    Some((
        quoted[..end].replace("''", "'"),
        quoted[end + 1..].strip_prefix('.')?,
    ))
}

/// A link's target, with a place in the workbook spelled as Excel does: `#Sheet2!A1`.
pub(super) fn link_target(href: &str) -> String {
    match href.strip_prefix('#').and_then(target) {
        Some((sheet, range)) if sheet.chars().all(|c| c.is_alphanumeric() || c == '_') => {
            format!("#{sheet}!{range}")
        }
        Some((sheet, range)) => format!("#'{}'!{range}", sheet.replace('\'', "''")),
        None => href.to_owned(),
    }
}
