//! AES decryption, with a key of any size.

use aes::cipher::{BlockCipherDecrypt, BlockModeDecrypt, InnerIvInit, KeyInit, consts::U16};
use aes::{Aes128Dec, Aes192Dec, Aes256Dec, Block};

use super::malformed;
use crate::error::Result;

pub(super) const BLOCK: usize = 16;

/// How each block depends on the one before.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Ecb,
    Cbc { iv: [u8; BLOCK] },
}

pub(super) trait Aes: Send + Sync {
    /// Decrypts the whole blocks of the data in place.
    fn decrypt(&self, mode: Mode, data: &mut [u8]);
}

impl<C: BlockCipherDecrypt<BlockSize = U16> + Send + Sync> Aes for C {
    fn decrypt(&self, mode: Mode, data: &mut [u8]) {
        let (blocks, _) = Block::slice_as_chunks_mut(data);
        match mode {
            Mode::Ecb => self.decrypt_blocks(blocks),
            Mode::Cbc { iv } => {
                cbc::Decryptor::inner_iv_init(self, &iv.into()).decrypt_blocks(blocks);
            }
        }
    }
}

pub(super) fn with_key(key: &[u8]) -> Result<Box<dyn Aes>> {
    fn boxed<C: Aes + KeyInit + 'static>(key: &[u8]) -> Result<Box<dyn Aes>> {
        Ok(Box::new(C::new_from_slice(key).map_err(|_| malformed())?))
    }
    match key.len() {
        16 => boxed::<Aes128Dec>(key),
        24 => boxed::<Aes192Dec>(key),
        _ => boxed::<Aes256Dec>(key),
    }
}
