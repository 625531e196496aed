//! Decryption.

use super::cfb::Compound;
use crate::error::{Error, Result};
use crate::options::OpenOptions;
use crate::source::Source;

/// The zip inside an encrypted xlsx or xlsb file, decrypted as it is read.
pub(crate) fn decrypt_package(_file: &Compound, _options: &OpenOptions) -> Result<Source> {
    Err(Error::damaged("encrypted files are not read"))
}
