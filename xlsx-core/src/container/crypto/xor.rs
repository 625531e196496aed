//! The XOR obfuscation of xls files (2.3.7), which is all that Excel 95 has.

use super::try_passwords;
use crate::container::fields::Fields;
use crate::error::Result;
use crate::options::OpenOptions;

/// What follows the password, up to 16 bytes.
const PADDING: [u8; 15] = [
    0xBB, 0xFF, 0xFF, 0xBA, 0xFF, 0xFF, 0xB9, 0x80, 0x00, 0xBE, 0x0F, 0x00, 0xBF, 0x0F, 0x00,
];
const LONGEST_PASSWORD: usize = 15;

#[derive(Clone)]
pub(crate) struct XorMasks([u8; 16]);

impl XorMasks {
    pub(super) fn unlock(mut info: &[u8], options: &OpenOptions) -> Result<Self> {
        let (key, verifier) = (info.u16()?, info.u16()?);
        try_passwords(options, |password| {
            let mut bytes = single_bytes(password);
            if bytes.is_empty() || key_of(&bytes) != key || verifier_of(&bytes) != verifier {
                return Ok(None);
            }
            bytes.extend(PADDING);
            let mask = |at: usize| (bytes[at] ^ key.to_le_bytes()[at % 2]).rotate_right(1);
            Ok(Some(Self(std::array::from_fn(mask))))
        })
    }

    /// Restores the body of a record that lies at an offset in the stream.
    pub(super) fn apply(&self, body: &mut [u8], offset: u64) {
        let first = (offset + body.len() as u64) % 16;
        for (byte, at) in body.iter_mut().zip(first as usize..) {
            *byte = (*byte ^ self.0[at % 16]).rotate_right(5);
        }
    }
}

/// Each character's low byte, or its high byte if that is zero.
fn single_bytes(password: &str) -> Vec<u8> {
    let units = password.encode_utf16().take(LONGEST_PASSWORD);
    units
        .map(u16::to_le_bytes)
        .map(|[low, high]| if low == 0 { high } else { low })
        .collect()
}

fn verifier_of(password: &[u8]) -> u16 {
    let bytes = password.iter().copied().rev();
    let folded = bytes.chain([password.len() as u8]).fold(0, |sum, byte| {
        ((sum >> 14) & 1 | (sum << 1) & 0x7FFF) ^ u16::from(byte)
    });
    folded ^ 0xCE4B
}

/// The specification's two tables spell out a CRC-16 over seven bits of each character.
fn key_of(password: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    password.iter().fold(0xFFFF, |crc, byte| {
        (0..8).fold(crc ^ (u16::from(byte & 0x7F) << 8), shift)
    })
}
