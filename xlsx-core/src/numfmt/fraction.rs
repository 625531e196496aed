//! Turns a number into a fraction.

use crate::decimal::Decimal;

#[derive(Clone, Copy)]
pub(super) enum Denominator {
    /// As in `?/16`.
    Fixed(u32),
    /// As in `??/??`, where it is 99.
    AtMost(u32),
}

pub(super) struct Fraction {
    pub(super) whole: Decimal,
    pub(super) numerator: Decimal,
    pub(super) denominator: Decimal,
}

impl Fraction {
    /// Unless the fraction is `mixed`, its numerator takes in the whole part.
    pub(super) fn new(value: f64, denominator: Denominator, mixed: bool) -> Self {
        let (mut whole, rest) = (value.trunc(), value.fract());
        let (mut numerator, denominator) = match denominator {
            Denominator::Fixed(fixed) => {
                let parts = Decimal::new(value * f64::from(fixed)).rounded(0).to_f64();
                let fixed = f64::from(fixed);
                (
                    if rest == 0.0 {
                        0.0
                    } else {
                        parts - whole * fixed
                    },
                    fixed,
                )
            }
            Denominator::AtMost(most) => convergent(rest, most.into()),
        };
        if !mixed {
            (whole, numerator) = (0.0, (numerator + whole * denominator).min(f64::MAX));
        } else if numerator >= denominator {
            (whole, numerator) = (whole + 1.0, 0.0);
        }
        Self {
            whole: Decimal::new(whole),
            numerator: Decimal::new(numerator),
            denominator: Decimal::new(denominator),
        }
    }
}

/// The last step of the continued fraction that fits. Excel stops there, though a closer
/// fraction may exist.
fn convergent(value: f64, most: f64) -> (f64, f64) {
    let (mut before, mut last, mut rest) = ((1.0, 0.0), (0.0, 1.0), value);
    // Denominators grow at least as fast as Fibonacci numbers, so this ends soon.
    while rest > 0.0 {
        let term = rest.recip().floor();
        let next = (term * last.0 + before.0, term * last.1 + before.1);
        if next.1 > most {
            break;
        }
        (before, last, rest) = (last, next, rest.recip() - term);
    }
    last
}
