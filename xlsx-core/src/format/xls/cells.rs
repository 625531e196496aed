//! Turns the cell records of a sheet into batches.

use super::kind::{self, Kind};
use super::records::Records;
use super::reorder::Windows;
use super::stream::{Substream, wrong_length};
use super::survey::Survey;
use super::text::Version;
use crate::batch::{Batch, Span, Stored};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::format::{BatchSource, rk};
use crate::limits::{Limit, Limits};
use crate::position::Position;
use crate::styles::StyleId;
use crate::value::ErrorValue;

/// Some producers pad their records, but padding with room for a cell may have swallowed one.
const SMALLEST_CELL_RECORD: usize = 12;

pub(super) struct Cells {
    records: Records,
    version: Version,
    survey: Survey,
    /// Where further records come from, if the sheet is out of row order.
    windows: Option<Windows>,
    limits: Limits,
    bytes_read: u64,
    total_bytes: u64,
}

impl Cells {
    pub(super) fn new(sheet: Substream, limits: &Limits) -> Result<Self> {
        let mut cells = Self {
            records: sheet.records()?,
            version: sheet.version,
            survey: Survey::of(&sheet)?,
            windows: None,
            limits: *limits,
            bytes_read: 0,
            total_bytes: sheet.extent.end - sheet.extent.start,
        };
        if !cells.survey.is_in_row_order {
            let windows = cells.windows.insert(Windows::new(sheet, limits)?);
            cells.total_bytes = windows.total_bytes;
            cells.next_window()?;
        }
        Ok(cells)
    }

    fn next_window(&mut self) -> Result<bool> {
        let window = self.windows.as_mut().map_or(Ok(None), Windows::next)?;
        Ok(window.map(|records| self.records = records).is_some())
    }

    /// Reads until the batch is full, which gives `true`, or the records end.
    fn read_records(&mut self, batch: &mut Batch) -> Result<bool> {
        let mut current_row = None;
        while !batch.is_full() {
            let Some(kind) = self.records.next()? else {
                return Ok(false);
            };
            if !kind::is_cell(kind) {
                continue;
            }
            let mut body = self.records.body();
            let (row, column) = (body.u16()?, u32::from(body.u16()?));
            if current_row != Some(row) {
                current_row = Some(row);
                batch.start_row(Some(row.into()), self.survey.is_hidden(row));
            }
            let read = match kind {
                kind::LABEL_SST => push_fixed(body, column, batch, |index| {
                    Stored::Shared(u32::from_le_bytes(index))
                }),
                kind::NUMBER => push_fixed(body, column, batch, number),
                kind::RK => push_fixed(body, column, batch, packed_number),
                kind::BOOL_ERR => push_fixed(body, column, batch, bool_or_error),
                kind::MUL_RK => push_packed_numbers(body, column, batch),
                _ => self.push_label_or_formula(kind, column, batch),
            };
            read.map_err(|error| error.within(Position::new(row.into(), column)))?;
        }
        Ok(true)
    }

    fn push_label_or_formula(&mut self, kind: Kind, column: u32, batch: &mut Batch) -> Result<()> {
        let _row_and_column = self.records.u32()?;
        let style = StyleId(self.records.u16()?.into());
        let value = match kind {
            kind::LABEL | kind::RICH_LABEL => self.text(batch)?,
            _ => self.formula_result(batch)?,
        };
        batch.push(column, style, value);
        Ok(())
    }

    /// A result that is no number is stored as a NaN ([MS-XLS] 2.5.133).
    fn formula_result(&mut self, batch: &mut Batch) -> Result<Stored> {
        Ok(match self.records.array::<8>()? {
            [0, .., 0xFF, 0xFF] => {
                while self.records.next_if(kind::extends_formula)? {}
                if self.records.next_if(|kind| kind == kind::STRING)? {
                    self.text(batch)?
                } else {
                    Stored::Uncalculated
                }
            }
            [1, _, value, .., 0xFF, 0xFF] => bool_or_error([value, 0]),
            [2, _, code, .., 0xFF, 0xFF] => bool_or_error([code, 1]),
            [3, .., 0xFF, 0xFF] => Stored::Text(Span::push(&mut batch.text, "")),
            bytes => number(bytes),
        })
    }

    fn text(&mut self, batch: &mut Batch) -> Result<Stored> {
        let start = batch.text.len() as u32;
        self.version
            .append_string(&mut self.records, &mut batch.text)?;
        let end = batch.text.len() as u32;
        self.limits.check(Limit::CellBytes, (end - start).into())?;
        Ok(Stored::Text(Span { start, end }))
    }
}

impl BatchSource for Cells {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        let start = self.records.next_offset();
        let is_full = self.read_records(batch)?;
        self.bytes_read += self.records.next_offset() - start;
        batch.progress = (self.bytes_read as f64 / self.total_bytes as f64).min(1.0);
        Ok(is_full || self.next_window()?)
    }
}

/// Adds a cell from its style and a value of fixed size.
#[inline(always)]
fn push_fixed<const SIZE: usize>(
    mut body: &[u8],
    column: u32,
    batch: &mut Batch,
    decode: impl Fn([u8; SIZE]) -> Stored,
) -> Result<()> {
    let (style, value) = (body.u16()?, body.array()?);
    if body.len() >= SMALLEST_CELL_RECORD {
        return Err(wrong_length());
    }
    batch.push(column, StyleId(style.into()), decode(value));
    Ok(())
}

/// Adds a run of styles and numbers, which ends with its last column.
#[inline]
fn push_packed_numbers(body: &[u8], first_column: u32, batch: &mut Batch) -> Result<()> {
    let (cells, mut rest) = body.as_chunks::<6>();
    if rest.len() != 2 || u32::from(rest.u16()?) + 1 != first_column + cells.len() as u32 {
        return Err(wrong_length());
    }
    for (cell, column) in cells.iter().zip(first_column..) {
        push_fixed(cell, column, batch, packed_number)?;
    }
    Ok(())
}

#[inline]
fn number(bytes: [u8; 8]) -> Stored {
    Stored::float(f64::from_le_bytes(bytes))
}

#[inline]
fn packed_number(bytes: [u8; 4]) -> Stored {
    rk::decode(u32::from_le_bytes(bytes))
}

#[inline]
fn bool_or_error([value, is_error]: [u8; 2]) -> Stored {
    match is_error {
        0 => Stored::Bool(value != 0),
        _ => Stored::Error(ErrorValue::from_code(value)),
    }
}
