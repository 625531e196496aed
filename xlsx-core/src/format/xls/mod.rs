//! Excel 5 to 2003.

use super::Book;
use crate::container::cfb::Compound;
use crate::error::{Error, Result};
use crate::options::OpenOptions;
use crate::source::Source;

/// Opens a compound file that holds a `Workbook` or `Book` stream.
pub(super) fn open(_file: Compound, _options: &OpenOptions) -> Result<Box<dyn Book>> {
    Err(Error::damaged("xls is not read"))
}

/// Opens BIFF5 or BIFF8 records that were saved without a compound file around them.
pub(super) fn open_bare(_stream: Source, _options: &OpenOptions) -> Result<Box<dyn Book>> {
    Err(Error::damaged("xls is not read"))
}
