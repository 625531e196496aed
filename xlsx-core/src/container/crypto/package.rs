//! A decrypted view of an encrypted package (2.3.4.4), which never exists whole as plaintext.

use super::aes::{Aes, BLOCK, Mode};
use crate::container::fields::Fields;
use crate::error::{Error, Result};
use crate::source::{ReadAt, Source};

/// Segments of this size decrypt independently.
const SEGMENT: usize = 4096;
/// The stream starts with the size of the plaintext.
const HEADER: usize = 8;

pub(super) struct PackageCipher {
    pub(super) aes: Box<dyn Aes>,
    pub(super) mode_of_segment: Box<dyn Fn(u32) -> Mode + Send + Sync>,
}

struct Package {
    stream: Source,
    cipher: PackageCipher,
    len: u64,
}

pub(super) fn decrypted(stream: Source, cipher: PackageCipher) -> Result<Source> {
    let len = (&stream.head(HEADER)?[..]).u64()?;
    if len.div_ceil(BLOCK as u64) > (stream.len() - HEADER as u64) / BLOCK as u64 {
        return Err(Error::damaged("the encrypted data is cut short"));
    }
    Ok(Source::new(Package {
        stream,
        cipher,
        len,
    }))
}

impl ReadAt for Package {
    fn len(&self) -> u64 {
        self.len
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        let lead = (offset % SEGMENT as u64) as usize;
        let start = offset - lead as u64;
        let mut data = vec![0; (lead + buffer.len()).next_multiple_of(BLOCK)];
        self.stream.read_at(&mut data, HEADER as u64 + start)?;
        for (segment, index) in data.chunks_mut(SEGMENT).zip(start / SEGMENT as u64..) {
            let mode = (self.cipher.mode_of_segment)(index as u32);
            self.cipher.aes.decrypt(mode, segment);
        }
        buffer.copy_from_slice(&data[lead..][..buffer.len()]);
        Ok(())
    }
}
