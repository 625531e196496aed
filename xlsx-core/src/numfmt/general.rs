//! The General format: as much of a number as fits in eleven characters.

use crate::decimal::{Decimal, write_padded};

/// The decimals that fit after `0.`.
const MOST_DECIMALS: i32 = 9;
const SCIENTIFIC_DECIMALS: i32 = 5;

pub(super) fn push_general(out: &mut String, number: Decimal) {
    let magnitude = number.magnitude();
    let plain = number.rounded((MOST_DECIMALS - magnitude.max(0)).max(0));
    // Writing to a string cannot fail.
    if plain.magnitude() <= 10 && (magnitude >= -4 || plain == number) {
        let _ = plain.write(out);
        return;
    }
    let rounded = number.rounded(SCIENTIFIC_DECIMALS - magnitude);
    let exponent = rounded.magnitude();
    let _ = rounded.shifted(-exponent).write(out);
    out.push_str(if exponent < 0 { "E-" } else { "E+" });
    let _ = write_padded(out, exponent.unsigned_abs().into(), 2);
}
