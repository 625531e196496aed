//! The rows below a header, found as the library finds them for a map.

use std::fmt;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde::de::{Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, Visitor};
use xlsx_serde::{DeserializeRows, Header, ReadOptions, Records, Row, Workbook};

use crate::padding::{ADVICE, Padding};
use crate::progress::Progress;
use crate::selection::Selection;
use crate::terminal::{counted, report};

#[derive(clap::Args)]
pub(crate) struct Headed {
    #[command(flatten)]
    pub(crate) selection: Selection,

    /// The number of the header's row [default: found below any titles]
    #[arg(long, value_name = "ROW", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) header_row: Option<u32>,
}

impl Headed {
    pub(crate) fn open<T: DeserializeOwned>(&self, workbook: &Workbook) -> Result<Records<T>> {
        let options =
            (self.header_row.into_iter()).fold(ReadOptions::new(), ReadOptions::header_row);
        Ok(self.selection.sheet(workbook)?.deserialize_with(&options)?)
    }

    /// Says so if rows were taken for titles, since the header may have been mistaken.
    pub(crate) fn report_titles(&self, workbook: &Workbook, header: &Header) -> Result<()> {
        let number = header.row_number();
        if self.header_row.is_some() || number <= 1 {
            return Ok(());
        }
        let (mut sheet, mut row, mut titles) = (self.selection.sheet(workbook)?, Row::new(), 0);
        while sheet.read_row(&mut row)? && row.number() < number {
            titles += 1;
        }
        if titles > 0 {
            report(format_args!(
                "took row {number} for the header and left out {} above it; --header-row names another",
                counted(titles, "row")
            ));
        }
        Ok(())
    }

    /// Visits each row of data, raw and as a `T`.
    pub(crate) fn each_row<T: DeserializeOwned>(
        &self,
        mut records: Records<T>,
        mut progress: Progress,
        mut visit: impl FnMut(&Row, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let width = records.header().map_or(0, |header| header.columns().len());
        let mut padding = Padding::default();
        while let Some(record) = records.next() {
            padding.fields += width as u64;
            padding.cells += records.row().cells().len() as u64;
            if padding.is_excessive() && !self.selection.has_closed_range() {
                bail!(
                    "{}: nearly all cells below the {width} headers are empty; {ADVICE}",
                    records.sheet().name()
                );
            }
            if visit(records.row(), record?)?.is_break() {
                break;
            }
            progress.count_row(|| records.progress().fraction);
        }
        if let Some(number) = self.header_row.filter(|_| width == 0 && padding.cells == 0) {
            bail!(
                "{}: there are no cells from row {number} on",
                records.sheet().name()
            );
        }
        Ok(())
    }
}

/// A row that is read as a map, and of which nothing is kept.
pub(crate) struct AnyRow;

impl<'de> Deserialize<'de> for AnyRow {
    fn deserialize<D: Deserializer<'de>>(row: D) -> Result<Self, D::Error> {
        row.deserialize_map(IgnoredAny).map(|_| Self)
    }
}

/// The keys of a row's cells that the library would not give to an `Option<T>`.
pub(crate) struct Misfits<T>(pub(crate) Vec<String>, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Misfits<T> {
    fn deserialize<D: Deserializer<'de>>(row: D) -> Result<Self, D::Error> {
        row.deserialize_map(Self(Vec::new(), PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Misfits<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut row: A) -> Result<Self, A::Error> {
        while let Some(key) = row.next_key()? {
            if row.next_value::<Option<T>>().is_err() {
                self.0.push(key);
            }
        }
        Ok(self)
    }
}
