//! Puts the cell records of a sheet in row order, in bounded memory.
//!
//! One pass weighs the rows. Each further pass copies the records of the next window of rows to
//! their places in a buffer, which is then read like any sheet.

use std::collections::BTreeMap;

use super::kind::{self, Kind};
use super::records::{HEADER, Records};
use super::stream::Substream;
use crate::container::fields::Fields;
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits};
use crate::source::Source;

const WINDOW_BYTES: u64 = 8 << 20;
/// Windows grow past their usual size rather than outnumber this, which keeps time linear.
const MOST_WINDOWS: u64 = 16;

pub(super) struct Windows {
    sheet: Substream,
    /// The bytes of records in each row that is still to come.
    rows: BTreeMap<u16, u64>,
    pub(super) total_bytes: u64,
}

impl Windows {
    pub(super) fn new(sheet: Substream, limits: &Limits) -> Result<Self> {
        let mut rows = BTreeMap::new();
        each_cell_record(&sheet, |row, _, body| {
            let bytes = rows.entry(row).or_default();
            *bytes += (HEADER + body.len()) as u64;
            limits.check(Limit::RowBytes, *bytes)
        })?;
        Ok(Self {
            sheet,
            total_bytes: rows.values().sum(),
            rows,
        })
    }

    /// The records of the next rows, ended by an EOF record.
    pub(super) fn next(&mut self) -> Result<Option<Records>> {
        let most = WINDOW_BYTES.max(self.total_bytes / MOST_WINDOWS) as usize;
        let (mut places, mut len) = (BTreeMap::new(), 0);
        while len < most
            && let Some((row, bytes)) = self.rows.pop_first()
        {
            places.insert(row, len..len + bytes as usize);
            len += bytes as usize;
        }
        if places.is_empty() {
            return Ok(None);
        }
        let mut window = vec![0; len + HEADER];
        write_record(&mut window[len..], kind::EOF, &[])?;
        each_cell_record(&self.sheet, |row, kind, body| {
            if let Some(place) = places.get_mut(&row) {
                write_record(&mut window[place.clone()], kind, body)?;
                place.start += HEADER + body.len();
            }
            Ok(())
        })?;
        let extent = 0..window.len() as u64;
        Ok(Some(Records::new(Source::new(window), extent, None)))
    }
}

fn write_record(space: &mut [u8], kind: Kind, body: &[u8]) -> Result<()> {
    let Some(record) = space.get_mut(..HEADER + body.len()) else {
        return Err(Error::damaged("the file changed while it was being read"));
    };
    record[..2].copy_from_slice(&kind.to_le_bytes());
    record[2..HEADER].copy_from_slice(&(body.len() as u16).to_le_bytes());
    record[HEADER..].copy_from_slice(body);
    Ok(())
}

/// Visits each cell record, and those that complete it, with its row.
fn each_cell_record(
    sheet: &Substream,
    mut visit: impl FnMut(u16, Kind, &[u8]) -> Result<()>,
) -> Result<()> {
    let mut row = None;
    sheet.each_record(|kind, records| {
        if kind::is_cell(kind) {
            row = Some(records.body().u16()?);
        } else if kind != kind::STRING && !kind::extends_formula(kind) {
            row = None;
        }
        row.map_or(Ok(()), |row| visit(row, kind, records.body()))
    })
}
