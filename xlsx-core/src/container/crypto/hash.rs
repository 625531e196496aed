//! The hashes that turn a password into keys.

use sha1::Sha1;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::utf16;

/// A hash function that a file chooses.
#[derive(Clone, Copy)]
pub(super) struct Hash {
    digest: fn(&[&[u8]]) -> Vec<u8>,
    stretch: fn(&[u8], &str, u32) -> Vec<u8>,
}

impl Hash {
    pub(super) const MD5: Self = Self::of::<md5::Md5>();
    pub(super) const SHA1: Self = Self::of::<Sha1>();

    const fn of<D: Digest>() -> Self {
        Self {
            digest: digest::<D>,
            stretch: stretch::<D>,
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match &*name.replace('-', "") {
            "MD5" => Self::MD5,
            "SHA1" => Self::SHA1,
            "SHA256" => Self::of::<Sha256>(),
            "SHA384" => Self::of::<Sha384>(),
            "SHA512" => Self::of::<Sha512>(),
            _ => return None,
        })
    }

    /// The hash of the parts, joined.
    pub(super) fn digest(self, parts: &[&[u8]]) -> Vec<u8> {
        (self.digest)(parts)
    }

    /// The hash of a salted password, hashed again for a number of rounds (2.3.4.7).
    pub(super) fn stretch(self, salt: &[u8], password: &str, rounds: u32) -> Vec<u8> {
        (self.stretch)(salt, password, rounds)
    }
}

fn digest<D: Digest>(parts: &[&[u8]]) -> Vec<u8> {
    let hasher = parts.iter().fold(D::new(), D::chain_update);
    hasher.finalize().to_vec()
}

fn stretch<D: Digest>(salt: &[u8], password: &str, rounds: u32) -> Vec<u8> {
    let mut hash = digest::<D>(&[salt, &utf16(password)]);
    for round in 0..rounds {
        let hasher = D::new_with_prefix(round.to_le_bytes()).chain_update(&hash);
        hash.copy_from_slice(&hasher.finalize());
    }
    hash
}
