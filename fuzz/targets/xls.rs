//! The streams of an xls file, encrypted records included.

#![no_main]

use xlsx_fuzz::{options, parts, read_everything};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A workbook stream opens without a compound file around it, which is quicker.
    let file = match input {
        [0x09, 0x08, ..] => input.to_vec(),
        _ => parts::compound(input),
    };
    read_everything(&options(), file);
});
