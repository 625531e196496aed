//! The files to read, made on first use and kept in cargo's target folder.

mod shape;
mod xlsx;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use shape::Field;
pub(crate) use shape::{Shape, date_of};
pub(crate) use xlsx::Spelling;

use crate::tools;

pub(crate) const PASSWORD: &str = "secret";
const DATE_FORMAT: &str = "yyyy-mm-dd";
const MONEY_FORMAT: &str = "#,##0.00";

#[derive(Clone, Copy)]
pub(crate) struct Input {
    pub(crate) shape: Shape,
    pub(crate) rows: u32,
    pub(crate) producer: Producer,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Producer {
    Xlsx(Spelling),
    Csv,
    Xlsb,
    RustXlsxWriter,
    Openpyxl,
    /// Saving with this extension.
    LibreOffice(&'static str),
    Encrypted,
}

impl Input {
    pub(crate) const fn by(self, producer: Producer) -> Self {
        Self { producer, ..self }
    }

    pub(crate) const fn rows(self, rows: u32) -> Self {
        Self { rows, ..self }
    }

    pub(crate) fn path(self) -> Result<PathBuf> {
        let extension = match self.producer {
            Producer::Csv => "csv",
            Producer::Xlsb => "xlsb",
            Producer::LibreOffice(extension) => extension,
            _ => "xlsx",
        };
        let producer = format!("{:?}", self.producer).replace(|c: char| !c.is_alphanumeric(), "");
        let folder = tools::beside_this_program("bench-inputs")?;
        let path = folder.join(format!(
            "{:?}-{}-{producer}.{extension}",
            self.shape, self.rows
        ));
        if !path.exists() {
            fs::create_dir_all(&folder)?;
            let unfinished = folder.join(format!("unfinished-{producer}.{extension}"));
            self.write(&unfinished)?;
            fs::rename(unfinished, &path)?;
        }
        Ok(path)
    }

    fn write(self, target: &Path) -> Result<()> {
        let rows = self.shape.rows(self.rows);
        let source = || self.by(Producer::Xlsx(Spelling::Excel)).path();
        match self.producer {
            Producer::Xlsx(spelling) => Ok(fs::write(target, xlsx::write(rows, spelling)?)?),
            Producer::Csv => write_csv(rows, target),
            Producer::Xlsb => write_xlsb(rows, target),
            Producer::RustXlsxWriter => write_with_rust_xlsxwriter(rows, target),
            Producer::LibreOffice(_) => tools::libre_office(&source()?, target),
            Producer::Openpyxl => {
                tools::python(&["openpyxl".as_ref(), source()?.as_ref(), target.as_ref()]).map(drop)
            }
            Producer::Encrypted => tools::python(&[
                "encrypt".as_ref(),
                source()?.as_ref(),
                target.as_ref(),
                PASSWORD.as_ref(),
            ])
            .map(drop),
        }
    }
}

fn write_csv(rows: impl Iterator<Item = Vec<Field>>, target: &Path) -> Result<()> {
    let mut writer = csv::Writer::from_path(target)?;
    for row in rows {
        writer.write_record(row.into_iter().map(|field| match field {
            Field::Blank => String::new(),
            Field::Text(text) => text,
            Field::Number(number) | Field::Money(number) => number.to_string(),
            Field::Date(serial) => date_of(serial).unwrap_or_default().to_string(),
            Field::Bool(value) => value.to_string(),
        }))?;
    }
    Ok(writer.flush()?)
}

fn write_xlsb(rows: impl Iterator<Item = Vec<Field>>, target: &Path) -> Result<()> {
    use xlsx_tests::xlsb::{Builder, Cell};
    let mut builder = Builder::new("Sheet1");
    for row in rows {
        let cells = row.iter().map(|field| match *field {
            Field::Blank => Cell::Blank,
            Field::Text(ref text) => Cell::Text(text),
            Field::Number(number) => Cell::Number(number),
            Field::Money(amount) => Cell::Formatted(amount, MONEY_FORMAT),
            Field::Date(serial) => Cell::Formatted(serial.into(), DATE_FORMAT),
            Field::Bool(value) => Cell::Bool(value),
        });
        builder.row(&cells.collect::<Vec<_>>());
    }
    Ok(fs::write(target, builder.bytes())?)
}

fn write_with_rust_xlsxwriter(rows: impl Iterator<Item = Vec<Field>>, target: &Path) -> Result<()> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let [date, money] =
        [DATE_FORMAT, MONEY_FORMAT].map(|code| rust_xlsxwriter::Format::new().set_num_format(code));
    for (index, row) in (0..).zip(rows) {
        for (column, field) in (0..).zip(row) {
            match field {
                Field::Blank => continue,
                Field::Text(text) => sheet.write(index, column, text),
                Field::Number(number) => sheet.write(index, column, number),
                Field::Money(amount) => sheet.write_with_format(index, column, amount, &money),
                Field::Date(serial) => sheet.write_with_format(index, column, serial, &date),
                Field::Bool(value) => sheet.write(index, column, value),
            }?;
        }
    }
    Ok(workbook.save(target)?)
}
