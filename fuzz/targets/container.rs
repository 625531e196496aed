//! Whole files: detection, the zip's directory, inflating, and the sectors of a compound file.

#![no_main]

use xlsx_fuzz::{options, read_everything};

libfuzzer_sys::fuzz_target!(|file: &[u8]| read_everything(&options(), file.to_vec()));
