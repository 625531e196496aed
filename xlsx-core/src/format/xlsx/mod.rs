//! Office Open XML workbooks: xlsx, xlsm and xltx (ECMA-376 part 1, clause 18).

mod cell;
mod element;
mod formulas;
mod layout;
mod names;
mod notes;
mod reference;
mod rows;
mod shortcut;
mod strings;
mod styles;
mod tables;
mod text;
pub(super) mod threads;
mod workbook;

use super::office::Package;
use super::{Book, FileFormat, SheetRows};
use crate::date::DateSystem;
use crate::error::Result;
use crate::extras::{Comment, DefinedName, Hyperlink, Properties, Table};
use crate::limits::{Allowance, Limit};
use crate::position::Range;
use crate::workbook::SheetInfo;
use crate::xml::Reader;

struct Xlsx {
    package: Package,
    shared_formulas: Allowance,
}

pub(super) fn open(mut package: Package) -> Result<Box<dyn Book>> {
    package.date_system = workbook::read(&mut package)?;
    Ok(Box::new(Xlsx {
        shared_formulas: package.allowance(Limit::RepeatedCells),
        package,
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
        self.package.date_system
    }

    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows> {
        let package = &self.package;
        let styles = package.styles.get(|| styles::read(package))?;
        let strings = package.strings.get(|| strings::read(package))?;
        let mut rows = SheetRows {
            batches: rows::open(package, sheet, formulas, strings.clone())?,
            styles,
            strings,
        };
        if formulas {
            let limits = package.options.limits;
            rows.batches = Box::new(formulas::Expanded::new(
                rows.batches,
                limits,
                self.shared_formulas.share(sheet),
            ));
        }
        Ok(rows)
    }

    fn merged_ranges(&self, sheet: usize) -> Result<Vec<Range>> {
        layout::merged_ranges(&self.package, sheet)
    }

    fn comments(&self, sheet: usize) -> Result<Vec<Comment>> {
        threads::with_notes(&self.package, sheet, |part| {
            notes::read(&mut Reader::new(part))
        })
    }

    fn hyperlinks(&self, sheet: usize) -> Result<Vec<Hyperlink>> {
        layout::hyperlinks(&self.package, sheet)
    }

    fn hidden_columns(&self, sheet: usize) -> Result<Vec<u32>> {
        layout::hidden_columns(&self.package, sheet)
    }

    fn tables(&self) -> Result<Vec<Table>> {
        (self.package).tables(|part, sheet| tables::read(&mut Reader::new(part), sheet))
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        names::read(&self.package)
    }

    fn properties(&self) -> Result<Properties> {
        self.package.properties()
    }
}
