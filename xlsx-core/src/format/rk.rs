//! The packed numbers of the binary formats ([MS-XLS] 2.5.217).

use crate::batch::Stored;

const TIMES_100: u32 = 1;
const INTEGER: u32 = 2;

/// Thirty bits are a signed integer or the top of a float, and may hold a hundred times the value.
#[inline]
pub(super) fn decode(rk: u32) -> Stored {
    let value = if rk & INTEGER == 0 {
        f64::from_bits(u64::from(rk & !(TIMES_100 | INTEGER)) << 32)
    } else {
        f64::from(rk.cast_signed() >> 2)
    };
    Stored::float(if rk & TIMES_100 == 0 {
        value
    } else {
        value / 100.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_four_kinds_decode() {
        for (rk, value) in [
            (0x3FF0_0000, 1.0),
            (0x3FF0_0001, 0.01),
            (0xFFFF_FFFE, -1.0),
            (12_345 << 2 | 3, 123.45),
        ] {
            assert_eq!(decode(rk), Stored::float(value));
        }
    }
}
