//! What a workbook holds besides values.

mod comments;
mod formulas;
mod links;
mod merges;
mod names;
mod properties;

use proptest::strategy::Strategy;
use xlsx_serde::{Limit, Limits, Position, Range, Result, Row, Sheet, Workbook};
use xlsx_tests::{Package, open};

const SHEET_PART: &str = "xl/worksheets/sheet1.xml";

/// A file with one sheet, from the content of its part.
fn package(content: &str) -> Package {
    Package::with_rows("").xml(SHEET_PART, "worksheet", content)
}

fn sheet_of(package: &Package) -> Sheet {
    open(package.stored_bytes()).unwrap().first_sheet().unwrap()
}

fn limited(package: &Package, limit: Limit, most: u64) -> Sheet {
    let options = Workbook::options().limits(Limits::default().with(limit, most));
    let workbook = options.open_bytes(package.stored_bytes()).unwrap();
    workbook.first_sheet().unwrap()
}

/// What `describe` finds in columns A to H of every row, each as `A1 found`.
fn found(mut sheet: Sheet, describe: impl Fn(&Row, u32) -> Option<String>) -> Result<Vec<String>> {
    let (mut row, mut all) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row)? {
        all.extend((0..8).filter_map(|column| {
            let cell = Position::new(row.number() - 1, column);
            Some(format!("{cell} {}", describe(&row, column)?))
        }));
    }
    Ok(all)
}

/// Ranges in columns A to H and rows 1 to 8.
fn small_range() -> impl Strategy<Value = Range> {
    let cell = || (0..8_u32, 0..8_u32).prop_map(|(row, column)| Position::new(row, column));
    (cell(), cell()).prop_map(|(a, b)| Range::new(a, b))
}

/// The cells of a range, row by row.
fn cells_in(range: Range) -> impl Iterator<Item = Position> {
    (range.rows()).flat_map(move |row| {
        range
            .columns()
            .map(move |column| Position::new(row, column))
    })
}
