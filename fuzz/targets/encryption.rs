//! The description of a package's encryption, and the package that it unlocks.

#![no_main]

use xlsx_fuzz::{options, parts, read_everything};
use xlsx_serde::{Limit, Limits};

/// What standard encryption always takes. It is slow, so few inputs are allowed it.
const STANDARD_ROUNDS: u64 = 50_000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = options();
    if input.iter().map(|&byte| u64::from(byte)).sum::<u64>() % 251 == 0 {
        options = options.limits(Limits::upload().with(Limit::PasswordRounds, STANDARD_ROUNDS));
    }
    read_everything(&options, parts::compound(input));
});
