//! Office Open XML workbooks: xlsx, xlsm and xltx (ECMA-376 part 1, clause 18).

mod cell;
mod rows;
mod shortcut;
mod strings;
mod styles;
mod text;
mod workbook;

use super::office::{Lazy, Package};
use super::{Book, FileFormat, SheetRows};
use crate::date::DateSystem;
use crate::error::Result;
use crate::strings::SharedStrings;
use crate::styles::Styles;
use crate::workbook::SheetInfo;

struct Xlsx {
    package: Package,
    date_system: DateSystem,
    styles: Lazy<Styles>,
    strings: Lazy<SharedStrings>,
}

pub(super) fn open(mut package: Package) -> Result<Box<dyn Book>> {
    let date_system = workbook::read(&mut package)?;
    Ok(Box::new(Xlsx {
        package,
        date_system,
        styles: Lazy::default(),
        strings: Lazy::default(),
    }))
}

impl Book for Xlsx {
    fn format(&self) -> FileFormat {
        FileFormat::Xlsx
    }

    fn sheets(&self) -> &[SheetInfo] {
        &self.package.sheets
    }

    fn date_system(&self) -> DateSystem {
        self.date_system
    }

    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows> {
        Ok(SheetRows {
            styles: self.styles.get(|| styles::read(&self.package))?,
            strings: self.strings.get(|| strings::read(&self.package))?,
            batches: rows::open(&self.package, sheet, formulas)?,
        })
    }
}
