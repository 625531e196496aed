//! The arguments that choose the cells to read.

use anyhow::Result;
use xlsx_serde::{Extra, Range, Sheet, Workbook};

#[derive(clap::Args)]
#[command(next_help_heading = "Cells")]
pub(crate) struct Selection {
    /// The sheet to read [default: the first visible worksheet]
    #[arg(short, long, value_name = "NAME", allow_hyphen_values = true)]
    sheet: Option<String>,

    /// Read only these cells, such as A1:D20, B:F or 3:100
    #[arg(short, long, value_name = "A1:D20")]
    pub(crate) range: Option<Range>,

    /// Read an Excel table, without its totals row
    #[arg(long, value_name = "NAME", conflicts_with_all = ["sheet", "range"])]
    table: Option<String>,

    /// Read the cells that a defined name stands for
    #[arg(long, value_name = "NAME", conflicts_with_all = ["sheet", "range", "table"])]
    named_range: Option<String>,

    /// Give every cell of a merged range its value
    #[arg(long)]
    fill_merged: bool,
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
