//! Builds small workbooks for tests, and reads them back as text.

#[cfg(doctest)]
mod manual;
mod package;
pub mod samples;
mod sheet;
pub mod xlsb;

pub use package::{MAIN_NAMESPACE, Package, RELATIONSHIP_TYPES};
pub use sheet::{CellSpec, SheetSpec, date, formatted, raw, workbook};
use tempfile::NamedTempFile;
use xlsx_serde::{Result, Row, Sheet, Workbook};

/// The path of a file in `tests/fixtures`.
pub fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures")
        .join(name)
}

/// Opens bytes with the default options.
pub fn open(bytes: impl Into<Vec<u8>>) -> Result<Workbook> {
    let bytes = bytes.into();
    keep_as_seed(&bytes);
    Workbook::options().open_bytes(bytes)
}

/// Saves a file in the folder that `XLSX_SEEDS` names, if it is set, for the fuzz targets.
fn keep_as_seed(bytes: &[u8]) {
    if let Some(folder) = std::env::var_os("XLSX_SEEDS") {
        let (_, path) = NamedTempFile::new_in(folder).unwrap().keep().unwrap();
        std::fs::write(path, bytes).unwrap();
    }
}

/// Every cell of a sheet, each as `A1: Text("id")`.
pub fn cells_of(mut sheet: Sheet) -> Result<Vec<String>> {
    let (mut row, mut cells) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row)? {
        cells.extend(row.cells().map(|cell| format!("{cell:?}")));
    }
    Ok(cells)
}

/// Every cell of a file's first visible sheet.
pub fn cells(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>> {
    cells_of(open(bytes)?.first_sheet()?)
}
