//! The arguments that choose the cells to read.

use anyhow::Result;
use xlsx_serde::{Extra, Position, Range, Sheet, Workbook};

/// One past the last cell of Excel's grid. A range that reaches it is open-ended.
pub(crate) const SHEET_END: Position = Position::new(1 << 20, 1 << 14);

#[derive(clap::Args)]
#[command(next_help_heading = "Cells")]
pub(crate) struct Selection {
    /// The sheet to read [default: the first visible worksheet]
    #[arg(short, long, value_name = "NAME", allow_hyphen_values = true)]
    sheet: Option<String>,

    /// Read only these cells, such as A1:D20, B:F or 3:100
    #[arg(short, long, value_name = "A1:D20")]
    range: Option<Range>,

    /// Read an Excel table, without its totals row
    #[arg(long, value_name = "NAME", conflicts_with_all = ["sheet", "range"])]
    table: Option<String>,

    /// Read the cells that a defined name stands for
    #[arg(long, value_name = "NAME", conflicts_with_all = ["sheet", "range", "table"])]
    named_range: Option<String>,

    /// Give every cell of a merged range its value
    #[arg(long)]
    pub(crate) fill_merged: bool,
}

impl Selection {
    pub(crate) fn sheet(&self, workbook: &Workbook) -> Result<Sheet> {
        Ok(
            self.narrow(match (&self.sheet, &self.table, &self.named_range) {
                (Some(name), ..) => workbook.sheet(name)?,
                (_, Some(name), _) => workbook.table(name)?,
                (.., Some(name)) => workbook.named_range(name)?,
                _ => workbook.first_sheet()?,
            }),
        )
    }

    /// Whether the user has named all four sides, and so gets what lies within them however sparse.
    pub(crate) fn has_closed_range(&self) -> bool {
        let last = self.range.map(Range::last);
        last.is_some_and(|last| last.row < SHEET_END.row && last.column < SHEET_END.column)
    }

    /// The Rust expression for the chosen cells, unless they are a whole sheet.
    pub(crate) fn as_code(&self) -> Option<String> {
        match (&self.table, &self.named_range, self.range) {
            (Some(name), ..) => Some(format!("workbook.table({name:?})?")),
            (_, Some(name), _) => Some(format!("workbook.named_range({name:?})?")),
            (.., range) => range.map(|range| format!("sheet.within(\"{range}\".parse()?)")),
        }
    }

    /// Applies the arguments that suit any sheet.
    pub(crate) fn narrow(&self, mut sheet: Sheet) -> Sheet {
        if let Some(range) = self.range {
            sheet = sheet.within(range);
        }
        if self.fill_merged {
            sheet = sheet.with(Extra::FillMerged);
        }
        sheet
    }
}
