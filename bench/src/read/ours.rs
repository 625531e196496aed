//! This project's readers.

use std::fmt::Debug;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use xlsx_serde::{DeserializeRows, OpenOptions, Row, Value, Workbook};

use super::spell_cell;
use crate::input::PASSWORD;
use crate::measure::Sink;
use crate::tools;

pub(super) fn rows<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    for row in xlsx_serde::from_path::<T>(path)? {
        sink.put(row.map_err(|error| assert!(!error.is_fatal(), "{error}")));
    }
    Ok(())
}

fn rows_of<T: DeserializeOwned + Debug + 'static>(
    workbook: &Workbook,
    sink: &mut Sink,
) -> Result<()> {
    for row in workbook.first_sheet()?.deserialize::<T>()? {
        sink.put(Ok::<T, ()>(row?));
    }
    Ok(())
}

pub(super) fn rows_on_one_thread<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    rows_of::<T>(&Workbook::options().threads(false).open(path)?, sink)
}

pub(super) fn rows_after_opening<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    let workbook = Workbook::options().password(PASSWORD).open(path)?;
    sink.restart_clock();
    rows_of::<T>(&workbook, sink)
}

pub(super) fn rows_in_4_mib<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    rows_of::<T>(
        &OpenOptions::default().string_memory(4 << 20).open(path)?,
        sink,
    )
}

pub(super) fn rows_in_memory<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    rows_of::<T>(
        &OpenOptions::default().string_memory(u64::MAX).open(path)?,
        sink,
    )
}

pub(super) fn rows_from_stream<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    rows_of::<T>(
        &Workbook::options().open_reader(std::fs::File::open(path)?)?,
        sink,
    )
}

pub(super) fn first_row<T: DeserializeOwned + Debug + 'static>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    sink.put(
        xlsx_serde::from_path::<T>(path)?
            .next()
            .context("no row")??,
    );
    Ok(())
}

pub(super) fn cells(path: &Path, sink: &mut Sink) -> Result<()> {
    let (mut sheet, mut row) = (Workbook::open(path)?.first_sheet()?, Row::new());
    while sheet.read_row(&mut row)? {
        for cell in row.cells() {
            sink.put_as((cell.position(), cell.value()), |(at, value)| match value {
                Value::Number(number) => spell_cell(at.row, at.column, number.as_f64()),
                Value::DateTime(moment) => spell_cell(at.row, at.column, moment),
                Value::Bool(value) => spell_cell(at.row, at.column, value),
                other => spell_cell(at.row, at.column, other),
            });
        }
    }
    Ok(())
}

/// Needs `cargo build --release -p xlsx-cli`.
pub(super) fn command(path: &Path, _: &mut Sink) -> Result<()> {
    tools::output(
        Command::new(tools::beside_this_program("xlsx")?)
            .arg("csv")
            .arg(path)
            .stdout(Stdio::null()),
    )
    .map(drop)
}
