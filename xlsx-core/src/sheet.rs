//! One worksheet, read row by row.

use std::fmt;
use std::sync::OnceLock;

use crate::assemble::Assembler;
use crate::error::{Error, ErrorKind, Result};
use crate::extras::{Comment, Extra, Hyperlink, RowsWithExtras, Table};
use crate::format::read_ahead;
use crate::position::Range;
use crate::row::{Row, RowContext};
use crate::workbook::{SheetInfo, Workbook};

/// A worksheet, read from top to bottom. It keeps its workbook open.
pub struct Sheet {
    workbook: Workbook,
    pub(crate) index: usize,
    range: Option<Range>,
    table: Option<Table>,
    extras: Vec<Extra>,
    /// Kept because most formats go through the whole sheet to find them.
    merges: OnceLock<Vec<Range>>,
    state: State,
}

enum State {
    Unread,
    Reading(Box<Assembler>),
    ReadingExtras(Box<RowsWithExtras>),
    /// Kept so that a second call cannot look like a clean end.
    Failed(ErrorKind, String),
}

/// How far a sheet has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The part of the sheet's bytes that has been read, from 0 to 1.
    pub fraction: f64,
    /// The likely number of the last row, once a row has been read. It is exact at the end.
    pub estimated_rows: Option<u32>,
}

impl Progress {
    pub(crate) fn new(fraction: f64, rows_read: u32) -> Self {
        let estimated_rows =
            (fraction > 0.0).then(|| (f64::from(rows_read) / fraction).round() as u32);
        Self {
            fraction,
            estimated_rows,
        }
    }
}

impl Sheet {
    pub(crate) fn new(workbook: Workbook, index: usize) -> Self {
        Self {
            workbook,
            index,
            range: None,
            table: None,
            extras: Vec::new(),
            merges: OnceLock::new(),
            state: State::Unread,
        }
    }

    /// The name on the sheet's tab.
    pub fn name(&self) -> &str {
        &self.info().name
    }

    /// The sheet as the workbook lists it.
    pub fn info(&self) -> &SheetInfo {
        &self.workbook.sheets()[self.index]
    }

    /// The workbook that the sheet is in.
    pub fn workbook(&self) -> &Workbook {
        &self.workbook
    }

    /// Reads only the cells inside a range. They keep their positions. It replaces an earlier
    /// range or table, and reading starts again from the top.
    #[must_use]
    pub fn within(mut self, range: Range) -> Self {
        (self.range, self.table) = (Some(range), None);
        self.rewind();
        self
    }

    pub(crate) fn of_table(mut self, table: Table) -> Self {
        self.table = Some(table);
        self
    }

    /// The table that reading is limited to, if the sheet came from [`Workbook::table`]. It names
    /// the columns even if its header row is switched off.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The range that reading is limited to.
    pub fn range(&self) -> Option<Range> {
        self.range
    }

    /// Has an extra arrive with each row. Reading starts again from the top.
    #[must_use]
    pub fn with(mut self, extra: Extra) -> Self {
        self.extras.push(extra);
        self.rewind();
        self
    }

    pub(crate) fn has(&self, extra: Extra) -> bool {
        self.extras.contains(&extra)
    }

    /// Starts again from the top.
    pub fn rewind(&mut self) {
        self.state = State::Unread;
    }

    /// Reads the next row that has cells, and returns `false` at the end.
    ///
    /// A row without cells is read too if it has an [`Extra`] that was asked for: a formula, a
    /// comment, or the start of a link.
    ///
    /// # Errors
    ///
    /// If the file is damaged or past a limit; every later call then fails too. A checksum is
    /// known only at the end, so commit what you have read after this has returned `false`.
    #[inline]
    pub fn read_row(&mut self, row: &mut Row) -> Result<bool> {
        self.next_row(row).map_err(|error| self.fail(error, row))
    }

    fn next_row(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let rows = match &mut self.state {
                State::Reading(rows) => rows,
                State::ReadingExtras(rows) => return rows.read_row(row),
                State::Failed(kind, message) => return Err(Error::new(*kind, message.as_str())),
                State::Unread => {
                    self.state = self.start()?;
                    continue;
                }
            };
            // Rows below a range are read too: only the end of the part shows that it is intact.
            if !rows.read_row(row)? {
                return Ok(false);
            }
            if let Some(range) = self.range {
                row.keep_within(range);
            }
            if !row.cells.is_empty() {
                return Ok(true);
            }
        }
    }

    fn start(&self) -> Result<State> {
        let Workbook { book, options, .. } = &self.workbook;
        let rows = book.rows(self.index, self.has(Extra::Formulas))?;
        let context = RowContext {
            styles: rows.styles,
            strings: rows.strings,
            date_system: book.date_system(),
        };
        let wants_thread = options.threads && !rows.batches.reads_ahead();
        let batches = if wants_thread {
            read_ahead(rows.batches)
        } else {
            rows.batches
        };
        let shared_text = self.workbook.shared_text.share(self.index);
        let rows = Assembler::new(batches, context, options.limits, shared_text);
        Ok(if self.extras.is_empty() {
            State::Reading(Box::new(rows))
        } else {
            State::ReadingExtras(Box::new(RowsWithExtras::new(rows, self)?))
        })
    }

    #[cold]
    fn fail(&mut self, error: Error, row: &mut Row) -> Error {
        row.clear();
        if let State::Failed(..) = self.state {
            return error;
        }
        let error = error.within(self.name());
        self.state = State::Failed(error.kind(), error.to_string());
        error
    }

    /// How far the sheet has been read.
    pub fn progress(&self) -> Progress {
        match &self.state {
            State::Reading(rows) => rows.progress(),
            State::ReadingExtras(rows) => rows.progress(),
            State::Unread | State::Failed(..) => Progress::default(),
        }
    }

    /// The merged ranges.
    ///
    /// # Errors
    ///
    /// If the file is damaged or past a limit.
    pub fn merged_ranges(&self) -> Result<Vec<Range>> {
        self.merges().map(<[_]>::to_vec)
    }

    pub(crate) fn merges(&self) -> Result<&[Range]> {
        if let Some(merges) = self.merges.get() {
            return Ok(merges);
        }
        let merges = self.workbook.book.merged_ranges(self.index)?;
        Ok(self.merges.get_or_init(|| merges))
    }

    /// The notes and threaded comments. Replies follow the comment that they answer.
    ///
    /// # Errors
    ///
    /// If the file is damaged or past a limit.
    pub fn comments(&self) -> Result<Vec<Comment>> {
        self.workbook.book.comments(self.index)
    }

    /// The hyperlinks.
    ///
    /// # Errors
    ///
    /// If the file is damaged or past a limit.
    pub fn hyperlinks(&self) -> Result<Vec<Hyperlink>> {
        self.workbook.book.hyperlinks(self.index)
    }

    /// The hidden columns, counted from 0.
    ///
    /// # Errors
    ///
    /// If the file is damaged or past a limit.
    pub fn hidden_columns(&self) -> Result<Vec<u32>> {
        self.workbook.book.hidden_columns(self.index)
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet")
            .field("name", &self.name())
            .field("range", &self.range)
            .finish_non_exhaustive()
    }
}
