//! Reads spreadsheet rows into structs, with errors that name the cell to fix.
//!
//! ```no_run
//! #[derive(Debug, serde::Deserialize)]
//! struct Order {
//!     id: u64,
//!     customer: String,
//!     placed: chrono::NaiveDate,
//!     total: Option<f64>,
//! }
//!
//! for order in xlsx_serde::from_path::<Order>("orders.xlsx")? {
//!     match order {
//!         Ok(order) => println!("{order:?}"),
//!         Err(error) if error.is_fatal() => return Err(error),
//!         Err(error) => eprintln!("{error}"), // Orders!C7 (Placed): "soon" is not a date
//!     }
//! }
//! # Ok::<(), xlsx_serde::Error>(())
//! ```
//!
//! [`Workbook::options`] opens a file with a password, limits or a CSV dialect.
//! [`DeserializeRows`] reads any of its sheets, [`ReadOptions`] says how at run time, and
//! [`XlsxRow`] says how in attributes:
//!
//! ```
//! #[derive(xlsx_serde::XlsxRow)]
//! struct Payment {
//!     #[xlsx(name = "Zahlungs-Nr.", alias = "Payment no")]
//!     id: u64,
//!     #[xlsx(name = "Datum", date_format = "%d/%m/%Y")]
//!     paid: chrono::NaiveDate,
//!     #[xlsx(row_number)]
//!     row: u32,
//! }
//! ```

mod convert;
mod de;
mod fault;
mod header;
mod options;
mod plan;
mod records;
mod rules;
mod schema;
mod table;

use std::io::Read;
use std::path::Path;

use serde::Deserialize;

pub use header::Header;
pub use options::ReadOptions;
pub use records::{Collected, DeserializeRows, Records};
pub use xlsx_core::*;
pub use xlsx_derive::XlsxRow;

/// What the code that `XlsxRow` generates refers to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use serde;

    pub use crate::schema::{
        Attributes, FieldSchema, Place, Schema, Source, convert, convert_optional, offer_schema,
    };
}

/// The rows of a file's first visible worksheet, or of the sheet that `T` names.
///
/// The file's format is known by its content. A CSV file stands for any sheet that `T` names.
///
/// # Errors
///
/// If the file cannot be opened, or the sheet lacks columns that `T` needs.
pub fn from_path<T: Deserialize<'static>>(path: impl AsRef<Path>) -> Result<Records<T>> {
    Workbook::open(path)?.deserialize()
}

/// As [`from_path`], for a file that is in memory.
///
/// # Errors
///
/// As for [`from_path`].
pub fn from_bytes<T: Deserialize<'static>>(bytes: impl Into<Vec<u8>>) -> Result<Records<T>> {
    Workbook::options().open_bytes(bytes)?.deserialize()
}

/// As [`from_path`], for a stream, which is first read to its end.
///
/// # Errors
///
/// As for [`from_path`].
pub fn from_reader<T: Deserialize<'static>>(reader: impl Read) -> Result<Records<T>> {
    Workbook::options().open_reader(reader)?.deserialize()
}
