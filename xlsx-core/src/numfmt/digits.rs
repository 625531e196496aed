//! Shows a number through digit placeholders: plain, scientific or as a fraction.

use std::ops::Range;

use super::fraction::{Denominator, Fraction, FractionSpan};
use super::general::push_general;
use super::token::{Placeholder, Spelled, Token, is_digit, literal};
use crate::decimal::{Decimal, write_padded, write_whole};

/// A section such as `#,##0.00`, `0.0E+00`, `# ??/??` or `General" kg"`.
#[derive(Clone)]
pub(super) struct DigitPattern {
    parts: Vec<Part>,
    /// How many placeholders each [`Field`] has.
    widths: [u8; 5],
    grouped: bool,
    /// The power of ten from percent signs and scaling commas.
    scale: i32,
    notation: Notation,
    /// The parts that spell the number as `#,##0.00` does, which can be written in one go.
    usual: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Notation {
    Plain,
    General,
    /// With whether a positive exponent shows its sign.
    Scientific(bool),
    Fraction(Denominator),
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Whole,
    Decimals,
    Exponent,
    Numerator,
    Denominator,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Char(char),
    /// A character between the whole part and the numerator.
    Separator(char),
    /// A character that goes when the fraction does.
    OfFraction(char),
    /// A placeholder, and how many of its field come before it.
    Digit(Field, Placeholder, u8),

    General,
}

impl DigitPattern {
    pub(super) fn new(tokens: &[Spelled<'_>]) -> Self {
        let mut pattern = Self {
            parts: Vec::new(),
            widths: [0; 5],
            grouped: false,
            scale: 0,
            notation: Notation::Plain,
            usual: None,
        };
        match FractionSpan::find(tokens) {
            Some(span) => pattern.add_with_fraction(tokens, span),
            None => pattern.add(tokens, Field::Whole),
        }
        pattern.parts.shrink_to_fit();
        pattern.usual = pattern.find_usual();
        pattern
    }

    fn find_usual(&self) -> Option<Range<usize>> {
        let (whole, decimals) = (
            self.widths[Field::Whole as usize],
            self.widths[Field::Decimals as usize],
        );
        let last = whole.checked_sub(1)?;
        let usual: Vec<_> = (0..last)
            .map(|index| Part::Digit(Field::Whole, Placeholder::Nothing, index))
            .chain([Part::Digit(Field::Whole, Placeholder::Zero, last)])
            .chain((decimals > 0).then_some(Part::Char('.')))
            .chain(
                (0..decimals).map(|index| Part::Digit(Field::Decimals, Placeholder::Zero, index)),
            )
            .collect();
        let start = self
            .parts
            .windows(usual.len())
            .position(|parts| parts == usual)?;
        matches!(self.notation, Notation::Plain).then_some(start..start + usual.len())
    }

    fn width(&self, field: Field) -> i32 {
        self.widths[field as usize].into()
    }

    fn add_digit(&mut self, field: Field, placeholder: Placeholder) {
        let width = &mut self.widths[field as usize];
        self.parts.push(Part::Digit(field, placeholder, *width));
        *width = width.saturating_add(1);
    }

    fn add(&mut self, tokens: &[Spelled<'_>], mut field: Field) {
        let has_digits = tokens.iter().any(is_digit);
        let mut after_digit = false;
        for (index, &(token, spelling)) in tokens.iter().enumerate() {
            let mut text = "";
            match token {
                Token::Digit(placeholder) => self.add_digit(field, placeholder),
                Token::Point if field == Field::Whole && has_digits => {
                    if self.width(Field::Whole) == 0 {
                        self.add_digit(field, Placeholder::Nothing);
                    }
                    (field, text) = (Field::Decimals, spelling);
                }
                Token::Comma if after_digit => {
                    let mut rest = tokens[index..].iter();
                    match rest.find(|next| next.0 != Token::Comma) {
                        Some(next) if is_digit(next) => self.grouped |= field == Field::Whole,
                        _ => self.scale -= 3,
                    }
                    continue;
                }
                Token::Percent => (self.scale, text) = (self.scale + 2, spelling),
                Token::Exponent if matches!(self.notation, Notation::Plain) => {
                    self.notation = Notation::Scientific(spelling.ends_with('+'));
                    (field, text) = (Field::Exponent, &spelling[..1]);
                }
                Token::General | Token::Text if !has_digits => {
                    self.notation = Notation::General;
                    self.parts.push(Part::General);
                }
                Token::General | Token::Text => {}
                _ => text = literal((token, spelling)),
            }
            self.parts.extend(text.chars().map(Part::Char));
            after_digit = matches!(token, Token::Digit(_)) || after_digit && token == Token::Point;
        }
    }

    fn add_with_fraction(&mut self, tokens: &[Spelled<'_>], span: FractionSpan) {
        let [numerator, slash, denominator, end] = span.0;
        let spelling: String = tokens[denominator..end].iter().map(|it| it.1).collect();
        let fixed = spelling.parse().ok().filter(|&fixed| fixed > 0);
        // Nine digits keep the arithmetic exact.
        let most = 10u32.pow(spelling.len().min(9) as u32) - 1;
        self.notation =
            Notation::Fraction(fixed.map_or(Denominator::AtMost(most), Denominator::Fixed));

        let whole_end = tokens[..numerator].iter().rposition(is_digit);
        let whole_end = whole_end.map_or(numerator, |last| last + 1);
        self.add(&tokens[..whole_end], Field::Whole);
        for (index, &token) in tokens.iter().enumerate().take(end).skip(whole_end) {
            match token.0 {
                Token::Digit(placeholder) if index < slash => {
                    self.add_digit(Field::Numerator, placeholder);
                }
                Token::Digit(placeholder) if fixed.is_none() => {
                    self.add_digit(Field::Denominator, placeholder);
                }
                _ => {
                    let part = if index < numerator {
                        Part::Separator
                    } else {
                        Part::OfFraction
                    };
                    self.parts.extend(literal(token).chars().map(part));
                }
            }
        }
        let after = tokens[end..]
            .iter()
            .flat_map(|&token| literal(token).chars());
        self.parts.extend(after.map(Part::Char));
    }

    pub(super) fn push(&self, out: &mut String, value: f64) {
        let number = Decimal::new(value);
        let scaled = number.shifted(self.scale);
        let (number, exponent) = match self.notation {
            Notation::Plain => (scaled.rounded(self.width(Field::Decimals)), 0),
            Notation::General => (scaled, 0),
            Notation::Scientific(_) => self.scientific(number),
            Notation::Fraction(denominator) => {
                return self.push_fraction(out, value, denominator);
            }
        };
        // What rounds to zero has no sign, but fixed text keeps it.
        if value < 0.0 && (!number.is_zero() || self.widths == [0; 5]) {
            out.push('-');
        }
        match (&self.usual, number.split()) {
            (Some(usual), Some((whole, decimals))) => {
                push_chars(out, &self.parts[..usual.start]);
                // Writing to a string cannot fail.
                let _ = write_whole(out, whole, self.grouped);
                if self.width(Field::Decimals) > 0 {
                    out.push('.');
                }
                if decimals > 0 {
                    let _ = write_padded(out, decimals, number.decimals() as usize);
                }
                (number.decimals()..self.width(Field::Decimals)).for_each(|_| out.push('0'));
                push_chars(out, &self.parts[usual.end..]);
            }
            _ => self.push_parts(out, number, exponent),
        }
    }

    fn push_parts(&self, out: &mut String, number: Decimal, exponent: i32) {
        for &part in &self.parts {
            match part {
                Part::Char(text) | Part::Separator(text) | Part::OfFraction(text) => out.push(text),
                Part::Digit(Field::Decimals, placeholder, index) => match i32::from(index) {
                    index if index < number.decimals() => out.push(number.digit(-1 - index)),
                    _ => push_filler(out, placeholder),
                },
                Part::Digit(Field::Exponent, _, index) => {
                    if index == 0 && exponent < 0 {
                        out.push('-');
                    } else if index == 0 && matches!(self.notation, Notation::Scientific(true)) {
                        out.push('+');
                    }
                    let exponent = Decimal::whole(exponent.unsigned_abs().into());
                    self.push_digit(out, self.showing_zero(part), exponent);
                }
                Part::Digit(field, _, index)
                    if number.is_zero() && self.width(Field::Exponent) > 0 =>
                {
                    self.push_digit(out, Part::Digit(field, Placeholder::Zero, index), number);
                }
                Part::Digit(..) => self.push_digit(out, part, number),
                Part::General => push_general(out, number),
            }
        }
    }

    /// The mantissa and the exponent, which is a multiple of the count of whole places.
    fn scientific(&self, number: Decimal) -> (Decimal, i32) {
        let step = self.width(Field::Whole).max(1);
        let split = |magnitude: i32| {
            let exponent = magnitude.div_euclid(step) * step;
            let mantissa = number.shifted(-exponent);
            (mantissa.rounded(self.width(Field::Decimals)), exponent)
        };
        // Rounding may carry into a new digit.
        let (mantissa, exponent) = split(number.magnitude());
        split(mantissa.magnitude() + exponent)
    }

    fn push_fraction(&self, out: &mut String, value: f64, denominator: Denominator) {
        let mixed = self.width(Field::Whole) > 0;
        let Fraction {
            whole,
            numerator,
            denominator,
        } = Fraction::new(value.abs(), denominator, mixed);
        let is_whole = numerator.is_zero();
        let is_zero = is_whole && whole.is_zero();
        if value < 0.0 && !is_zero {
            out.push('-');
        }
        let hidden = mixed && is_whole && !self.has(Field::Numerator, Placeholder::Zero);
        let shows_whole = !whole.is_zero()
            || self.has(Field::Whole, Placeholder::Zero)
            || (is_zero && self.has(Field::Whole, Placeholder::Space));
        // One `?` keeps the room of whatever is left out beside it.
        let spaced = |field| self.has(field, Placeholder::Space);
        let keeps_room = spaced(Field::Whole)
            || spaced(Field::Numerator)
            || (hidden && spaced(Field::Denominator));

        for &part in &self.parts {
            match part {
                Part::Char(text) => out.push(text),
                Part::Digit(Field::Whole, ..) if hidden => {
                    self.push_digit(out, self.showing_zero(part), whole)
                }
                Part::Digit(Field::Whole, Placeholder::Space, _) if is_zero => {
                    self.push_digit(out, self.showing_zero(part), whole)
                }
                Part::Digit(Field::Whole, ..) => self.push_digit(out, part, whole),
                _ if hidden => out.extend(keeps_room.then_some(' ')),
                Part::Separator(_) if !shows_whole => out.extend(keeps_room.then_some(' ')),
                Part::Separator(text) | Part::OfFraction(text) => out.push(text),
                Part::Digit(Field::Numerator, ..) => {
                    self.push_digit(out, self.showing_zero(part), numerator)
                }
                Part::Digit(Field::Denominator, Placeholder::Zero, _) => {
                    self.push_digit(out, part, denominator)
                }
                // Denominators line up on the left.
                Part::Digit(Field::Denominator, placeholder, index) => {
                    match denominator.whole_count() - 1 - i32::from(index) {
                        power @ 0.. => out.push(denominator.digit(power)),
                        _ => push_filler(out, placeholder),
                    }
                }
                Part::Digit(..) | Part::General => {}
            }
        }
    }

    fn has(&self, field: Field, placeholder: Placeholder) -> bool {
        let is_it =
            |part: &Part| matches!(*part, Part::Digit(a, b, _) if (a, b) == (field, placeholder));
        self.parts.iter().any(is_it)
    }

    /// The part as a `0` if it is the last of its field, so that zero has a digit.
    fn showing_zero(&self, part: Part) -> Part {
        match part {
            Part::Digit(field, _, index) if i32::from(index) + 1 == self.width(field) => {
                Part::Digit(field, Placeholder::Zero, index)
            }
            _ => part,
        }
    }

    /// Shows one placeholder of a field that lines up on the right. The first takes any overflow.
    #[inline]
    fn push_digit(&self, out: &mut String, part: Part, number: Decimal) {
        let Part::Digit(field, placeholder, index) = part else {
            return;
        };
        let (own, count) = (
            self.width(field) - 1 - i32::from(index),
            number.whole_count(),
        );
        let mut power = if index == 0 { own.max(count - 1) } else { own };
        while power >= own {
            let ends_group = self.grouped && field == Field::Whole && power > 0 && power % 3 == 0;
            if power < count || placeholder == Placeholder::Zero {
                out.push(number.digit(power));
                if ends_group {
                    out.push(',');
                }
            } else if placeholder == Placeholder::Space {
                out.push_str(if ends_group { "  " } else { " " });
            }
            power -= 1;
        }
    }
}

#[inline]
fn push_chars(out: &mut String, parts: &[Part]) {
    for part in parts {
        if let Part::Char(text) = part {
            out.push(*text);
        }
    }
}

fn push_filler(out: &mut String, placeholder: Placeholder) {
    match placeholder {
        Placeholder::Zero => out.push('0'),
        Placeholder::Space => out.push(' '),
        Placeholder::Nothing => {}
    }
}
