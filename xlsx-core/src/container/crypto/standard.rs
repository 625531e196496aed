//! Standard encryption (2.3.4.5), as Excel 2007 and LibreOffice write it.

use super::aes::{self, Mode};
use super::hash::Hash;
use super::package::PackageCipher;
use super::{malformed, try_passwords, unsupported};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::limits::Limit;
use crate::options::OpenOptions;

const ROUNDS: u32 = 50_000;

pub(super) fn unlock(info: &[u8], options: &OpenOptions) -> Result<PackageCipher> {
    let header = Header::read(info)?;
    // An algorithm of 0 leaves the choice to the flags, which in a package always say AES.
    let key_bytes = match (header.algorithm, header.key_bits) {
        (0x660E | 0, 128) => 16,
        (0x660F, 192) => 24,
        (0x6610, 256) => 32,
        _ => return Err(unsupported("a cipher other than AES")),
    };
    options.limits.check(Limit::PasswordRounds, ROUNDS.into())?;
    let aes = try_passwords(options, |password| {
        let aes = aes::with_key(&derive_key(&header.salt, password)[..key_bytes])?;
        let mut verifier = header.verifier.clone();
        aes.decrypt(Mode::Ecb, &mut verifier);
        Ok(is_verified(Hash::SHA1, &verifier)?.then_some(aes))
    })?;
    Ok(PackageCipher {
        aes,
        mode_of_segment: Box::new(|_| Mode::Ecb),
    })
}

/// Forty bytes, of which the key is the first (2.3.4.7).
fn derive_key(salt: &[u8], password: &str) -> Vec<u8> {
    let stretched = Hash::SHA1.stretch(salt, password, ROUNDS);
    let mut hash = Hash::SHA1.digest(&[&stretched, &[0; 4]]);
    hash.resize(64, 0);
    let half = |mask: u8| {
        let masked: Vec<u8> = hash.iter().map(|byte| byte ^ mask).collect();
        Hash::SHA1.digest(&[&masked])
    };
    [half(0x36), half(0x5C)].concat()
}

/// Whether a decrypted verifier is what it should be: 16 random bytes, then their hash.
pub(super) fn is_verified(hash: Hash, mut verifier: &[u8]) -> Result<bool> {
    let expected = hash.digest(&[&verifier.array::<16>()?]);
    Ok(verifier.bytes(expected.len())? == expected)
}

/// The header and verifier (2.3.2, 2.3.3), which RC4 CryptoAPI encryption has too.
pub(super) struct Header {
    pub(super) algorithm: u32,
    pub(super) key_bits: u32,
    pub(super) salt: [u8; 16],
    /// The encrypted verifier, followed by its encrypted hash.
    pub(super) verifier: Vec<u8>,
}

impl Header {
    /// Reads what follows the version.
    pub(super) fn read(mut info: &[u8]) -> Result<Self> {
        const SHA1: u32 = 0x8004;
        let _flags = info.u32()?;
        let mut header = &info.counted_bytes()?[..];
        let _flags_and_extra_size = header.u64()?;
        let (algorithm, hash, key_bits) = (header.u32()?, header.u32()?, header.u32()?);
        if !matches!(hash, 0 | SHA1) {
            return Err(unsupported("a hash other than SHA-1"));
        }
        let salt = info.counted_bytes()?.try_into().map_err(|_| malformed())?;
        let mut verifier = info.bytes(16)?;
        info.skip(size_of::<u32>())?;
        verifier.extend_from_slice(info);
        Ok(Self {
            algorithm,
            key_bits,
            salt,
            verifier,
        })
    }
}
