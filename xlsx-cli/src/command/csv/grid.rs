//! The first pass: finds the rectangle to write, and refuses one that is nearly all padding.

use anyhow::{Result, bail};
use xlsx_serde::{Position, Range, Sheet, Value};

use crate::padding::{ADVICE, Padding};
use crate::progress::Progress;
use crate::selection::{SHEET_END, Selection};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) first: Position,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Grid {
    fn fields(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

/// Measures sheets. They share one allowance of padding, so many small ones cannot add up.
pub(super) struct Surveyor {
    unlimited: bool,
    padding: Padding,
}

impl Surveyor {
    pub(super) fn new(selection: &Selection) -> Self {
        Self {
            unlimited: selection.has_closed_range(),
            padding: Padding::default(),
        }
    }

    pub(super) fn measure(&mut self, sheet: &mut Sheet) -> Result<Grid> {
        let first = sheet.range().map(Range::first).unwrap_or_default();
        let right = sheet.range().map(|range| range.last().column);
        let right = right.filter(|&column| column < SHEET_END.column);
        let mut grid = Grid {
            first,
            width: right.map_or(0, |column| column - first.column + 1),
            height: 0,
        };
        // The cell that made the grid grow by the largest factor.
        let mut stray = (0, first);
        Progress::new("Measuring", false).each_row(sheet, |row| {
            if let Some(last) = row.cells().rfind(|cell| cell.value() != Value::Text("")) {
                let (last, before) = (last.position(), grid.fields().max(1));
                grid.width = grid.width.max(last.column - first.column + 1);
                grid.height = row.number() - first.row;
                stray = stray.max((grid.fields() / before, last));
                self.padding.cells += row.cells().len() as u64;
            }
            Ok(())
        })?;
        self.padding.fields += grid.fields();
        if !self.unlimited && self.padding.is_excessive() {
            bail!(
                "{}!{} lies far from the other cells, so the CSV would be {} rows of {} fields, \
                 nearly all empty; {ADVICE}",
                sheet.name(),
                stray.1,
                grid.height,
                grid.width,
            );
        }
        Ok(grid)
    }
}
