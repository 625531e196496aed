//! Rows into structs: every line of `docs/import-rules.md`, on its accepted and its refused side.

mod attributes;
mod dates;
mod errors;
mod examples;
mod extras;
mod header;
mod numbers;
mod reading;
mod round_trip;
mod row_types;
mod text;

use std::fmt::Debug;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use xlsx_serde::{DeserializeRows, Error, ReadOptions, Reason, Records};
use xlsx_tests::{CellSpec, SheetSpec, open, sheet};

/// A sheet, or the text of a CSV file.
trait File {
    fn into_bytes(self) -> Vec<u8>;
}

impl File for SheetSpec {
    fn into_bytes(self) -> Vec<u8> {
        self.bytes()
    }
}

impl File for &str {
    fn into_bytes(self) -> Vec<u8> {
        self.into()
    }
}

fn records<T: DeserializeOwned>(
    file: impl File,
    options: &ReadOptions,
) -> Result<Records<T>, Error> {
    open(file.into_bytes())?.deserialize_with(options)
}

/// Each row as it debug-prints, or as the text of its error.
fn shown<T: DeserializeOwned + Debug>(records: Records<T>) -> Vec<String> {
    records
        .map(|row| row.map_or_else(|error| error.to_string(), |row| format!("{row:?}")))
        .collect()
}

fn rows<T: DeserializeOwned + Debug>(file: impl File) -> Vec<String> {
    rows_with::<T>(file, &ReadOptions::new())
}

fn rows_with<T: DeserializeOwned + Debug>(file: impl File, options: &ReadOptions) -> Vec<String> {
    shown::<T>(records(file, options).unwrap())
}

/// The error that comes before the first row.
fn refusal<T: DeserializeOwned>(file: impl File) -> Error {
    records::<T>(file, &ReadOptions::new()).unwrap_err()
}

/// One cell in a field of type `T`.
fn cell<T: DeserializeOwned>(cell: impl Into<CellSpec>) -> Result<T, Reason> {
    cell_with(cell, &ReadOptions::new())
}

fn cell_with<T: DeserializeOwned>(
    cell: impl Into<CellSpec>,
    options: &ReadOptions,
) -> Result<T, Reason> {
    #[derive(Deserialize)]
    struct Row<T> {
        #[serde(rename = "key")]
        _key: u8,
        value: T,
    }
    first_row::<Row<T>>(sheet![["key", "value"], [1, cell.into()]], options).map(|row| row.value)
}

fn first_row<T: DeserializeOwned>(file: SheetSpec, options: &ReadOptions) -> Result<T, Reason> {
    let row = records(file, options).unwrap().next().unwrap();
    row.map_err(|error| error.cells()[0].reason.clone())
}

/// One cell in a field with attributes: `field!(#[xlsx(verbatim)] String, " a ")`.
macro_rules! field {
    ($(#[$attribute:meta])* $type:ty, $cell:expr) => {{
        #[derive(xlsx_serde::XlsxRow)]
        struct Row {
            #[serde(rename = "key")]
            _key: u8,
            $(#[$attribute])*
            value: $type,
        }
        let file = xlsx_tests::sheet![["key", "value"], [1, $cell]];
        $crate::typed::first_row::<Row>(file, &xlsx_serde::ReadOptions::new()).map(|row| row.value)
    }};
}
use field;

fn error_cell(text: &str) -> CellSpec {
    xlsx_tests::raw("e", &format!("<v>{text}</v>"))
}
