//! The rows of a worksheet part.

use super::record::*;
use super::stream::Records;
use crate::batch::{Batch, Span, Stored};
use crate::error::{Error, Result};
use crate::format::office::Package;
use crate::format::{BatchSource, rk};
use crate::limits::{Limit, Limits};
use crate::styles::StyleId;
use crate::value::ErrorValue;

pub(super) struct Rows {
    records: Records,
    cursor: Cursor,
}

struct Cursor {
    /// The row that is being read, and whether it is hidden.
    row: Option<(u32, bool)>,
    next_column: u32,
    limits: Limits,
}

impl Rows {
    pub(super) fn open(package: &Package, sheet: usize) -> Result<Self> {
        let part = package
            .archive
            .part(package.sheet_part(sheet)?, Limit::InflatedBytes)?;
        Ok(Self {
            records: Records::new(part, END_SHEET),
            cursor: Cursor {
                row: None,
                next_column: 0,
                limits: package.options.limits,
            },
        })
    }

    fn add_rows(&mut self, batch: &mut Batch) -> Result<bool> {
        // The last batch may have ended inside a row.
        if let Some((index, hidden)) = self.cursor.row {
            batch.start_row(Some(index), hidden);
        }
        while !batch.is_full() {
            match self.records.next()? {
                Some(record) => self.cursor.read(record, batch)?,
                None => return Ok(false),
            }
        }
        Ok(true)
    }
}

impl BatchSource for Rows {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        let more = self.add_rows(batch);
        batch.progress = self.records.part.progress();
        more.map_err(|error| error.within(self.records.part.name()))
    }
}

impl Cursor {
    #[inline(always)]
    fn read(&mut self, mut record: Record<'_>, batch: &mut Batch) -> Result<()> {
        let (kind, column) = match record.kind {
            ROW_HDR => return self.start_row(record, batch),
            CELL_BLANK..=FMLA_ERROR | CELL_RSTRING => (record.kind, record.index()?),
            SHORT_BLANK..=SHORT_ISST => (record.kind - SHORT_BLANK + CELL_BLANK, self.next_column),
            SHORT_RSTRING => (CELL_RSTRING, self.next_column),
            _ => return Ok(()),
        };
        if self.row.is_none() {
            return Err(Error::damaged("a cell comes before any row"));
        }
        self.next_column = column.saturating_add(1);
        // The top byte holds flags.
        let style = StyleId(record.u32()? & 0xFF_FFFF);
        let value = match kind {
            CELL_BLANK => return Ok(()),
            CELL_RK => rk::decode(record.u32()?),
            CELL_REAL | FMLA_NUM => Stored::float(f64::from_le_bytes(record.array()?)),
            CELL_ISST => Stored::Shared(record.u32()?),
            CELL_BOOL | FMLA_BOOL => Stored::Bool(record.u8()? != 0),
            CELL_ERROR | FMLA_ERROR => Stored::Error(ErrorValue::from_code(record.u8()?)),
            _ => Stored::Text(self.read_text(kind, record, &mut batch.text)?),
        };
        batch.push(column, style, value);
        Ok(())
    }

    fn start_row(&mut self, mut record: Record<'_>, batch: &mut Batch) -> Result<()> {
        const ZERO_HEIGHT: u8 = 0x10;
        let index = record.index()?;
        let _style_height_and_padding = record.bytes(7)?;
        let hidden = record.u8()? & ZERO_HEIGHT != 0;
        batch.start_row(Some(index), hidden);
        (self.row, self.next_column) = (Some((index, hidden)), 0);
        Ok(())
    }

    fn read_text(&self, kind: u16, mut record: Record<'_>, text: &mut String) -> Result<Span> {
        let start = text.len();
        match kind {
            CELL_ST | FMLA_STRING => record.text_to(text)?,
            _ => record.rich_text_to(text)?,
        }
        self.limits
            .check(Limit::CellBytes, (text.len() - start) as u64)?;
        Ok(Span::since(start, text))
    }
}
