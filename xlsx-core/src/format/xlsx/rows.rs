//! The rows of a worksheet part.

use std::sync::Arc;

use super::cell::RowState;
use super::shortcut::{self, RowDigits};
use crate::batch::Batch;
use crate::error::{Error, Quoted, Result};
use crate::format::BatchSource;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::strings::SharedStrings;
use crate::xml::{ItemParser, Items, Reader, Scanner, Step, Stop, Tag, is_true};

pub(super) fn open(
    package: &Package,
    sheet: usize,
    formulas: bool,
    strings: Arc<SharedStrings>,
) -> Result<Box<dyn BatchSource>> {
    let name = package.sheet_part(sheet)?;
    let mut reader = Reader::new(package.archive.part(name, Limit::InflatedBytes)?);
    let has_rows = enter_sheet_data(&mut reader).map_err(|error| error.within(name))?;
    let items = has_rows.then(|| {
        Items::new(
            reader,
            RowParser { formulas, strings },
            package.options.threads,
        )
    });
    Ok(Box::new(Rows {
        part: name.to_owned(),
        items,
    }))
}

/// Says `false`, at the end of the part, if it has no `sheetData`.
fn enter_sheet_data(reader: &mut Reader) -> Result<bool> {
    let root = reader.root()?.local_name();
    if root != "worksheet" {
        return Err(Error::damaged(format!(
            "it holds a {}, not a worksheet",
            Quoted(root)
        )));
    }
    while let Some(tag) = reader.child()? {
        if tag.local_name() == "sheetData" {
            return Ok(true);
        }
        reader.skip()?;
    }
    reader.finish().map(|()| false)
}

struct Rows {
    part: String,
    items: Option<Items<RowParser>>,
}

impl BatchSource for Rows {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        let Some(items) = &mut self.items else {
            return Ok(false);
        };
        let more = items.next(batch);
        batch.progress = items.progress();
        more.map_err(|error| error.within(&self.part))
    }

    fn reads_ahead(&self) -> bool {
        true
    }
}

struct RowParser {
    formulas: bool,
    strings: Arc<SharedStrings>,
}

/// What a row's start tag says.
#[derive(Clone, Copy, Default)]
struct RowHead<'a> {
    index: Option<u32>,
    hidden: bool,
    /// How the tag goes on after its number, which the next row will most likely repeat.
    spelling: &'a str,
}

impl ItemParser for RowParser {
    type Output = Batch;
    const ITEM: &'static str = "row";

    fn parse(&self, scanner: &mut Scanner<'_>, list: &Tag<'_>, batch: &mut Batch) -> Step<()> {
        batch.clear();
        let mut head = RowHead::default();
        loop {
            scanner.commit();
            let whole_rows = batch.rows.len();
            match self.read_row(scanner, list, &mut head, batch) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(Stop::CutOff) => {
                    batch.truncate(whole_rows);
                    self.strings.prefetch(batch);
                    return Err(Stop::CutOff);
                }
                Err(failed) => return Err(failed),
            }
        }
    }
}

impl RowParser {
    /// Reads the next child of `sheetData`, and says `false` if there is none.
    #[inline]
    fn read_row<'a>(
        &self,
        scanner: &mut Scanner<'a>,
        list: &Tag<'_>,
        head: &mut RowHead<'a>,
        batch: &mut Batch,
    ) -> Step<bool> {
        let start = scanner.rest();
        let numbered = shortcut::row_number(start);
        let tag = match numbered {
            Some((index, _, len))
                if !head.spelling.is_empty() && start[len..].starts_with(head.spelling) =>
            {
                scanner.advance(len + head.spelling.len());
                head.index = Some(index);
                Tag {
                    name: Self::ITEM,
                    attributes: "",
                    is_empty: head.spelling.ends_with("/>"),
                }
            }
            _ => {
                let Some(tag) = scanner.child(list)? else {
                    return Ok(false);
                };
                if tag.local_name() != Self::ITEM {
                    return scanner.skip(&tag).map(|()| true);
                }
                let tag_len = start.len() - scanner.rest().len();
                *head = read_head(
                    &tag,
                    numbered.map_or("", |(_, _, len)| &start[len..tag_len]),
                )?;
                tag
            }
        };
        batch.start_row(head.index, head.hidden);
        let digits = numbered
            .map(|(_, digits, _)| digits)
            .or_else(|| head.index.and_then(RowDigits::of));
        if !tag.is_empty {
            RowState::new(head.index, head.hidden, digits, self.formulas)
                .read_cells(scanner, &tag, batch)?;
        }
        scanner
            .limits()
            .check(Limit::RowBytes, (start.len() - scanner.rest().len()) as u64)?;
        Ok(true)
    }
}

fn read_head<'a>(tag: &Tag<'_>, spelling: &'a str) -> Result<RowHead<'a>> {
    let mut head = RowHead {
        spelling,
        ..RowHead::default()
    };
    for attribute in tag.attributes() {
        let attribute = attribute?;
        match attribute.name {
            "r" => {
                head.index = attribute
                    .parsed::<std::num::NonZeroU32>()?
                    .map(|number| number.get() - 1)
            }
            "hidden" => head.hidden = is_true(&attribute.value()?),
            _ => {}
        }
    }
    Ok(head)
}

#[cfg(test)]
mod tests;
