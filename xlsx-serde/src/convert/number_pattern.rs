//! Reads numeric text that is spelled as a number format shows it: `12%`, `$5`, `(5.00)`.

use xlsx_core::{DateSystem, Number, NumberFormat, Reason, Value};

use super::numeral::{self, Mark};

pub(crate) struct NumberPattern {
    pub(super) format: NumberFormat,
    positive: Dress,
    negative: Dress,
    /// What stands for zero, such as the dash of accounting formats.
    zero: String,
}

/// What a format puts around the digits. It is learnt by having the format show a number, so
/// that format codes have one parser.
struct Dress {
    before: String,
    after: String,
    /// The power of ten that undoes a percent sign or scaling commas.
    exponent: i32,
}

impl Dress {
    fn of(format: &NumberFormat, sign: i64) -> Self {
        const SAMPLE_DIGITS: i32 = 10;
        let shown = show(format, sign * 10i64.pow(SAMPLE_DIGITS as u32 - 1));
        let start = shown.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
        let end = shown
            .rfind(|c: char| c.is_ascii_digit())
            .map_or(0, |last| last + 1);
        let digits = shown[start..end].replace(',', "").parse::<f64>().ok();
        let magnitude = digits
            .filter(|&digits| digits > 0.0)
            .map(|digits| digits.log10().round() as i32);
        Self {
            before: squeezed(&shown[..start]),
            after: squeezed(shown[end..].trim_start_matches('.')),
            exponent: magnitude.map_or(0, |magnitude| SAMPLE_DIGITS - 1 - magnitude),
        }
    }

    /// The text inside the dress, with any spaces between the two dropped.
    fn strip<'a>(&self, text: &'a str) -> Option<&'a str> {
        let text = self
            .before
            .chars()
            .try_fold(text, |text, c| text.trim_start().strip_prefix(c))?;
        let text = self
            .after
            .chars()
            .rev()
            .try_fold(text, |text, c| text.trim_end().strip_suffix(c))?;
        Some(text.trim())
    }
}

fn show(format: &NumberFormat, number: i64) -> String {
    let shown = format.display(Value::Number(Number::from(number)), DateSystem::default());
    numeral::narrowed(&shown).into_owned()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

impl NumberPattern {
    pub(crate) fn new(code: &str) -> Self {
        let format = NumberFormat::new(code);
        Self {
            positive: Dress::of(&format, 1),
            negative: Dress::of(&format, -1),
            zero: squeezed(&show(&format, 0)),
            format,
        }
    }

    /// The number as Rust spells it.
    pub(super) fn read(&self, text: &str, mark: Mark) -> Result<String, Reason> {
        // A format code is written with the point, so it settles what was only assumed.
        let mark = if mark == Mark::Assumed {
            Mark::Point
        } else {
            mark
        };
        let text = numeral::narrowed(text);
        let (minus, unsigned) = numeral::split_sign(&text);
        let readings = [
            (self.positive.strip(unsigned), minus, self.positive.exponent),
            (self.negative.strip(&text), true, self.negative.exponent),
            // Under a percent format a bare 12 could be 12% or 1200%.
            (
                Some(unsigned).filter(|_| self.positive.exponent == 0),
                minus,
                0,
            ),
        ];
        let mut reason = None;
        for (digits, negative, exponent) in readings {
            match digits.map(|digits| numeral::read(digits, mark)) {
                Some(Ok(digits)) if !(negative && digits.starts_with('-')) => {
                    return scaled(&digits, negative, exponent);
                }
                Some(Err(refusal)) => reason = reason.or(Some(refusal)),
                _ => {}
            }
        }
        match reason {
            _ if !self.zero.contains(|c: char| c.is_ascii_digit())
                && squeezed(&text) == self.zero =>
            {
                Ok("0".into())
            }
            Some(Reason::DecimalMark) => Err(Reason::DecimalMark),
            _ => Err(Reason::Invalid {
                detail: format!("expected a number in the format {}", self.format.code()),
            }),
        }
    }
}

fn scaled(numeral: &str, negative: bool, exponent: i32) -> Result<String, Reason> {
    let sign = if negative { "-" } else { "" };
    let (mantissa, own) = numeral.split_once('e').unwrap_or((numeral, "0"));
    Ok(
        match own.parse::<i32>().map_err(|_| Reason::NotANumber)? + exponent {
            0 => [sign, mantissa].concat(),
            exponent => format!("{sign}{mantissa}e{exponent}"),
        },
    )
}
