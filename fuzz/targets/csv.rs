//! Separated text: its encoding, its dialect and its records.

#![no_main]

use xlsx_fuzz::{options, read_everything};

const ENCODINGS: [&str; 4] = ["windows-1252", "Shift_JIS", "UTF-16LE", "ISO-2022-JP"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, text)) = input.split_last() else {
        return;
    };
    let (options, text) = match choice {
        0..4 => (
            options().encoding(ENCODINGS[usize::from(choice)]),
            text.to_vec(),
        ),
        b',' | b';' | b' ' => (options().separator(choice.into()), text.to_vec()),
        // Past the sample that the dialect is found from.
        0xFF if text.len() > 512 => (options(), text.repeat((80 << 10) / text.len())),
        _ => (options(), input.to_vec()),
    };
    read_everything(&options, text);
});
