//! Turns records into rows of text cells.

use super::dialect::Dialect;
use super::record::{Record, Stop, count_line_ends, find_or_line_end};
use super::text::{Ahead, Text};
use crate::batch::{AsideKind, Batch, Span, Stored};
use crate::error::{Error, Result};
use crate::format::BatchSource;
use crate::limits::{Limit, Limits};
use crate::styles::StyleId;

pub(super) struct Rows {
    text: Text,
    dialect: Dialect,
    limits: Limits,
    record: Record,
    /// Records read so far. One with line breaks in a field is one row, as in Excel.
    rows: u64,
    /// Lines read so far, as a text editor counts them.
    lines: u64,
}

impl Rows {
    pub(super) fn new(text: Text, dialect: Dialect, limits: Limits) -> Self {
        Self {
            text,
            dialect,
            limits,
            record: Record::default(),
            rows: 0,
            lines: 0,
        }
    }

    fn add_rows(&mut self, batch: &mut Batch) -> Result<bool> {
        while !batch.is_full() {
            let Some(length) = self.next_record()? else {
                return Ok(false);
            };
            let is_sep_line = self.dialect.has_sep_line && self.lines == 0;
            if !is_sep_line {
                self.add_row(batch, length)?;
            }
            self.lines += if self.record.multiline {
                count_line_ends(&self.text.window().as_bytes()[..length])
            } else {
                1
            };
            self.text.consume(length);
        }
        Ok(true)
    }

    /// Parses the record at the start of the window, and gives its length.
    #[inline]
    fn next_record(&mut self) -> Result<Option<usize>> {
        let columns = self.limits.get(Limit::Columns).min(u32::MAX.into()) as usize;
        loop {
            let window = self.text.window().as_bytes();
            let is_whole = self.text.ahead == Ahead::End;
            if window.is_empty() && is_whole {
                return Ok(None);
            }
            match self.record.parse(window, is_whole, self.dialect, columns) {
                Ok(length) => return Ok(Some(length)),
                Err(stop) => self.widen_or_fail(stop)?,
            }
        }
    }

    fn widen_or_fail(&mut self, stop: Stop) -> Result<()> {
        let window = self.text.window().as_bytes();
        let (field, error) = match stop {
            Stop::Incomplete(_) if self.text.ahead == Ahead::Undecodable => {
                (window.len(), self.text.undecodable())
            }
            Stop::Incomplete(field) => match self.check_unfinished(field) {
                Err(error) => (field, error),
                // The record is parsed again, so grow by a share of it to keep the work linear.
                Ok(()) => return self.text.widen(window.len() / 4 + 1),
            },
            Stop::UnclosedQuote(field) => (field, Error::damaged(UNCLOSED_QUOTE)),
            Stop::StrayQuote(field) => (field, Error::damaged(STRAY_QUOTE)),
            Stop::TooManyColumns(field) => (field, self.limits.exceeded(Limit::Columns)),
        };
        Err(self.on_line_of(field, error))
    }

    fn check_unfinished(&self, field: usize) -> Result<()> {
        let window = self.text.window().as_bytes();
        let field = &window[field..];
        // A separator's space, two quotes and a line end may be no part of the field.
        let size = field.len().saturating_sub(4) as u64;
        self.limits.check(Limit::CellBytes, size).map_err(|error| {
            if find_or_line_end(field, 0, b'\n') < field.len() - 1 {
                error.within("a quote may have been left open")
            } else {
                error
            }
        })?;
        self.limits.check(Limit::RowBytes, window.len() as u64)
    }

    #[inline]
    fn add_row(&mut self, batch: &mut Batch, length: usize) -> Result<()> {
        let index = u32::try_from(self.rows).unwrap_or(u32::MAX);
        self.rows += 1;
        if self.record.fields.is_empty() {
            return Ok(());
        }
        self.check_sizes(length)?;
        batch.start_row(Some(index), false);
        // One copy for the whole record; its cells point into it.
        let record = &self.text.window()[..length];
        let base = Span::push(&mut batch.text, record).start;
        for field in &self.record.fields {
            let span = if field.escaped {
                push_unescaped(&mut batch.text, &record[field.bytes.clone()])
            } else {
                Span {
                    start: base + field.bytes.start as u32,
                    end: base + field.bytes.end as u32,
                }
            };
            batch.push(field.column as u32, StyleId::default(), Stored::Text(span));
        }
        let last = self.record.width - 1;
        if self
            .record
            .fields
            .last()
            .is_some_and(|field| field.column < last)
        {
            batch.push_aside(last as u32, AsideKind::EmptyLastField, "");
        }
        Ok(())
    }

    #[inline]
    fn check_sizes(&self, length: usize) -> Result<()> {
        if length as u64 > self.limits.get(Limit::CellBytes) {
            for field in &self.record.fields {
                let size = self
                    .limits
                    .check(Limit::CellBytes, field.bytes.len() as u64);
                size.map_err(|error| self.on_line_of(field.bytes.start, error))?;
            }
        }
        let size = self.limits.check(Limit::RowBytes, length as u64);
        size.map_err(|error| self.on_line_of(0, error))
    }

    #[cold]
    fn on_line_of(&self, offset: usize, error: Error) -> Error {
        let before = count_line_ends(&self.text.window().as_bytes()[..offset]);
        error.within(format_args!("line {}", self.lines + before + 1))
    }
}

impl BatchSource for Rows {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        let more = self.add_rows(batch);
        if more.is_err() {
            // This stands for the row that failed, so that the one before it is delivered.
            batch.start_row(None, false);
        }
        batch.progress = self.text.progress();
        more
    }
}

const UNCLOSED_QUOTE: &str = "a quote is opened and never closed; close it, or if it is part of \
    the text, write it twice and put the field in quotes";
const STRAY_QUOTE: &str = "a field opens with a quote, but its next quote does not end it; close \
    the field, and write each quote inside it twice";

fn push_unescaped(buffer: &mut String, field: &str) -> Span {
    let start = buffer.len() as u32;
    // Of the pieces that end with a quote, every other one is the quote's double alone.
    buffer.extend(field.split_inclusive('"').step_by(2));
    Span {
        start,
        end: buffer.len() as u32,
    }
}
