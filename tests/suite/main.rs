//! End-to-end tests, one module for each area.

mod csv;
mod display;
mod encryption;
mod every_format;
mod extras;
mod foreign;
mod limits;
mod ods;
mod strings;
mod typed;
mod xls;
mod xlsb;
mod xlsx;
