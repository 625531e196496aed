//! Excel's binary workbook ([MS-XLSB]): the package of xlsx, with records in place of XML.

mod comments;
mod layout;
mod names;
mod record;
mod rows;
mod stream;
mod strings;
mod styles;
mod tables;
mod workbook;

use super::office::Package;
use super::xlsx::threads;
use super::{Book, FileFormat, SheetRows};
use crate::date::DateSystem;
use crate::error::Result;
use crate::extras::{Comment, DefinedName, Hyperlink, Properties, Table};
use crate::position::Range;
use crate::workbook::SheetInfo;

struct Xlsb {
    package: Package,
}

pub(super) fn open(mut package: Package) -> Result<Box<dyn Book>> {
    package.date_system = workbook::read(&mut package)?;
    Ok(Box::new(Xlsb { package }))
}

impl Book for Xlsb {
    fn format(&self) -> FileFormat {
        FileFormat::Xlsb
    }

    fn sheets(&self) -> &[SheetInfo] {
        &self.package.sheets
    }

    fn date_system(&self) -> DateSystem {
        self.package.date_system
    }

    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows> {
        if formulas {
            return Err(self.format().not_decoded("formulas"));
        }
        let package = &self.package;
        Ok(SheetRows {
            styles: package.styles.get(|| styles::read(package))?,
            strings: package.strings.get(|| strings::read(package))?,
            batches: Box::new(rows::Rows::open(package, sheet)?),
        })
    }

    fn merged_ranges(&self, sheet: usize) -> Result<Vec<Range>> {
        layout::merged_ranges(&self.package, sheet)
    }

    fn comments(&self, sheet: usize) -> Result<Vec<Comment>> {
        threads::with_notes(&self.package, sheet, comments::read)
    }

    fn hyperlinks(&self, sheet: usize) -> Result<Vec<Hyperlink>> {
        layout::hyperlinks(&self.package, sheet)
    }

    fn hidden_columns(&self, sheet: usize) -> Result<Vec<u32>> {
        layout::hidden_columns(&self.package, sheet)
    }

    fn tables(&self) -> Result<Vec<Table>> {
        self.package.tables(tables::read)
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        names::read(&self.package)
    }

    fn properties(&self) -> Result<Properties> {
        self.package.properties()
    }
}
