//! Finds the fraction in a format, and turns a number into one.

use super::token::{Spelled, Token, is_digit};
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

/// The tokens at which the numerator, the slash and the denominator start, and the fraction ends.
#[derive(Clone, Copy)]
pub(super) struct FractionSpan(pub(super) [usize; 4]);

impl FractionSpan {
    pub(super) fn find(tokens: &[Spelled<'_>]) -> Option<Self> {
        let is_figure = |it: &Spelled<'_>| is_digit(it) || matches!(it.0, Token::Plain('1'..='9'));
        let slash = tokens.iter().position(|it| it.0 == Token::Plain('/'))?;
        let (before, after) = tokens.split_at(slash);
        if before.iter().any(|it| it.0 == Token::Point) {
            return None;
        }
        let numerator_end = before.iter().rposition(is_digit)?;
        let gap = before[..numerator_end].iter().rposition(|it| !is_digit(it));
        let denominator = slash + after.iter().position(is_figure)?;
        let figures = tokens[denominator..].iter().take_while(|it| is_figure(it));
        let end = denominator + figures.count();
        // `00/00/0000` only spaces digits out.
        let numerator = gap.map_or(0, |gap| gap + 1);
        (!tokens[end..].iter().any(is_digit)).then_some(Self([numerator, slash, denominator, end]))
    }
}
