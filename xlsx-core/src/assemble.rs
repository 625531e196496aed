//! Turns a format's batches into whole rows, checked and in order.

use std::mem;
use std::sync::Arc;

use crate::batch::{Aside, Batch, RowStart, Span, Stored};
use crate::error::{Error, Result};
use crate::format::BatchSource;
use crate::limits::{Limit, Limits, Share};
use crate::position::Position;
use crate::row::{Row, RowContext};
use crate::sheet::Progress;
use crate::strings::StringCache;

/// Shared text is counted in amounts of this size, to keep the count off the path of each row.
const COUNTED_AT_ONCE: u64 = 64 << 10;

pub(crate) struct Assembler {
    /// `None` once it has ended or failed, which frees its buffers and stops its thread.
    source: Option<Box<dyn BatchSource>>,
    /// Reported after the rows that came before it.
    failure: Option<Error>,
    batch: Batch,
    /// The next row of the batch.
    cursor: usize,
    /// The number of the last row, which a row without a number follows.
    rows_listed: u32,
    /// The number of the last row with cells.
    rows_read: u32,
    progress_before_batch: f64,
    context: Arc<RowContext>,
    cache: StringCache,
    limits: Limits,
    /// The bytes of shared strings that the row only points to. A caller who keeps them pays.
    row_shared_bytes: u64,
    /// All text that cells take from shared strings counts as if it were written out in the sheet.
    shared_text: Share,
    uncounted_bytes: u64,
}

impl Assembler {
    pub(crate) fn new(
        source: Box<dyn BatchSource>,
        context: RowContext,
        limits: Limits,
        shared_text: Share,
    ) -> Self {
        Self {
            source: Some(source),
            failure: None,
            batch: Batch::default(),
            cursor: 0,
            rows_listed: 0,
            rows_read: 0,
            progress_before_batch: 0.0,
            context: Arc::new(context),
            cache: StringCache::default(),
            limits,
            row_shared_bytes: 0,
            shared_text,
            uncounted_bytes: 0,
        }
    }

    /// Reads the next row that the file lists, which may have no cells.
    pub(crate) fn read_row(&mut self, row: &mut Row) -> Result<bool> {
        row.clear();
        let Some(start) = self.peek()? else {
            return Ok(false);
        };
        row.index = start.index.unwrap_or(self.rows_listed);
        if !Arc::ptr_eq(&row.context, &self.context) {
            row.context = self.context.clone();
        }
        self.row_shared_bytes = 0;
        self.append_piece(row)?;
        // Some producers write one row element for each cell.
        while self
            .peek()?
            .is_some_and(|next| next.index == Some(row.index))
        {
            self.append_piece(row)?;
        }
        self.check_order(row)?;
        self.uncounted_bytes += self.row_shared_bytes;
        if self.uncounted_bytes >= COUNTED_AT_ONCE {
            let counted = self.shared_text.add(mem::take(&mut self.uncounted_bytes));
            counted.map_err(|error| error.within(format_args!("row {}", row.number())))?;
        }
        if !row
            .cells
            .is_sorted_by(|left, right| left.column < right.column)
        {
            sort_cells(row)?;
        }
        if !row.asides.is_empty() {
            row.asides.sort_by_key(|aside| (aside.column, aside.kind));
        }
        if let Some(last) = row.cells.last() {
            let columns = self
                .limits
                .check(Limit::Columns, u64::from(last.column) + 1);
            columns.map_err(|error| error.within(Position::new(row.index, last.column)))?;
        }
        Ok(true)
    }

    pub(crate) fn progress(&self) -> Progress {
        if self.source.is_none() && self.cursor == self.batch.rows.len() {
            return Progress::new(1.0, self.rows_read);
        }
        let through_batch = self.cursor as f64 / self.batch.rows.len().max(1) as f64;
        let before = self.progress_before_batch;
        Progress::new(
            before + (self.batch.progress - before) * through_batch,
            self.rows_read,
        )
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<RowStart>> {
        match self.batch.rows.get(self.cursor) {
            Some(&start) => Ok(Some(start)),
            None => self.next_batch(),
        }
    }

    fn next_batch(&mut self) -> Result<Option<RowStart>> {
        while let Some(source) = &mut self.source {
            self.progress_before_batch = self.batch.progress;
            self.batch.clear();
            self.cursor = 0;
            match source.fill(&mut self.batch) {
                Ok(true) => {}
                Ok(false) => (self.source, self.batch.progress) = (None, 1.0),
                Err(error) => (self.source, self.failure) = (None, Some(error)),
            }
            if let Some(&start) = self.batch.rows.first() {
                return Ok(Some(start));
            }
        }
        self.failure.take().map_or(Ok(None), Err)
    }

    /// A row without cells may stand anywhere: nothing is lost by it.
    #[inline]
    fn check_order(&mut self, row: &Row) -> Result<()> {
        self.rows_listed = row
            .index
            .checked_add(1)
            .ok_or_else(|| Error::damaged("a row number is too large"))?;
        if !row.cells.is_empty() {
            if row.index < self.rows_read {
                return Err(backward_row(row.number(), self.rows_read));
            }
            self.rows_read = self.rows_listed;
        }
        Ok(())
    }

    /// Appends the batch's next row to a row.
    #[inline]
    fn append_piece(&mut self, row: &mut Row) -> Result<()> {
        let batch = &self.batch;
        let start = batch.rows[self.cursor];
        self.cursor += 1;
        let (cells_end, asides_end, text_end) = match batch.rows.get(self.cursor) {
            Some(next) => (
                next.cells as usize,
                next.asides as usize,
                next.text as usize,
            ),
            None => (batch.cells.len(), batch.asides.len(), batch.text.len()),
        };
        let shift = (row.text.len() as u32).wrapping_sub(start.text);
        let moved = |span: Span| Span {
            start: span.start.wrapping_add(shift),
            end: span.end.wrapping_add(shift),
        };
        row.hidden |= start.hidden;
        row.text
            .push_str(&batch.text[start.text as usize..text_end]);
        let asides = &batch.asides[start.asides as usize..asides_end];
        row.asides.extend(asides.iter().map(|aside| Aside {
            text: moved(aside.text),
            ..*aside
        }));

        let first = row.cells.len();
        row.cells
            .extend_from_slice(&batch.cells[start.cells as usize..cells_end]);
        let (mut settled, mut shared_bytes) = (true, 0);
        for cell in &mut row.cells[first..] {
            match &mut cell.value {
                Stored::Text(span) => {
                    *span = moved(*span);
                    settled &= !span.is_empty();
                }
                Stored::Shared(index) => {
                    let len = self.context.strings.held_len(*index);
                    shared_bytes += len;
                    settled &= len != 0;
                }
                _ => {}
            }
        }
        self.row_shared_bytes += shared_bytes;
        if !settled {
            self.settle_text(row, first)?;
        }
        self.check_size(row)
    }

    /// Fetches the strings that are not in memory, and drops cells of empty text.
    fn settle_text(&mut self, row: &mut Row, first: usize) -> Result<()> {
        let mut kept = first;
        for place in first..row.cells.len() {
            let mut cell = row.cells[place];
            if let Stored::Shared(index) = cell.value
                && self.context.strings.held_len(index) == 0
            {
                let start = row.text.len() as u32;
                let fetched = self
                    .context
                    .strings
                    .append_to(index, &mut self.cache, &mut row.text);
                fetched.map_err(|error| error.within(Position::new(row.index, cell.column)))?;
                self.check_size(row)?;
                self.uncounted_bytes += row.text.len() as u64 - u64::from(start);
                cell.value = Stored::Text(Span {
                    start,
                    end: row.text.len() as u32,
                });
            }
            if !matches!(cell.value, Stored::Text(span) if span.is_empty()) {
                row.cells[kept] = cell;
                kept += 1;
            }
        }
        row.cells.truncate(kept);
        Ok(())
    }

    #[inline]
    fn check_size(&self, row: &Row) -> Result<()> {
        let bytes = row.text.len() + size_of_val(&row.cells[..]) + size_of_val(&row.asides[..]);
        let size = self
            .limits
            .check(Limit::RowBytes, bytes as u64 + self.row_shared_bytes);
        size.map_err(|error| error.within(format_args!("row {}", row.number())))
    }
}

/// Orders a row's cells. A cell that is listed twice must say the same both times.
#[cold]
fn sort_cells(row: &mut Row) -> Result<()> {
    row.cells.sort_by_key(|cell| cell.column);
    let pairs = row.cells().zip(row.cells().skip(1));
    for (left, right) in pairs {
        if left.position() == right.position() && left.value() != right.value() {
            return Err(
                Error::damaged("the cell is stored twice, with different values")
                    .within(left.position()),
            );
        }
    }
    row.cells.dedup_by_key(|cell| cell.column);
    Ok(())
}

#[cold]
fn backward_row(number: u32, previous: u32) -> Error {
    Error::damaged(format!(
        "row {number} is stored after row {previous}; open the file in a spreadsheet program and save it again"
    ))
}
