//! The ways in which producers spell the same markup.

use crate::xml::Tag;
use crate::xml::search::skip_space;

/// Matches markup that is given as Excel spells it.
pub(in super::super) trait Spelling: Copy {
    /// Whether a cell's attributes may come in any order, and its column in lower case.
    const IS_LOOSE: bool;

    fn quote(self) -> u8;

    /// The length of each name's prefix, with its colon.
    fn prefix_len(self) -> usize;

    /// What follows the markup, if the bytes start with it.
    fn strip<'a, const N: usize>(self, bytes: &'a [u8], markup: &[u8; N]) -> Option<&'a [u8]>;
}

/// Exactly as Excel does.
#[derive(Clone, Copy)]
pub(in super::super) struct Exact;

impl Spelling for Exact {
    const IS_LOOSE: bool = false;

    #[inline(always)]
    fn quote(self) -> u8 {
        b'"'
    }

    #[inline(always)]
    fn prefix_len(self) -> usize {
        0
    }

    #[inline(always)]
    fn strip<'a, const N: usize>(self, bytes: &'a [u8], markup: &[u8; N]) -> Option<&'a [u8]> {
        let (found, rest) = bytes.split_first_chunk::<N>()?;
        (found == markup).then_some(rest)
    }
}

/// With a prefix, with white space between tags, or in single quotes.
#[derive(Clone, Copy)]
pub(in super::super) struct Loose {
    prefix: Word,
    quote: u8,
}

impl Loose {
    /// The spelling that an element's children most likely share with it.
    pub(in super::super) fn like(parent: &Tag<'_>) -> Self {
        let prefix = parent
            .name
            .strip_suffix(parent.local_name())
            .unwrap_or_default();
        let quote = if parent.attributes.trim_ascii_end().ends_with('\'') {
            b'\''
        } else {
            b'"'
        };
        Self {
            prefix: Word::of(prefix.as_bytes()).unwrap_or_default(),
            quote,
        }
    }
}

impl Spelling for Loose {
    const IS_LOOSE: bool = true;

    #[inline(always)]
    fn quote(self) -> u8 {
        self.quote
    }

    #[inline(always)]
    fn prefix_len(self) -> usize {
        self.prefix.len
    }

    #[inline(always)]
    fn strip<'a, const N: usize>(self, mut bytes: &'a [u8], markup: &[u8; N]) -> Option<&'a [u8]> {
        let after_space = |bytes: &'a [u8]| &bytes[skip_space(bytes, 0)..];
        for place in 0..N {
            let before = place.checked_sub(1).map(|place| markup[place]);
            if matches!((before, markup[place]), (_, b'<') | (None, b'/' | b'>')) {
                bytes = after_space(bytes);
            }
            if matches!((before, markup[place]), (Some(b'<' | b'/'), b'a'..=b'z')) {
                bytes = self.prefix.strip(bytes)?;
            }
            bytes = bytes.strip_prefix(&[if markup[place] == b'"' {
                self.quote
            } else {
                markup[place]
            }])?;
        }
        Some(bytes)
    }
}

/// Up to eight bytes that are compared at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    bits: u64,
    mask: u64,
    len: usize,
}

impl Word {
    /// The first `len` bytes of eight.
    #[inline(always)]
    pub(super) fn new(bits: u64, len: usize) -> Self {
        let mask = u64::MAX.checked_shr(64 - 8 * len as u32).unwrap_or(0);
        Self {
            bits: bits & mask,
            mask,
            len,
        }
    }

    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= 8).then(|| {
            Self::new(
                bytes
                    .iter()
                    .rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
                bytes.len(),
            )
        })
    }

    #[inline(always)]
    pub(super) fn strip(self, bytes: &[u8]) -> Option<&[u8]> {
        (u64::from_le_bytes(*bytes.first_chunk()?) & self.mask == self.bits).then_some(())?;
        bytes.get(self.len..)
    }
}
