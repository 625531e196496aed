//! OpenDocument spreadsheets.

use super::Book;
use crate::container::zip::Archive;
use crate::error::Result;
use crate::options::OpenOptions;

pub(super) fn open(_archive: Archive, _options: &OpenOptions) -> Result<Box<dyn Book>> {
    Err(super::FileFormat::Ods.not_decoded("cells"))
}
