//! The RC4 (2.3.6) and RC4 CryptoAPI (2.3.5) encryption of xls files.

use rc4::{KeyInit, Rc4, StreamCipher};

use super::hash::Hash;
use super::standard::{Header, is_verified};
use super::{malformed, try_passwords, unsupported, utf16};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::options::OpenOptions;

/// Each block of this many bytes of the stream has a key of its own.
const BLOCK: usize = 1024;
const BYTES_IN_40_BITS: usize = 5;

/// The key stream, which lies over the whole workbook stream, record headers included.
#[derive(Clone)]
pub(crate) struct KeyStream {
    hash: Hash,
    secret: Vec<u8>,
    key_bytes: usize,
    /// The block that `bytes` belong to.
    block: Option<u32>,
    bytes: Box<[u8; BLOCK]>,
}

impl KeyStream {
    pub(super) fn unlock(mut info: &[u8], options: &OpenOptions) -> Result<Self> {
        match (info.u16()?, info.u16()?) {
            (1, 1) => Self::unlock_plain(info, options),
            (2..=4, 2) => Self::unlock_crypto_api(&Header::read(info)?, options),
            _ => Err(unsupported("an unknown version of RC4")),
        }
    }

    fn unlock_plain(mut info: &[u8], options: &OpenOptions) -> Result<Self> {
        let salt = info.array::<16>()?;
        let short_hash = |data: &[u8]| Hash::MD5.digest(&[data])[..BYTES_IN_40_BITS].to_vec();
        try_passwords(options, |password| {
            let salted = [&short_hash(&utf16(password))[..], &salt].concat();
            Self::verified(Hash::MD5, short_hash(&salted.repeat(16)), 16, info)
        })
    }

    fn unlock_crypto_api(header: &Header, options: &OpenOptions) -> Result<Self> {
        const RC4: u32 = 0x6801;
        let key_bytes = match (header.algorithm, header.key_bits) {
            (RC4 | 0, 0) => BYTES_IN_40_BITS,
            (RC4 | 0, bits @ 40..=128) => bits as usize / 8,
            _ => return Err(unsupported("a cipher other than RC4")),
        };
        try_passwords(options, |password| {
            let secret = Hash::SHA1.stretch(&header.salt, password, 0);
            Self::verified(Hash::SHA1, secret, key_bytes, &header.verifier)
        })
    }

    fn verified(
        hash: Hash,
        secret: Vec<u8>,
        key_bytes: usize,
        verifier: &[u8],
    ) -> Result<Option<Self>> {
        let mut stream = Self {
            hash,
            secret,
            key_bytes,
            block: None,
            bytes: Box::new([0; BLOCK]),
        };
        let mut verifier = verifier.to_vec();
        stream.apply(&mut verifier, 0)?;
        Ok(is_verified(hash, &verifier)?.then_some(stream))
    }

    /// Decrypts data that lies at an offset in the stream.
    pub(super) fn apply(&mut self, mut data: &mut [u8], mut offset: u64) -> Result<()> {
        while !data.is_empty() {
            let block = (offset / BLOCK as u64) as u32;
            if self.block != Some(block) {
                self.generate(block)?;
            }
            let masks = &self.bytes[(offset % BLOCK as u64) as usize..];
            let (piece, rest) = data.split_at_mut(masks.len().min(data.len()));
            for (byte, mask) in piece.iter_mut().zip(masks) {
                *byte ^= mask;
            }
            (data, offset) = (rest, offset + piece.len() as u64);
        }
        Ok(())
    }

    fn generate(&mut self, block: u32) -> Result<()> {
        let mut key = self.hash.digest(&[&self.secret, &block.to_le_bytes()]);
        key.truncate(self.key_bytes);
        if self.key_bytes == BYTES_IN_40_BITS {
            key.resize(16, 0);
        }
        let mut cipher = Rc4::new_from_slice(&key).map_err(|_| malformed())?;
        cipher.write_keystream(&mut self.bytes[..]);
        self.block = Some(block);
        Ok(())
    }
}
