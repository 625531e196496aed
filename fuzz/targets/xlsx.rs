//! The parts of an xlsx file, extras included.

#![no_main]

use xlsx_fuzz::{options, parts, read_everything};

libfuzzer_sys::fuzz_target!(|input: &[u8]| read_everything(&options(), parts::zip(input)));
