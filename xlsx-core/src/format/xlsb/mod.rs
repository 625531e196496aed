//! Excel's binary workbook.

use super::Book;
use super::office::Package;
use crate::error::Result;

pub(super) fn open(_package: Package) -> Result<Box<dyn Book>> {
    Err(super::FileFormat::Xlsb.not_decoded("cells"))
}
