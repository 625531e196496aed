//! The seam between file formats and everything else.

#[cfg(feature = "csv")]
mod csv;
mod detect;
mod foreign;
mod lazy;
#[cfg(feature = "ods")]
mod ods;
mod office;
mod read_ahead;
#[cfg(any(feature = "xls", feature = "xlsb"))]
mod rk;
#[cfg(feature = "xls")]
mod xls;
#[cfg(feature = "xlsb")]
mod xlsb;
mod xlsx;

use std::fmt;
use std::sync::Arc;

pub(crate) use detect::open;
pub(crate) use read_ahead::read_ahead;

use crate::batch::Batch;
use crate::date::DateSystem;
use crate::error::{Error, ErrorKind, Result};
use crate::extras::{Comment, DefinedName, Hyperlink, Properties, Table};
use crate::position::Range;
use crate::strings::SharedStrings;
use crate::styles::Styles;
use crate::workbook::SheetInfo;

/// The format of a workbook, as its content shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// Office Open XML: xlsx, xlsm, xltx.
    Xlsx,
    /// Excel's binary workbook.
    Xlsb,
    /// Excel 5 to 2003.
    Xls,
    /// OpenDocument.
    Ods,
    /// Separated text: CSV and TSV.
    Csv {
        /// What stands between the fields.
        separator: char,
    },
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Xlsx => "xlsx",
            Self::Xlsb => "xlsb",
            Self::Xls => "xls",
            Self::Ods => "ods",
            Self::Csv { .. } => "CSV",
        })
    }
}

impl FileFormat {
    /// The error for something that the format can hold but that we do not decode.
    pub(crate) fn not_decoded(self, what: &str) -> Error {
        Error::new(
            ErrorKind::Unsupported,
            format!("{what} are not read from {self} files; save the file as xlsx"),
        )
    }
}

/// An open file of one format. A sheet is named by its place in `sheets`, and is a worksheet.
///
/// An empty list says that the file has none; what is not decoded is an error.
pub(crate) trait Book: Send + Sync {
    fn format(&self) -> FileFormat;

    fn sheets(&self) -> &[SheetInfo];

    fn date_system(&self) -> DateSystem {
        DateSystem::default()
    }

    /// Starts to read a sheet, with the text of its formulas if that is asked for.
    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows>;

    fn merged_ranges(&self, _sheet: usize) -> Result<Vec<Range>> {
        Err(self.format().not_decoded("merged ranges"))
    }

    fn comments(&self, _sheet: usize) -> Result<Vec<Comment>> {
        Err(self.format().not_decoded("comments"))
    }

    fn hyperlinks(&self, _sheet: usize) -> Result<Vec<Hyperlink>> {
        Err(self.format().not_decoded("hyperlinks"))
    }

    fn hidden_columns(&self, _sheet: usize) -> Result<Vec<u32>> {
        Err(self.format().not_decoded("hidden columns"))
    }

    fn tables(&self) -> Result<Vec<Table>> {
        Err(self.format().not_decoded("tables"))
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        Err(self.format().not_decoded("defined names"))
    }

    fn properties(&self) -> Result<Properties> {
        Err(self.format().not_decoded("properties"))
    }
}

/// A sheet's rows, with what gives their cells meaning.
pub(crate) struct SheetRows {
    pub(crate) batches: Box<dyn BatchSource>,
    pub(crate) styles: Arc<Styles>,
    pub(crate) strings: Arc<SharedStrings>,
}

pub(crate) trait BatchSource: Send {
    /// Adds the next rows to an empty batch, and says whether more may follow.
    ///
    /// On an error, the rows added so far are still delivered, except the last, which may be
    /// incomplete. It is not called again after `false` or an error.
    fn fill(&mut self, batch: &mut Batch) -> Result<bool>;

    /// Whether it puts a second thread to use by itself.
    fn reads_ahead(&self) -> bool {
        false
    }
}
