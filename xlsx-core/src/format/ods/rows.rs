//! The rows of a table, with their repetitions written out.

use std::ops::Range;

use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::cell::{self, Head, ValueType, is_cell, shown_bool, shown_error};
use super::content::PART;
use super::paragraph::Paragraphs;
use super::spelling::Spellings;
use super::table::{OpenRow, TableReader};
use crate::batch::{Aside, AsideKind, Batch, Span, Stored};
use crate::error::Result;
use crate::extras::repeated_text_cost;
use crate::format::BatchSource;
use crate::limits::{Limit, Share};
use crate::numfmt::FormatKind;
use crate::position::Position;
use crate::styles::StyleId;
use crate::value::ErrorValue;

const REMEMBERED_COLUMNS: usize = 256;

pub(super) struct Rows {
    table: TableReader,
    cells: CellReader,
    /// A batch of the one row that is being repeated, and the rows still to be made of it.
    pattern: Batch,
    copies: Range<u32>,
    has_failed: bool,
}

impl Rows {
    pub(super) fn new(table: TableReader) -> Self {
        Self {
            cells: CellReader {
                spellings: (0..REMEMBERED_COLUMNS)
                    .map(|_| Spellings::default())
                    .collect(),
                repeated: table.content.repeated.share(table.sheet),
            },
            table,
            pattern: Batch::default(),
            copies: 0..0,
            has_failed: false,
        }
    }

    fn add_rows(&mut self, batch: &mut Batch) -> Result<bool> {
        while !batch.is_full() {
            if let Some(index) = self.copies.next() {
                copy_row(&self.pattern, index, batch);
                continue;
            }
            let Some(row) = self.table.next_row()? else {
                return Ok(false);
            };
            let run = row.run;
            if run.count == 1 {
                self.cells.read_row(row, batch)?;
                continue;
            }
            self.pattern.clear();
            let weight = self.cells.read_row(row, &mut self.pattern)?;
            if weight > 0 {
                let repeated = self
                    .cells
                    .repeated
                    .add(weight.saturating_mul((run.count - 1).into()));
                repeated.map_err(|error| error.within(format_args!("row {}", run.first + 1)))?;
                self.copies = run.first..run.end();
            }
        }
        Ok(true)
    }
}

impl BatchSource for Rows {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        let more = self.add_rows(batch);
        self.has_failed = more.is_err();
        batch.progress = self.table.progress();
        more.map_err(|error| error.within(PART))
    }

    fn reads_ahead(&self) -> bool {
        self.table.has_own_thread()
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        if !self.has_failed {
            // This only saves the next sheet's reader time; it would meet the same error itself.
            let _ = self.table.leave_early();
        }
    }
}

fn copy_row(pattern: &Batch, index: u32, batch: &mut Batch) {
    batch.start_row(Some(index), pattern.rows[0].hidden);
    let shift = Span::push(&mut batch.text, &pattern.text).start;
    let moved = |span: Span| Span {
        start: span.start + shift,
        end: span.end + shift,
    };
    for cell in &pattern.cells {
        let value = match cell.value {
            Stored::Text(span) => Stored::Text(moved(span)),
            other => other,
        };
        batch.push(cell.column, cell.style, value);
    }
    batch
        .asides
        .extend(pattern.asides.iter().map(|aside| Aside {
            text: moved(aside.text),
            ..*aside
        }));
}

struct CellReader {
    spellings: Vec<Spellings>,
    repeated: Share,
}

/// A cell element that has been read, with its texts in the batch.
struct ReadCell {
    head: Head,
    /// The value in its tag.
    stated: Option<Stored>,
    /// Its paragraphs, if it has any.
    shown: Option<Span>,
}

impl CellReader {
    /// Adds one row, and gives what a copy of it counts against the limit.
    fn read_row(&mut self, mut row: OpenRow<'_>, batch: &mut Batch) -> Result<u64> {
        batch.start_row(Some(row.run.first), row.run.hidden);
        let (mut column, mut row_bytes, mut row_weight) = (0u32, 0u64, 0u64);
        loop {
            let (start, position) = (batch.text.len(), Position::new(row.run.first, column));
            let placed = |error: crate::Error| error.within(position);
            let Some(cell) = self
                .read_cell(&mut row, column, &mut batch.text)
                .map_err(placed)?
            else {
                return Ok(row_weight);
            };
            let columns = column..column.saturating_add(cell.head.count);
            column = columns.end;
            let Some(value) = cell.value(&batch.text) else {
                batch.text.truncate(start);
                continue;
            };
            let limits = row.reader.limits();
            limits
                .check(Limit::Columns, columns.end.into())
                .map_err(placed)?;
            // Copies share their text here, but not once the caller keeps them.
            let text_len = batch.text.len() - start;
            row_bytes = row_bytes.saturating_add(text_len as u64 * u64::from(cell.head.count));
            limits.check(Limit::RowBytes, row_bytes).map_err(placed)?;
            let weight = 1 + repeated_text_cost(text_len);
            row_weight = row_weight.saturating_add(weight * u64::from(cell.head.count));
            if cell.head.count > 1 {
                self.repeated
                    .add(weight * u64::from(cell.head.count - 1))
                    .map_err(placed)?;
            }
            cell.push(value, columns, &row, batch);
        }
    }

    #[inline]
    fn read_cell(
        &mut self,
        row: &mut OpenRow<'_>,
        column: u32,
        text: &mut String,
    ) -> Result<Option<ReadCell>> {
        let spellings = &self.spellings[column as usize % REMEMBERED_COLUMNS];
        let limits = row.reader.limits();
        let sighted = spellings.recognize(row.reader.rest());
        let Some(sighted) = sighted.filter(|it| it.len as u64 <= limits.get(Limit::CellBytes))
        else {
            return self.scan_cell(row, column, text);
        };
        let cell = ReadCell {
            head: sighted.head,
            stated: stated(sighted.head, sighted.value, text),
            shown: sighted.text.map(|shown| Span::push(text, shown)),
        };
        row.reader.advance(sighted.len);
        Ok(Some(cell))
    }

    fn scan_cell(
        &mut self,
        row: &mut OpenRow<'_>,
        column: u32,
        text: &mut String,
    ) -> Result<Option<ReadCell>> {
        let (head, stated) = loop {
            match row.reader.child()? {
                Some(tag) if is_cell(&tag) => {
                    let (head, spelled) = cell::parse(&tag, row.styles)?;
                    let spellings = &mut self.spellings[column as usize % REMEMBERED_COLUMNS];
                    spellings.remember(&tag, head, head.value_type.attribute());
                    break (head, stated(head, &spelled, text));
                }
                Some(_) => row.reader.skip()?,
                None => return Ok(None),
            }
        };
        let start = text.len();
        let mut paragraphs = Paragraphs::new(text);
        paragraphs.read(row.reader)?;
        self.repeated
            .add(repeated_text_cost(paragraphs.counted_spaces))?;
        let shown = paragraphs.any.then(|| Span::since(start, text));
        Ok(Some(ReadCell {
            head,
            stated,
            shown,
        }))
    }
}

/// A value that does not fit its type is text, so that a field that wants more names the cell.
#[inline]
fn stated(head: Head, spelled: &str, text: &mut String) -> Option<Stored> {
    (!spelled.is_empty()).then(|| {
        let parsed = head.value_type.parse(spelled);
        parsed.unwrap_or_else(|| Stored::Text(Span::push(text, spelled)))
    })
}

impl ReadCell {
    /// `None` for an empty cell.
    #[inline]
    fn value(&self, text: &str) -> Option<Stored> {
        let shown = self.shown.filter(|span| !span.is_empty());
        let plain = self.stated.or(shown.map(Stored::Text));
        if self.head.value_type == ValueType::Error {
            let name = match shown.map(Stored::Text).or(plain) {
                Some(Stored::Text(span)) => span.of(text),
                _ => "",
            };
            return Some(Stored::Error(ErrorValue::from_text(name)));
        }
        if !self.head.has_formula {
            return plain;
        }
        match (self.stated, self.shown) {
            (None, None) if self.head.value_type != ValueType::Text => Some(Stored::Uncalculated),
            (None | Some(Stored::Number(..)), Some(span)) if self.head.may_hide_error => {
                shown_error(span.of(text)).map(Stored::Error).or(plain)
            }
            (Some(stated), Some(span)) => shown_bool(stated, span.of(text)).or(plain),
            _ => plain,
        }
    }

    #[inline]
    fn push(&self, value: Stored, columns: Range<u32>, row: &OpenRow<'_>, batch: &mut Batch) {
        let display = self.shown.filter(|&span| value != Stored::Text(span));
        for column in columns {
            let style = self
                .head
                .style
                .or(row.run.style)
                .or_else(|| row.columns.style(column));
            let (style, value) = under_format(value, style.unwrap_or_default(), row);
            batch.push(column, style, value);
            if let Some(text) = display {
                let kind = AsideKind::Display;
                batch.asides.push(Aside { column, kind, text });
            }
        }
    }
}

/// The value's type decides what it is. Its format only tells a time of day from a duration.
#[inline]
fn under_format(value: Stored, style: StyleId, row: &OpenRow<'_>) -> (StyleId, Stored) {
    const DAY_ZERO: Option<NaiveDate> = NaiveDate::from_ymd_opt(1899, 12, 30);
    const DAY: TimeDelta = TimeDelta::days(1);
    match (value, row.styles.formats.kind(style)) {
        (Stored::Number(..), FormatKind::Date | FormatKind::Time | FormatKind::Duration) => {
            (StyleId::default(), value)
        }
        (Stored::DurationMillis(millis), kind)
            if kind != FormatKind::Duration && (0..DAY.num_milliseconds()).contains(&millis) =>
        {
            (
                style,
                Stored::Time(NaiveTime::MIN + TimeDelta::milliseconds(millis)),
            )
        }
        // Day 0 is how a time alone, or a plain zero, is written under a date's format.
        (Stored::DateTime(moment), _) if Some(moment.date()) == DAY_ZERO => {
            (style, Stored::Time(moment.time()))
        }
        _ => (style, value),
    }
}
