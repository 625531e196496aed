//! Tests of what is promised for untrusted files: the right cells or a clear error, at a bounded cost.

#![cfg(target_os = "linux")]

mod cap;
mod damage;
mod enforced;
mod failures;
mod multiplied;
mod oversized;
mod swell;
mod threads;

use xlsx_serde::{ErrorKind, Extra, Limit, OpenOptions, Result, Row, Sheet, Workbook};
use xlsx_tests::{Package, fixture};

const MIB: usize = 1 << 20;
const GIB: usize = 1 << 30;
const SHEET: &str = "xl/worksheets/sheet1.xml";

/// A number of cells, or why there is none.
type Outcome = Result<usize, ErrorKind>;

fn past(limit: Limit) -> Outcome {
    Err(ErrorKind::LimitExceeded(limit))
}

fn fixture_bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

/// An ods file from the content of its spreadsheet.
fn ods(tables: &str) -> Package {
    let content = format!(
        "<o:document-content><o:automatic-styles></o:automatic-styles>\
         <o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body></o:document-content>"
    );
    Package::default().part("content.xml", content)
}

fn count_cells(mut sheet: Sheet) -> Result<usize> {
    let (mut row, mut count) = (Row::new(), 0);
    while sheet.read_row(&mut row)? {
        count += row.cells().len();
    }
    Ok(count)
}

/// Counts the cells of all sheets.
fn count_all(options: &OpenOptions, file: Vec<u8>) -> Result<usize> {
    options
        .open_bytes(file)?
        .worksheets()
        .map(count_cells)
        .sum()
}

/// Asks for all that a format holds, and counts the cells with merges filled.
fn count_with_extras(options: &OpenOptions, file: Vec<u8>) -> Result<usize> {
    fn if_supported<T: Default>(result: Result<T>) -> Result<T> {
        result.or_else(|error| match error.kind() {
            ErrorKind::Unsupported => Ok(T::default()),
            _ => Err(error),
        })
    }
    let book = options.open_bytes(file)?;
    if_supported(book.properties())?;
    if_supported(book.tables())?;
    if_supported(book.defined_names())?;
    let count = |sheet: Sheet| {
        if_supported(sheet.hidden_columns())?;
        if_supported(sheet.comments())?;
        if_supported(sheet.hyperlinks())?;
        count_cells(sheet.with(Extra::FillMerged))
    };
    book.worksheets().map(count).sum()
}

/// Counts the cells under the default options and the memory cap.
fn read(file: Vec<u8>) -> Outcome {
    cap::within_memory(|| count_all(&Workbook::options(), file)).map_err(|error| error.kind())
}

/// As [`read`], with every extra.
fn read_with_extras(file: Vec<u8>) -> Outcome {
    cap::within_memory(|| count_with_extras(&Workbook::options(), file))
        .map_err(|error| error.kind())
}
