//! The xlsx reader.

mod cells;
mod damage;
mod package;
mod streaming;
