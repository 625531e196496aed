//! What a format hands on: a run of rows, with their cells as stored.

use chrono::{NaiveDateTime, NaiveTime};

use crate::number::{Kind, Number};
use crate::position::Position;
use crate::styles::StyleId;
use crate::value::ErrorValue;

/// A piece of some text buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// Appends text to a buffer, which the limits keep far below 4 GiB.
    #[inline]
    pub(crate) fn push(buffer: &mut String, text: &str) -> Self {
        let start = buffer.len() as u32;
        buffer.push_str(text);
        Self {
            start,
            end: buffer.len() as u32,
        }
    }

    /// What a buffer has gained since it was `start` bytes long.
    #[inline]
    pub(crate) fn since(start: usize, buffer: &str) -> Self {
        Self {
            start: start as u32,
            end: buffer.len() as u32,
        }
    }

    #[inline]
    pub(crate) fn of(self, buffer: &str) -> &str {
        &buffer[self.start as usize..self.end as usize]
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A value before its number format is considered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stored {
    /// The fields of a [`Number`], which packs tighter so.
    Number(Kind, u64),
    /// Text in the buffer of the batch or row that holds the cell.
    Text(Span),
    /// An index into the shared strings.
    Shared(u32),
    Bool(bool),
    /// A date, time or duration that the file spells out, where others store a serial.
    DateTime(NaiveDateTime),
    Time(NaiveTime),
    DurationMillis(i64),
    Error(ErrorValue),
    Uncalculated,
}

impl From<Number> for Stored {
    #[inline(always)]
    fn from(number: Number) -> Self {
        Self::Number(number.kind, number.bits)
    }
}

impl Stored {
    /// Excel shows a stored NaN or infinity as `#NUM!`.
    #[cfg(any(feature = "xls", feature = "xlsb"))]
    #[inline]
    pub(crate) fn float(value: f64) -> Self {
        if value.is_finite() {
            Number::finite(value).into()
        } else {
            Self::Error(ErrorValue::Number)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StoredCell {
    pub(crate) column: u32,
    pub(crate) style: StyleId,
    pub(crate) value: Stored,
}

const _: () = assert!(size_of::<StoredCell>() <= 24);

/// Text that goes with a cell but is not its value. Few reads have any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aside {
    pub(crate) column: u32,
    pub(crate) kind: AsideKind,
    pub(crate) text: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AsideKind {
    /// The formula, without its `=`.
    Formula,
    /// A member of a group of shared formulas. Only the first member has text, and the xlsx
    /// reader turns them all into formulas.
    SharedFormula(u32),
    /// An array formula, with the last cell of its range. The xlsx reader gives it to each cell.
    ArrayFormula(Position),
    /// The end of a CSV record whose last field makes no cell.
    EmptyLastField,
    /// The display text, where the file stores it.
    Display,
}

/// Where a row's cells start in its batch. They end where the next row's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowStart {
    /// `None` stands for the row after the one before.
    pub(crate) index: Option<u32>,
    pub(crate) hidden: bool,
    pub(crate) cells: u32,
    pub(crate) asides: u32,
    pub(crate) text: u32,
}

/// Consecutive rows of a sheet.
///
/// A format passes cells on as it finds them. Joining the pieces of one row, ordering cells,
/// dropping empty text, looking up strings and checking limits are done once, in `assemble`.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) rows: Vec<RowStart>,
    pub(crate) cells: Vec<StoredCell>,
    pub(crate) asides: Vec<Aside>,
    /// A row's text is appended after the row is started and before the next one is.
    pub(crate) text: String,
    /// How much of the sheet's bytes lie before the end of this batch, from 0 to 1.
    pub(crate) progress: f64,
}

impl Batch {
    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.cells.clear();
        self.asides.clear();
        self.text.clear();
    }

    /// Keeps only the first rows.
    pub(crate) fn truncate(&mut self, rows: usize) {
        if let Some(&first_dropped) = self.rows.get(rows) {
            self.rows.truncate(rows);
            self.cells.truncate(first_dropped.cells as usize);
            self.asides.truncate(first_dropped.asides as usize);
            self.text.truncate(first_dropped.text as usize);
        }
    }

    /// Whether it is time to hand the batch on, so that it stays within the processor's cache.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.cells.len() + self.rows.len() >= 4096 || self.text.len() >= 128 << 10
    }

    /// Starts a row, or a further piece of the row before if the index is the same.
    #[inline]
    pub(crate) fn start_row(&mut self, index: Option<u32>, hidden: bool) {
        self.rows.push(RowStart {
            index,
            hidden,
            cells: self.cells.len() as u32,
            asides: self.asides.len() as u32,
            text: self.text.len() as u32,
        });
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, column: u32, style: StyleId, value: Stored) {
        self.cells.push(StoredCell {
            column,
            style,
            value,
        });
    }

    #[inline]
    pub(crate) fn push_text(&mut self, column: u32, style: StyleId, text: &str) {
        let text = Span::push(&mut self.text, text);
        self.push(column, style, Stored::Text(text));
    }

    pub(crate) fn push_aside(&mut self, column: u32, kind: AsideKind, text: &str) {
        let text = Span::push(&mut self.text, text);
        self.asides.push(Aside { column, kind, text });
    }
}
