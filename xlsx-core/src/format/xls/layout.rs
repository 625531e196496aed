//! The merged ranges and hidden columns of a sheet.

use super::kind;
use super::records::Records;
use super::stream::Substream;
use crate::container::fields::Fields;
use crate::error::Result;
use crate::limits::{Limit, Limits};
use crate::position::{Position, Range};

pub(super) fn merged_ranges(sheet: &Substream, limits: &Limits) -> Result<Vec<Range>> {
    let (mut ranges, mut memory) = (Vec::new(), limits.meter(Limit::ListBytes));
    sheet.each_record(|kind, records| {
        if kind == kind::MERGE_CELLS {
            for _ in 0..records.u16()? {
                let range = read_range(records)?;
                memory.add_item(&range, 0)?;
                ranges.push(range);
            }
        }
        Ok(())
    })?;
    Ok(ranges)
}

pub(super) fn hidden_columns(sheet: &Substream) -> Result<Vec<u32>> {
    const IS_HIDDEN: u8 = 0x01;
    // Excel ends a run that reaches the edge one past the last column.
    let mut hidden = [false; 256];
    sheet.each_record(|kind, records| {
        if kind == kind::COL_INFO {
            let (first, last) = (records.u16()?, records.u16()?);
            let _width_and_style = records.u32()?;
            if records.u8()? & IS_HIDDEN != 0 {
                let run = hidden.iter_mut().take(usize::from(last) + 1);
                run.skip(first.into()).for_each(|column| *column = true);
            }
        }
        Ok(())
    })?;
    let columns = (0..).zip(hidden).filter(|&(_, is_hidden)| is_hidden);
    Ok(columns.map(|(column, _)| column).collect())
}

/// A Ref8 structure ([MS-XLS] 2.5.208).
pub(super) fn read_range(records: &mut Records) -> Result<Range> {
    let (top, bottom) = (records.u16()?, records.u16()?);
    let (left, right) = (records.u16()?, records.u16()?);
    Ok(Range::new(position(top, left), position(bottom, right)))
}

pub(super) fn position(row: u16, column: u16) -> Position {
    Position::new(row.into(), column.into())
}
