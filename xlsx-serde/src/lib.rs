//! Reads spreadsheet rows into structs.

pub use xlsx_core::*;
