//! CSV and TSV.

use super::Book;
use crate::error::{Error, Result};
use crate::options::OpenOptions;
use crate::source::Source;

pub(super) fn open(_source: Source, _options: &OpenOptions) -> Result<Box<dyn Book>> {
    Err(Error::damaged("CSV is not read"))
}
