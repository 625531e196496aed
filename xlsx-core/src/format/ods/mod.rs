//! OpenDocument spreadsheets (ODF 1.3 part 3, chapter 9).

mod cell;
mod content;
mod extras;
mod names;
mod number_style;
mod package;
mod paragraph;
mod rows;
mod spelling;
mod styles;
mod table;

use std::sync::Arc;

use self::content::Content;
use self::table::TableReader;
use super::{Book, FileFormat, SheetRows};
use crate::container::zip::Archive;
use crate::error::Result;
use crate::extras::{Comment, DefinedName, Hyperlink, Properties};
use crate::options::OpenOptions;
use crate::position::Range;
use crate::workbook::SheetInfo;
use crate::xml::Tag;

struct Ods(Arc<Content>);

pub(super) fn open(archive: Archive, options: &OpenOptions) -> Result<Box<dyn Book>> {
    package::refuse_encrypted(&archive)?;
    Ok(Box::new(Ods(Arc::new(Content::survey(
        archive,
        options.threads,
    )?))))
}

impl Ods {
    fn read_table<T>(
        &self,
        sheet: usize,
        read: impl FnOnce(&mut TableReader) -> Result<T>,
    ) -> Result<T> {
        let mut table = TableReader::open(self.0.clone(), sheet)?;
        read(&mut table).map_err(|error| error.within(content::PART))
    }
}

impl Book for Ods {
    fn format(&self) -> FileFormat {
        FileFormat::Ods
    }

    fn sheets(&self) -> &[SheetInfo] {
        &self.0.sheets
    }

    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows> {
        if formulas {
            return Err(self.format().not_decoded("formulas"));
        }
        Ok(SheetRows {
            batches: Box::new(rows::Rows::new(TableReader::open(self.0.clone(), sheet)?)),
            styles: self.0.styles.formats.clone(),
            strings: Arc::default(),
        })
    }

    fn merged_ranges(&self, sheet: usize) -> Result<Vec<Range>> {
        self.read_table(sheet, extras::merged_ranges)
    }

    fn comments(&self, sheet: usize) -> Result<Vec<Comment>> {
        self.read_table(sheet, extras::comments)
    }

    fn hyperlinks(&self, sheet: usize) -> Result<Vec<Hyperlink>> {
        self.read_table(sheet, extras::hyperlinks)
    }

    fn hidden_columns(&self, sheet: usize) -> Result<Vec<u32>> {
        self.read_table(sheet, TableReader::hidden_columns)
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        names::read(&self.0).map_err(|error| error.within(content::PART))
    }

    fn properties(&self) -> Result<Properties> {
        package::properties(&self.0.archive)
    }
}

/// A name without its prefix. Every attribute in ODF has one, and a producer may choose it.
#[inline]
fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

fn attribute(tag: &Tag<'_>, local_name: &str) -> Result<Option<String>> {
    for attribute in tag.attributes() {
        let attribute = attribute?;
        if local(attribute.name) == local_name {
            return Ok(Some(attribute.value()?.into_owned()));
        }
    }
    Ok(None)
}

/// An attribute that counts something, such as repetitions.
fn count(tag: &Tag<'_>, local_name: &str) -> Result<Option<u32>> {
    for attribute in tag.attributes() {
        let attribute = attribute?;
        if local(attribute.name) == local_name {
            return attribute.parsed();
        }
    }
    Ok(None)
}
