//! The styles part: the number format of each cell style.

use super::text::decode_escapes;
use crate::error::Result;
use crate::format::office::Package;
use crate::styles::{Styles, StylesBuilder};
use crate::xml::{Reader, Tag};

pub(super) fn read(package: &Package) -> Result<Styles> {
    let Some(name) = package.related_part("styles") else {
        return Ok(Styles::default());
    };
    Reader::read_part(&package.archive, &name, |reader| {
        let mut styles = StylesBuilder::new(reader.limits());
        while let Some(tag) = reader.child()? {
            match tag.local_name() {
                "numFmts" => read_list(reader, "numFmt", &mut |tag| add_format(tag, &mut styles))?,
                "cellXfs" => read_list(reader, "xf", &mut |tag| {
                    styles.add_style(tag.parsed("numFmtId")?.unwrap_or(0))
                })?,
                _ => reader.skip()?,
            }
        }
        styles.finish()
    })
}

fn add_format(tag: &Tag<'_>, styles: &mut StylesBuilder) -> Result<()> {
    let (Some(id), Some(code)) = (tag.parsed("numFmtId")?, tag.attribute("formatCode")?) else {
        return Ok(());
    };
    let mut code = code.into_owned();
    decode_escapes(&mut code, 0);
    styles.add_format(id, &code)
}

fn read_list(
    reader: &mut Reader,
    item: &str,
    add: &mut dyn FnMut(&Tag<'_>) -> Result<()>,
) -> Result<()> {
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            // Hancom Office offers a style in two versions, of which the fallback is the standard
            // one (ECMA-376 part 3). Passing over both would shift every later style.
            "AlternateContent" | "Fallback" => read_list(reader, item, add)?,
            name => {
                if name == item {
                    add(&tag)?;
                }
                reader.skip()?;
            }
        }
    }
    Ok(())
}
