//! `xlsx csv`

mod file_name;
mod formula;
mod grid;
mod writer;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xlsx_serde::Workbook;

use crate::input::{Input, separator};
use crate::output::{Output, cannot_write, publish};
use crate::selection::Selection;
use crate::spelling::Spelling;
use file_name::FileNames;
use grid::Surveyor;
use writer::Writer;

const EXAMPLES: &str = "\
Examples:
  xlsx csv orders.xlsx --sheet 2024 -o orders.csv
  xlsx csv orders.xlsx --range A3:F200 --display --separator ';' --bom
  xlsx csv orders.xlsx --all -o sheets/";

/// Write a sheet as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Csv {
    #[command(flatten)]
    input: Input,

    /// The file to write, whole or not at all; with --all, the folder
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Write every worksheet, hidden ones too, to a file of its own
    #[arg(long, requires = "output", conflicts_with_all = ["sheet", "table", "named_range"])]
    all: bool,

    /// What stands between the fields: one character, or tab
    #[arg(long, value_name = "CHAR", default_value = ",", value_parser = separator)]
    separator: char,

    /// Start with a byte order mark, by which Excel knows UTF-8
    #[arg(long)]
    bom: bool,

    /// Put no apostrophe before text that a spreadsheet would run as a formula
    #[arg(long)]
    verbatim: bool,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    selection: Selection,
}

impl Csv {
    pub(crate) fn run(self) -> Result<()> {
        let workbook = self.input.open()?;
        let mut writer = Writer::new(&self);
        match &self.output {
            Some(folder) if self.all => self.write_all(&workbook, folder, &mut writer)?,
            path => {
                let mut sheet = self.selection.sheet(&workbook)?;
                let grid = Surveyor::new(&self.selection).measure(&mut sheet)?;
                let mut out = Output::to(path.as_deref(), &self.input)?;
                writer.write(&mut sheet, grid, &mut out)?;
                out.finish()?;
            }
        }
        writer.report();
        Ok(())
    }

    /// No file appears before all are written.
    fn write_all(&self, workbook: &Workbook, folder: &Path, writer: &mut Writer) -> Result<()> {
        let (mut surveyor, mut names) = (Surveyor::new(&self.selection), FileNames::default());
        let mut jobs = Vec::new();
        for sheet in workbook.worksheets() {
            let mut sheet = self.selection.narrow(sheet);
            let path = folder.join(names.for_sheet(sheet.name()));
            self.input.protect_from(&path)?;
            jobs.push((surveyor.measure(&mut sheet)?, sheet, path));
        }
        fs::create_dir_all(folder).with_context(|| cannot_write(folder.display()))?;
        let mut drafts = Vec::new();
        for (grid, mut sheet, path) in jobs {
            let mut out = Output::replacing(&path)?;
            writer.write(&mut sheet, grid, &mut out)?;
            drafts.extend(out.close()?);
        }
        drafts.iter().try_for_each(publish)
    }
}
