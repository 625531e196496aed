//! Searches for spans so short that calling `memchr` would cost more than the search.

use wide::u8x16;

/// The offset of the first of any needle, at or after `from`.
#[inline(always)]
pub(crate) fn find_any<const N: usize>(
    bytes: &[u8],
    from: usize,
    needles: [u8; N],
) -> Option<usize> {
    let mut offset = from;
    while let Some(&block) = bytes.get(offset..)?.first_chunk::<16>() {
        let block = u8x16::from(block);
        let hits = needles.iter().fold(u8x16::ZERO, |hits, &needle| {
            hits | block.simd_eq(u8x16::splat(needle))
        });
        match hits.to_bitmask() {
            0 => offset += 16,
            mask => return Some(offset + mask.trailing_zeros() as usize),
        }
    }
    bytes[offset..]
        .iter()
        .position(|byte| needles.contains(byte))
        .map(|found| offset + found)
}

/// The offset of the first byte that is not white space, or the length.
#[inline]
pub(crate) fn skip_space(bytes: &[u8], mut offset: usize) -> usize {
    while bytes.get(offset).is_some_and(|&byte| byte <= b' ') {
        offset += 1;
    }
    offset
}
