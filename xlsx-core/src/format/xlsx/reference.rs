//! The cell references in a formula's text, and how they move when the formula is copied.

use std::fmt::Write;
use std::sync::LazyLock;

use crate::batch::Span;
use crate::position::{Address, Position};

/// The size of Excel's grid.
pub(super) const COLUMNS: u32 = 1 << 14;
pub(super) const ROWS: u32 = 1 << 20;

static COLUMN_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    (0..COLUMNS)
        .map(|column| Position::new(0, column).column_letters())
        .collect()
});

/// Where a formula's references stand.
pub(super) fn find_all(formula: &str) -> impl Iterator<Item = Span> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        while offset < formula.len() {
            let (start, rest) = (offset as u32, &formula[offset..]);
            if let Some((_, len)) = Reference::at_start(rest) {
                offset += len;
                let end = offset as u32;
                return Some(Span { start, end });
            }
            offset += token_len(rest);
        }
        None
    })
}

/// Appends a formula as it reads when it is copied from one cell to another.
pub(super) fn append_copied(
    formula: &str,
    references: &[Span],
    [from, to]: [Position; 2],
    out: &mut String,
) {
    let mut appended = 0;
    for span in references {
        out.push_str(&formula[appended..span.start as usize]);
        let reference = Reference::at_start(span.of(formula));
        match reference.and_then(|(reference, _)| reference.copied(from, to)) {
            Some(copied) => copied.append_to(out),
            None => out.push_str("#REF!"),
        }
        appended = span.end as usize;
    }
    out.push_str(&formula[appended..]);
}

/// Whether the text is one cell or range on the grid, and not a name that resembles one.
pub(super) fn is_range(text: &str) -> bool {
    Reference::at_start(text).is_some_and(|(_, len)| len == text.len())
}

/// A cell, or a range of cells, whole columns or whole rows.
struct Reference {
    first: Corner,
    last: Option<Corner>,
}

impl Reference {
    /// The reference with which the text starts, and its length.
    fn at_start(text: &str) -> Option<(Self, usize)> {
        let (first, len) = Corner::at_start(text)?;
        let last = (text[len..].strip_prefix(':'))
            .and_then(Corner::at_start)
            .filter(|(last, _)| last.halves() == first.halves());
        match last {
            Some((last, last_len)) => {
                let last = Some(last);
                Some((Self { first, last }, len + ":".len() + last_len))
            }
            None => (first.halves() == [true; 2]).then_some((Self { first, last: None }, len)),
        }
    }

    /// `None` if it leaves the grid.
    fn copied(self, from: Position, to: Position) -> Option<Self> {
        Some(Self {
            first: self.first.copied(from, to)?,
            last: match self.last {
                Some(last) => Some(last.copied(from, to)?),
                None => None,
            },
        })
    }

    fn append_to(self, out: &mut String) {
        self.first.append_to(out);
        if let Some(last) = self.last {
            out.push(':');
            last.append_to(out);
        }
    }
}

/// An address, and which of its halves a `$` fixes.
#[derive(Clone, Copy)]
struct Corner {
    address: Address,
    fixed_column: bool,
    fixed_row: bool,
}

impl Corner {
    fn at_start(text: &str) -> Option<(Self, usize)> {
        let (word, rest) = text.split_at(word_len(text));
        // A function such as LOG10, a sheet or a table.
        if word.is_empty() || word.len() > "$XFD$1048576".len() || rest.starts_with(['(', '!', '['])
        {
            return None;
        }
        let address = Address::parse(word)?;
        let corner = Self {
            address,
            fixed_column: word.starts_with('$'),
            fixed_row: (word.trim_end_matches(|digit: char| digit.is_ascii_digit())).ends_with('$'),
        };
        (address.column < Some(COLUMNS) && address.row < Some(ROWS)).then_some((corner, word.len()))
    }

    fn halves(self) -> [bool; 2] {
        [self.address.column.is_some(), self.address.row.is_some()]
    }

    fn copied(mut self, from: Position, to: Position) -> Option<Self> {
        let moved = |index: u32, from: u32, to: u32, end: u32| {
            (index.checked_add(to)?.checked_sub(from)).filter(|&moved| moved < end)
        };
        if let (Some(column), false) = (&mut self.address.column, self.fixed_column) {
            *column = moved(*column, from.column, to.column, COLUMNS)?;
        }
        if let (Some(row), false) = (&mut self.address.row, self.fixed_row) {
            *row = moved(*row, from.row, to.row, ROWS)?;
        }
        Some(self)
    }

    fn append_to(self, out: &mut String) {
        if let Some(column) = self.address.column {
            out.extend(self.fixed_column.then_some('$'));
            out.push_str(&COLUMN_NAMES[column as usize]);
        }
        if let Some(row) = self.address.row {
            out.extend(self.fixed_row.then_some('$'));
            // Writing to a string cannot fail.
            let _ = write!(out, "{}", row + 1);
        }
    }
}

/// The length of the name, number or address with which the text starts.
fn word_len(text: &str) -> usize {
    let in_word = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'\\' | b'?' | 0x80..)
    };
    text.bytes().take_while(in_word).count()
}

/// The length of a first token that is no reference. One that is left open takes all the rest.
fn token_len(text: &str) -> usize {
    match text.as_bytes() {
        // A doubled quote reads as two tokens, which does no harm.
        [quote @ (b'"' | b'\''), rest @ ..] => {
            memchr::memchr(*quote, rest).map_or(text.len(), |inside| inside + 2)
        }
        [b'[', ..] => bracketed_len(text).unwrap_or(text.len()),
        _ => word_len(text).max(1),
    }
}

/// The length of a table's columns in brackets, which nest, and in which `'` escapes.
fn bracketed_len(text: &str) -> Option<usize> {
    let (mut bytes, mut depth) = (text.bytes().enumerate(), 0_usize);
    loop {
        match bytes.next()? {
            (_, b'\'') => drop(bytes.next()),
            (_, b'[') => depth += 1,
            (offset, b']') if depth == 1 => return Some(offset + 1),
            (_, b']') => depth -= 1,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The formula of C3 as it reads in another cell.
    fn copied(formula: &str, to: &str) -> String {
        let mut out = String::new();
        let references: Vec<_> = find_all(formula).collect();
        let cells = [Position::new(2, 2), to.parse().unwrap()];
        append_copied(formula, &references, cells, &mut out);
        out
    }

    #[test]
    fn only_the_halves_without_a_dollar_move() {
        assert_eq!(copied("A1+$A1+A$1+$A$1+z9", "D5"), "B3+$A3+B$1+$A$1+AA11");
        assert_eq!(copied("SUM($A$1:B2 A1:A9)", "D5"), "SUM($A$1:C4 B3:B11)");
        assert_eq!(copied("B2:INDEX(B:B,2)", "B2"), "A1:INDEX(A:A,2)");
    }

    #[test]
    fn whole_rows_and_columns_move_in_their_own_direction() {
        assert_eq!(
            copied("SUM(A:B,$A:B,1:2,$1:2)", "D5"),
            "SUM(B:C,$A:C,3:4,$1:4)"
        );
    }

    #[test]
    fn names_of_sheets_stay() {
        assert_eq!(
            copied("'Q1 ''A1'''!A1+Q1!A1+Jan:Mar!A1+[1]Data!A1", "C4"),
            "'Q1 ''A1'''!A2+Q1!A2+Jan:Mar!A2+[1]Data!A2"
        );
    }

    #[test]
    fn what_only_resembles_a_reference_stays() {
        for formula in [
            r#""A1"&"say ""B2"" 'x""#,
            "LOG10(2)+ATAN2(1,2)+_xlfn.DAYS360(1,2)",
            "Sales2020+XFE1+A1048577+A1_x+x.A1+ÜA1+A0",
            "1E5+1.5E+10+{1,2;3,4}+#DIV/0!+#N/A",
            "Tab1[[#This Row],[Q1]:[Q4]]+Tab1[a']A1]+Tab1[it''s A1]",
        ] {
            assert_eq!(
                copied(&format!("{formula}+A1"), "D5"),
                format!("{formula}+B3")
            );
        }
    }

    #[test]
    fn a_reference_that_leaves_the_grid_is_an_error_value() {
        assert_eq!(copied("A1+Data!A1:C3+$A2", "B3"), "#REF!+Data!#REF!+$A2");
        assert_eq!(copied("XFD1+A1048576", "D4"), "#REF!+#REF!");
    }

    #[test]
    fn an_unclosed_quote_or_bracket_keeps_the_rest() {
        assert_eq!(copied("A1&\"A1", "C4"), "A2&\"A1");
        assert_eq!(copied("A1+T[A1'", "C4"), "A2+T[A1'");
    }
}
