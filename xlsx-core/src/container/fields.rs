//! Little-endian fields, read one after another.

use crate::error::{Error, Result};

/// Bytes that are consumed from the front. Reading past their end is an error.
pub(crate) trait Fields {
    /// Hands the next bytes to a function, in one piece or several.
    fn consume(&mut self, count: usize, piece: impl FnMut(&[u8])) -> Result<()>;

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (mut array, mut filled) = ([0; N], 0);
        self.consume(N, |piece| {
            array[filled..][..piece.len()].copy_from_slice(piece);
            filled += piece.len();
        })?;
        Ok(array)
    }

    fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.consume(count, |piece| bytes.extend_from_slice(piece))?;
        Ok(bytes)
    }

    #[inline]
    fn skip(&mut self, count: usize) -> Result<()> {
        self.consume(count, |_| {})
    }

    #[inline]
    fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Bytes that follow their count.
    fn counted_bytes(&mut self) -> Result<Vec<u8>> {
        let count = self.u32()?;
        self.bytes(count as usize)
    }
}

impl Fields for &[u8] {
    #[inline]
    fn consume(&mut self, count: usize, mut piece: impl FnMut(&[u8])) -> Result<()> {
        piece(self.split_off(..count).ok_or_else(too_short)?);
        Ok(())
    }
}

#[cold]
pub(crate) fn too_short() -> Error {
    Error::damaged("a record is shorter than what it should hold")
}
