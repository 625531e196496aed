//! A view of one cell of a row.

use std::borrow::Cow;
use std::fmt;

use chrono::TimeDelta;

use crate::batch::{AsideKind, Stored, StoredCell};
use crate::date::DateSystem;
use crate::number::Number;
use crate::numfmt::{FormatKind, NumberFormat};
use crate::position::Position;
use crate::row::Row;
use crate::value::Value;

/// A cell that is not empty, borrowed from its [`Row`].
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    row: &'a Row,
    stored: &'a StoredCell,
}

impl<'a> Cell<'a> {
    #[inline]
    pub(crate) fn new(row: &'a Row, stored: &'a StoredCell) -> Self {
        Self { row, stored }
    }

    pub(crate) fn stored(self) -> StoredCell {
        *self.stored
    }

    /// Where the cell is.
    #[inline]
    pub fn position(self) -> Position {
        Position::new(self.row.index, self.stored.column)
    }

    /// What the cell holds. A number under a date or time format is a date, time or duration.
    #[inline(always)]
    pub fn value(self) -> Value<'a> {
        let Some(number) = self.number() else {
            return self.stored_value();
        };
        match self.row.context.styles.kind(self.stored.style) {
            FormatKind::Number | FormatKind::Text => Value::Number(number),
            kind => self
                .date_system()
                .value(number.as_f64(), kind)
                .unwrap_or(Value::Number(number)),
        }
    }

    /// The value without regard to the number format.
    #[inline(always)]
    fn stored_value(self) -> Value<'a> {
        match self.stored.value {
            Stored::Number(kind, bits) => Value::Number(Number { kind, bits }),
            Stored::Text(span) => Value::Text(span.of(&self.row.text)),
            // A row keeps only the indices of strings that are in memory.
            Stored::Shared(index) => {
                Value::Text(self.row.context.strings.get(index).unwrap_or_default())
            }
            Stored::Bool(value) => Value::Bool(value),
            Stored::DateTime(moment) => Value::DateTime(moment),
            Stored::Time(time) => Value::Time(time),
            Stored::DurationMillis(millis) => {
                Value::Duration(TimeDelta::milliseconds(millis.max(-i64::MAX)))
            }
            Stored::Error(error) => Value::Error(error),
            Stored::Uncalculated => Value::Uncalculated,
        }
    }

    /// The stored number, which for a date is its serial. `None` if the file spells the date out.
    #[inline]
    pub fn number(self) -> Option<Number> {
        match self.stored.value {
            Stored::Number(kind, bits) => Some(Number { kind, bits }),
            _ => None,
        }
    }

    /// The cell's number format.
    #[inline]
    pub fn format(self) -> &'a NumberFormat {
        self.row.context.styles.format(self.stored.style)
    }

    /// The workbook's date system.
    #[inline]
    pub fn date_system(self) -> DateSystem {
        self.row.context.date_system
    }

    /// The text that Excel shows, in the en-US locale and a column that is wide enough.
    pub fn display(self) -> Cow<'a, str> {
        match self.row.aside(self.stored.column, AsideKind::Display) {
            Some(stored) => stored.into(),
            None => self
                .format()
                .display(self.stored_value(), self.date_system()),
        }
    }

    /// Appends [`display`](Self::display) to `out`, which saves making a string for each cell.
    #[inline]
    pub fn push_display(self, out: &mut String) {
        match self.row.aside(self.stored.column, AsideKind::Display) {
            Some(stored) => out.push_str(stored),
            None => (self.format()).push_display(out, self.stored_value(), self.date_system()),
        }
    }

    /// Whether the value is a copy of a merged range's first cell.
    /// Only [`Extra::FillMerged`](crate::Extra::FillMerged) makes such cells.
    #[inline]
    pub fn is_merged_copy(self) -> bool {
        self.row.is_merged_copy(self.stored.column)
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.position(), self.value())
    }
}
