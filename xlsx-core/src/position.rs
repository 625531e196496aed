//! Where a cell is: positions, ranges and their A1 spelling.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};

/// A cell's place in its sheet. It prints and parses as an A1 address.
///
/// ```
/// # use xlsx_core::Position;
/// assert_eq!("C7".parse::<Position>()?, Position::new(6, 2));
/// # Ok::<(), xlsx_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The row, from 0.
    pub row: u32,
    /// The column, from 0.
    pub column: u32,
}

impl Position {
    /// The position at a row and a column, both counted from 0.
    #[inline]
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The column as Excel names it: `A`, `Z`, `AA`.
    pub fn column_letters(self) -> String {
        let mut letters = Vec::new();
        let mut rest = u64::from(self.column) + 1;
        while rest > 0 {
            letters.push(b'A' + ((rest - 1) % 26) as u8);
            rest = (rest - 1) / 26;
        }
        letters.into_iter().rev().map(char::from).collect()
    }
}

/// An A1 address of which either half may be absent, as in the ranges `A:C` and `2:5`.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) column: Option<u32>,
    pub(crate) row: Option<u32>,
}

impl Address {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('$').unwrap_or(text);
        let (letters, rest) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let digits = rest.strip_prefix('$').unwrap_or(rest);
        let column = letters.bytes().try_fold(0u32, |column, letter| {
            column
                .checked_mul(26)?
                .checked_add(u32::from(letter & 0x1f))
        })?;
        let row = match digits.as_bytes() {
            [] if !letters.is_empty() && rest.is_empty() => None,
            [b'0'..=b'9', ..] => Some(digits.parse::<u32>().ok()?.checked_sub(1)?),
            _ => return None,
        };
        Some(Self {
            column: column.checked_sub(1),
            row,
        })
    }

    fn position(self) -> Option<Position> {
        Some(Position::new(self.row?, self.column?))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Address::parse(text.trim())
            .and_then(Address::position)
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::InvalidOption,
                    format!("{text:?} is not a cell address such as C7"),
                )
            })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_letters(), u64::from(self.row) + 1)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A rectangle of cells, its corners included.
///
/// It parses from `A1:D20`, `C7`, whole columns (`A:D`), whole rows (`3:20`), and `A3:D` for
/// everything from row 3 down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    first: Position,
    last: Position,
}

impl Range {
    /// The last row or column of a range that has no end in that direction.
    const OPEN_END: u32 = u32::MAX - 1;

    /// The range between two opposite corners, given in any order.
    pub fn new(a: Position, b: Position) -> Self {
        Self {
            first: Position::new(a.row.min(b.row), a.column.min(b.column)),
            last: Position::new(a.row.max(b.row), a.column.max(b.column)),
        }
    }

    /// The top left cell.
    #[inline]
    pub fn first(self) -> Position {
        self.first
    }

    /// The bottom right cell.
    #[inline]
    pub fn last(self) -> Position {
        self.last
    }

    /// The rows, counted from 0.
    #[inline]
    pub fn rows(self) -> std::ops::RangeInclusive<u32> {
        self.first.row..=self.last.row
    }

    /// The columns, counted from 0.
    #[inline]
    pub fn columns(self) -> std::ops::RangeInclusive<u32> {
        self.first.column..=self.last.column
    }

    /// Whether the cell lies inside.
    #[inline]
    pub fn contains(self, cell: Position) -> bool {
        self.rows().contains(&cell.row) && self.columns().contains(&cell.column)
    }

    fn parse(text: &str) -> Option<Self> {
        let Some((first, last)) = text.split_once(':') else {
            let cell = Address::parse(text)?.position()?;
            return Some(Self::new(cell, cell));
        };
        let (first, last) = (Address::parse(first.trim())?, Address::parse(last.trim())?);
        Some(Self::new(
            Position::new(first.row.unwrap_or(0), first.column.unwrap_or(0)),
            Position::new(
                last.row.unwrap_or(Self::OPEN_END),
                last.column.unwrap_or(Self::OPEN_END),
            ),
        ))
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text.trim()).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidOption,
                format!("{text:?} is not a range such as A1:D20"),
            )
        })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        if self.first == self.last {
            return Ok(());
        }
        f.write_str(":")?;
        if self.last.column != Self::OPEN_END {
            f.write_str(&self.last.column_letters())?;
        }
        if self.last.row != Self::OPEN_END {
            write!(f, "{}", u64::from(self.last.row) + 1)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_parse_in_any_case_and_with_dollars() {
        for (text, row, column) in [
            ("A1", 0, 0),
            ("z9", 8, 25),
            ("$AA$10", 9, 26),
            ("XFD1048576", 1_048_575, 16_383),
        ] {
            let position: Position = text.parse().unwrap();
            assert_eq!(position, Position::new(row, column));
            assert_eq!(position.to_string(), text.replace('$', "").to_uppercase());
        }
    }

    #[test]
    fn malformed_addresses_are_refused() {
        for text in [
            "",
            "A",
            "7",
            "A0",
            "A+1",
            "A1B",
            "A99999999999",
            "AAAAAAAAA1",
            "A$",
        ] {
            assert!(text.parse::<Position>().is_err(), "{text}");
        }
    }

    #[test]
    fn ranges_may_be_reversed_or_open() {
        for (text, shown) in [
            ("D20:A1", "A1:D20"),
            ("C7", "C7"),
            ("B:D", "B1:D"),
            ("A3:D", "A3:D"),
            ("3:5", "A3:5"),
        ] {
            let range: Range = text.parse().unwrap();
            assert_eq!(range.to_string(), shown);
            assert_eq!(shown.parse::<Range>().unwrap(), range);
        }
    }
}
