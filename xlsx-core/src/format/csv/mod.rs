//! CSV and TSV, as a workbook of one sheet whose cells are all text.

mod dialect;
mod record;
mod rows;
mod sniff;
mod text;

use std::sync::Arc;

use self::dialect::Dialect;
use self::rows::Rows;
use self::text::Text;
use super::{Book, FileFormat, SheetRows};
use crate::error::Result;
use crate::extras::{Comment, DefinedName, Hyperlink, Properties, Table};
use crate::options::OpenOptions;
use crate::position::Range;
use crate::source::Source;
use crate::workbook::{SheetInfo, SheetKind, Visibility};

struct CsvBook {
    source: Source,
    options: OpenOptions,
    dialect: Dialect,
    sheets: [SheetInfo; 1],
}

pub(super) fn open(source: Source, options: &OpenOptions) -> Result<Box<dyn Book>> {
    let dialect = Dialect::of(Text::new(source.clone(), options)?, options)?;
    Ok(Box::new(CsvBook {
        source,
        options: options.clone(),
        dialect,
        sheets: [SheetInfo {
            name: "Sheet1".into(),
            kind: SheetKind::Worksheet,
            visibility: Visibility::Visible,
        }],
    }))
}

impl Book for CsvBook {
    fn format(&self) -> FileFormat {
        FileFormat::Csv {
            separator: self.dialect.separator.into(),
        }
    }

    fn sheets(&self) -> &[SheetInfo] {
        &self.sheets
    }

    fn rows(&self, _sheet: usize, _formulas: bool) -> Result<SheetRows> {
        let text = Text::new(self.source.clone(), &self.options)?;
        Ok(SheetRows {
            batches: Box::new(Rows::new(text, self.dialect, self.options.limits)),
            styles: Arc::default(),
            strings: Arc::default(),
        })
    }

    fn merged_ranges(&self, _sheet: usize) -> Result<Vec<Range>> {
        Ok(Vec::new())
    }

    fn comments(&self, _sheet: usize) -> Result<Vec<Comment>> {
        Ok(Vec::new())
    }

    fn hyperlinks(&self, _sheet: usize) -> Result<Vec<Hyperlink>> {
        Ok(Vec::new())
    }

    fn hidden_columns(&self, _sheet: usize) -> Result<Vec<u32>> {
        Ok(Vec::new())
    }

    fn tables(&self) -> Result<Vec<Table>> {
        Ok(Vec::new())
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        Ok(Vec::new())
    }

    fn properties(&self) -> Result<Properties> {
        Ok(Properties::default())
    }
}
