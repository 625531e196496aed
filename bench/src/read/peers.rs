//! What we are measured against.

use std::fmt::Debug;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use calamine::{DataRef, Reader, Xlsx};
use serde::de::DeserializeOwned;

use super::spell_cell;
use crate::measure::Sink;

pub(super) fn calamine_rows<T: DeserializeOwned + Debug>(
    path: &Path,
    sink: &mut Sink,
) -> Result<()> {
    let range = calamine::open_workbook_auto(path)?
        .worksheet_range_at(0)
        .context("no sheet")??;
    for row in range.deserialize::<T>()? {
        sink.put(row.map_err(drop));
    }
    Ok(())
}

pub(super) fn calamine_cells(path: &Path, sink: &mut Sink) -> Result<()> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(path)?;
    let name = workbook.sheet_names().remove(0);
    let mut cells = workbook.worksheet_cells_reader(&name)?;
    while let Some(cell) = cells.next_cell()? {
        sink.put_as(
            (cell.get_position(), cell.get_value()),
            |((row, column), value)| match value {
                DataRef::Float(number) => spell_cell(row, column, number),
                DataRef::Int(number) => spell_cell(row, column, number),
                DataRef::DateTime(moment) => {
                    spell_cell(row, column, moment.as_datetime().unwrap_or_default())
                }
                DataRef::Bool(value) => spell_cell(row, column, value),
                DataRef::SharedString(text) => spell_cell(row, column, text),
                DataRef::String(text) => spell_cell(row, column, text),
                other => format!("{other:?}"),
            },
        );
    }
    Ok(())
}

pub(super) fn csv_rows<T: DeserializeOwned + Debug>(path: &Path, sink: &mut Sink) -> Result<()> {
    for row in csv::Reader::from_path(path)?.deserialize::<T>() {
        sink.put(row.map_err(drop));
    }
    Ok(())
}

/// The floor on one thread: every part inflated and checked, and nothing else.
pub(super) fn inflate(path: &Path, _: &mut Sink) -> Result<()> {
    let mut archive = zip::ZipArchive::new(File::open(path)?)?;
    let mut block = vec![0; 256 << 10];
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        let (expected, mut crc) = (part.crc32(), crc32fast::Hasher::new());
        let mut inflated = sirocco::inflate::Reader::new(
            sirocco::Format::Deflate,
            BufReader::with_capacity(64 << 10, part),
        );
        while let count @ 1.. = inflated.read(&mut block)? {
            crc.update(&block[..count]);
        }
        ensure!(crc.finalize() == expected, "wrong checksum");
    }
    Ok(())
}
