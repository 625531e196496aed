//! Streams the cells of xlsx, xls, xlsb, ods and CSV files in flat memory.
//!
//! To read rows into structs, use `xlsx-serde`, which offers everything here as well.
//!
//! ```no_run
//! use xlsx_core::{Row, Workbook};
//!
//! let mut sheet = Workbook::open("orders.xlsx")?.first_sheet()?;
//! let mut row = Row::new();
//! while sheet.read_row(&mut row)? {
//!     for cell in row.cells() {
//!         println!("{}: {}", cell.position(), cell.value());
//!     }
//! }
//! # Ok::<(), xlsx_core::Error>(())
//! ```

mod assemble;
mod batch;
mod cell;
mod container;
mod date;
mod decimal;
mod error;
mod extras;
mod format;
mod iso;
mod limits;
mod number;
mod numfmt;
mod options;
mod pipeline;
mod position;
mod row;
mod sheet;
mod source;
mod strings;
mod styles;
mod trim;
mod value;
mod workbook;
mod xml;

pub use cell::Cell;
pub use date::DateSystem;
pub use error::{BadCell, Error, ErrorKind, Reason, Result};
pub use extras::{Comment, DefinedName, Extra, Hyperlink, Properties, Table};
pub use format::FileFormat;
pub use limits::{Limit, Limits};
pub use number::Number;
pub use numfmt::{FormatKind, NumberFormat};
pub use options::OpenOptions;
pub use position::{Position, Range};
pub use row::Row;
pub use sheet::{Progress, Sheet};
pub use value::{ErrorValue, Value};
pub use workbook::{SheetInfo, SheetKind, Visibility, Workbook};

/// What the other crates of this project share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::{Escaped, Quoted, shortened};
    pub use crate::trim::trim;
}
