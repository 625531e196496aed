//! One record: its type ([MS-XLSB] 2.3.2), and the fields that records are made of (2.5).

use crate::error::{Error, Result};
use crate::position::{Position, Range};

pub(super) const ROW_HDR: u16 = 0;
pub(super) const CELL_BLANK: u16 = 1;
pub(super) const CELL_RK: u16 = 2;
pub(super) const CELL_ERROR: u16 = 3;
pub(super) const CELL_BOOL: u16 = 4;
pub(super) const CELL_REAL: u16 = 5;
pub(super) const CELL_ST: u16 = 6;
pub(super) const CELL_ISST: u16 = 7;
pub(super) const FMLA_STRING: u16 = 8;
pub(super) const FMLA_NUM: u16 = 9;
pub(super) const FMLA_BOOL: u16 = 10;
pub(super) const FMLA_ERROR: u16 = 11;
/// From here to `SHORT_ISST` come the first seven cell records again, without their column.
pub(super) const SHORT_BLANK: u16 = 12;
pub(super) const SHORT_ISST: u16 = 18;
pub(super) const SST_ITEM: u16 = 19;
pub(super) const NAME: u16 = 39;
pub(super) const FMT: u16 = 44;
pub(super) const XF: u16 = 47;
pub(super) const COL_INFO: u16 = 60;
pub(super) const SHORT_RSTRING: u16 = 61;
pub(super) const CELL_RSTRING: u16 = 62;
pub(super) const END_SHEET: u16 = 130;
pub(super) const END_BOOK: u16 = 132;
pub(super) const WB_PROP: u16 = 153;
pub(super) const BUNDLE_SH: u16 = 156;
pub(super) const END_SST: u16 = 160;
pub(super) const MERGE_CELL: u16 = 176;
pub(super) const END_STYLE_SHEET: u16 = 279;
pub(super) const BEGIN_LIST: u16 = 343;
pub(super) const END_LIST: u16 = 344;
pub(super) const BEGIN_LIST_COL: u16 = 347;
pub(super) const SUP_BOOK_SRC: u16 = 355;
pub(super) const SUP_SELF: u16 = 357;
pub(super) const SUP_SAME: u16 = 358;
pub(super) const EXTERN_SHEET: u16 = 362;
pub(super) const HLINK: u16 = 494;
pub(super) const BEGIN_CELL_XFS: u16 = 617;
pub(super) const END_CELL_XFS: u16 = 618;
pub(super) const END_COMMENTS: u16 = 629;
pub(super) const COMMENT_AUTHOR: u16 = 632;
pub(super) const BEGIN_COMMENT: u16 = 635;
pub(super) const COMMENT_TEXT: u16 = 637;
pub(super) const SUP_ADDIN: u16 = 667;

/// A record, whose fields are taken from the front.
pub(super) struct Record<'a> {
    pub(super) kind: u16,
    pub(super) rest: &'a [u8],
}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest
            .split_off(..count)
            .ok_or_else(|| too_short(self.kind))
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self
            .rest
            .split_first_chunk()
            .ok_or_else(|| too_short(self.kind))?;
        self.rest = rest;
        Ok(*first)
    }

    #[inline]
    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub(super) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Appends an `XLWideString`. A null one is empty.
    #[inline]
    pub(super) fn text_to(&mut self, out: &mut String) -> Result<()> {
        let count = match self.u32()? {
            u32::MAX => 0,
            count => count as usize,
        };
        let (units, _) = self.bytes(count.saturating_mul(2))?.as_chunks();
        let units = units.iter().map(|&unit| u16::from_le_bytes(unit));
        if units.clone().fold(0, |all, unit| all | unit) < 0x80 {
            out.extend(units.map(|unit| char::from(unit as u8 & 0x7F)));
        } else {
            // Excel lets a formula cut a surrogate pair in two, and shows the half so too.
            out.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        }
        Ok(())
    }

    /// Appends the text of a `RichStr`, whose runs and phonetic reading follow it.
    #[inline]
    pub(super) fn rich_text_to(&mut self, out: &mut String) -> Result<()> {
        let _flags = self.u8()?;
        self.text_to(out)
    }

    pub(super) fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        self.text_to(&mut text).map(|()| text)
    }

    /// A row or a column, counted from 0.
    #[inline]
    pub(super) fn index(&mut self) -> Result<u32> {
        match self.u32()? {
            index if index.cast_signed() >= 0 => Ok(index),
            _ => Err(Error::damaged("a row or column number is negative")),
        }
    }

    /// An `RfX`.
    pub(super) fn range(&mut self) -> Result<Range> {
        let (top, bottom) = (self.index()?, self.index()?);
        let (left, right) = (self.index()?, self.index()?);
        Ok(Range::new(
            Position::new(top, left),
            Position::new(bottom, right),
        ))
    }
}

#[cold]
fn too_short(kind: u16) -> Error {
    Error::damaged(format!(
        "a record of type {kind} is too short for what it holds"
    ))
}
