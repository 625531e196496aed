//! The cipher over the records of an xls file ([MS-XLS] 2.2.10).

use super::rc4::KeyStream;
use super::unsupported;
use super::xor::XorMasks;
use crate::container::fields::Fields;
use crate::error::Result;
use crate::options::OpenOptions;

#[derive(Clone)]
pub(crate) enum RecordCipher {
    Rc4(KeyStream),
    Xor(XorMasks),
}

impl RecordCipher {
    /// Finds the key, given the body of the FilePass record.
    pub(crate) fn unlock(mut file_pass: &[u8], options: &OpenOptions) -> Result<Self> {
        // BIFF5 knows one method, and does not name it.
        let is_biff5 = file_pass.len() == 4;
        match if is_biff5 { 0 } else { file_pass.u16()? } {
            0 => XorMasks::unlock(file_pass, options).map(Self::Xor),
            1 => KeyStream::unlock(file_pass, options).map(Self::Rc4),
            _ => Err(unsupported("an unknown method")),
        }
    }

    /// Decrypts the body of a record that lies at an offset in the stream.
    pub(crate) fn decrypt(&mut self, body: &mut [u8], offset: u64) -> Result<()> {
        match self {
            Self::Rc4(stream) => stream.apply(body, offset)?,
            Self::Xor(masks) => masks.apply(body, offset),
        }
        Ok(())
    }
}
