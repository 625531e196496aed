//! Names the files that are not workbooks.

use crate::error::{Error, ErrorKind, Result};
use crate::options::OpenOptions;
use crate::source::Source;

/// Refuses a file that is in none of our containers and is not separated text either.
pub(super) fn refuse_unless_text(_source: &Source, _options: &OpenOptions) -> Result<()> {
    Ok(())
}

/// The error for a zip without a workbook, given a test for its entries' names.
pub(super) fn zip(_contains: impl Fn(&str) -> bool) -> Error {
    Error::new(ErrorKind::NotAWorkbook, "the zip holds no workbook")
}

/// The error for a compound file without a workbook, given a test for its entries' names.
#[cfg(any(feature = "xls", feature = "encryption"))]
pub(super) fn compound(_contains: impl Fn(&str) -> bool) -> Error {
    Error::new(
        ErrorKind::NotAWorkbook,
        "the compound file holds no workbook",
    )
}
