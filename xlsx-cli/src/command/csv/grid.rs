//! The first pass: finds the rectangle to write, and refuses one that is nearly all padding.

use anyhow::{Result, bail};
use xlsx_serde::{Position, Range, Sheet, Value};

use crate::progress::Progress;

/// So many fields are written however few are filled.
const FREE_FIELDS: u64 = 1_000_000;
const MOST_FIELDS_PER_CELL: u64 = 100;
/// One past the last cell of Excel's grid. A range that reaches it is open-ended.
const SHEET_END: Position = Position::new(1 << 20, 1 << 14);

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
    /// The user has named all four sides, and gets what lies within them.
    unlimited: bool,
    fields: u64,
    cells: u64,
}

impl Surveyor {
    pub(super) fn new(asked: Option<Range>) -> Self {
        let is_closed = |last: Position| last.row < SHEET_END.row && last.column < SHEET_END.column;
        Self {
            unlimited: asked.map(Range::last).is_some_and(is_closed),
            fields: 0,
            cells: 0,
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
                self.cells += row.cells().len() as u64;
            }
            Ok(())
        })?;
        self.fields += grid.fields();
        if !self.unlimited && self.fields > FREE_FIELDS + self.cells * MOST_FIELDS_PER_CELL {
            bail!(
                "{}!{} lies far from the other cells, so the CSV would be {} rows of {} fields, \
                 nearly all empty; choose the cells with --range, such as --range A1:D20",
                sheet.name(),
                stray.1,
                grid.height,
                grid.width,
            );
        }
        Ok(grid)
    }
}
