//! What the fuzz targets share: containers to put their input in, and a reader of everything.

pub mod parts;
mod read;
pub mod respell;

pub use read::{check_message, options, read_everything};
