//! A cell as text, as a boolean, or as the name of a variant.

use std::borrow::Cow;

use xlsx_core::{DateSystem, Number, Reason, Value};

use super::{Found, number, trim};
use crate::fault::Fault;
use crate::header::loose;

impl<'a> Found<'a> {
    /// What a `String` gets.
    pub(crate) fn text(&self) -> Result<Cow<'a, str>, Fault> {
        Ok(match self.value {
            None if !self.rules.non_blank => "".into(),
            Some(Value::Text(text)) => text.into(),
            Some(Value::Number(number)) => self.number_text(number)?.into(),
            None | Some(Value::Error(_) | Value::Uncalculated) => {
                return Err(self.refuse(Reason::Blank));
            }
            Some(value) => self.dated_text(value).into(),
        })
    }

    fn dated_text(&self, value: Value<'_>) -> String {
        let pattern = self
            .rules
            .date_patterns
            .first()
            .filter(|_| self.rules.writes_dates);
        pattern
            .and_then(|pattern| pattern.write(value))
            .unwrap_or_else(|| plain(value))
    }

    fn number_text(&self, number: Number) -> Result<String, Fault> {
        let rules = self.rules;
        if !rules.verbatim && number::has_lost_digits(number) {
            return Err(Reason::LostDigits.into());
        }
        let text = match rules
            .number_pattern
            .as_ref()
            .filter(|_| rules.writes_numbers)
        {
            Some(pattern) => pattern
                .format
                .display(Value::Number(number), DateSystem::default())
                .into_owned(),
            None if rules.verbatim && number.written_out().is_none() => {
                self.zero_padded(number.as_f64().to_string())
            }
            None => self.zero_padded(plain(Value::Number(number))),
        };
        Ok(if rules.writes_comma {
            swap_marks(&text)
        } else {
            text
        })
    }

    fn zero_padded(&self, mut text: String) -> String {
        if let Some(cell) = self.cell {
            cell.format().pad_with_zeros(&mut text, 0);
        }
        text
    }

    #[inline]
    pub(crate) fn boolean(&self) -> Result<bool, Fault> {
        let meaning = match self.value {
            Some(Value::Bool(value)) => return Ok(value),
            Some(Value::Number(number)) if number.as_f64() == 1.0 => Some(true),
            Some(Value::Number(number)) if number.as_f64() == 0.0 => Some(false),
            Some(Value::Text(text)) => boolean_word(trim(text)),
            _ => None,
        };
        meaning.ok_or_else(|| self.refuse(Reason::NotABool))
    }

    /// The variant that the cell names, or else its text, which `#[serde(other)]` may take.
    pub(crate) fn variant(&self, variants: &'static [&'static str]) -> Result<Cow<'a, str>, Fault> {
        if self.value.is_none() {
            return Err(Reason::Blank.into());
        }
        let text = self.text()?;
        if variants.contains(&&*text) {
            return Ok(text);
        }
        if let Some(Value::Number(number)) = self.value {
            let unpadded = number.to_string();
            return Ok(if variants.contains(&&*unpadded) {
                unpadded.into()
            } else {
                text
            });
        }
        let spelling = loose(&text);
        let is_alike =
            |variant: &str| loose(variant) == spelling && digit_runs(variant).eq(digit_runs(&text));
        let mut alike = variants.iter().filter(|variant| is_alike(variant));
        match (alike.next(), alike.next()) {
            (Some(&variant), None) => Ok(variant.into()),
            (None, _) => Ok(text),
            // An alias is often a respelling, so the one that differs only in case decides.
            _ => {
                let lower = text.to_lowercase();
                let mut closest = variants
                    .iter()
                    .filter(|variant| variant.to_lowercase() == lower);
                match (closest.next(), closest.next()) {
                    (Some(&variant), None) => Ok(variant.into()),
                    _ => Err(Reason::UnknownVariant { variants }.into()),
                }
            }
        }
    }
}

/// The length of each run of digits. Between digits a separator has meaning: 12 is not 1-2.
fn digit_runs(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_numeric())
        .map(|run| run.chars().count())
        .filter(|&length| length > 0)
}

/// As `to_string`, without its formatting machinery.
pub(crate) fn plain(value: Value<'_>) -> String {
    let mut text = String::with_capacity(24);
    value.push_to(&mut text);
    text
}

fn boolean_word(text: &str) -> Option<bool> {
    let among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if among(["true", "yes", "1"]) {
        Some(true)
    } else {
        among(["false", "no", "0"]).then_some(false)
    }
}

/// `1,234.5` becomes `1.234,5`. A mark that no digit follows is part of a word.
fn swap_marks(text: &str) -> String {
    let before_digit = |at: usize| text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit);
    let swapped = text.char_indices().map(|(at, c)| match c {
        '.' if before_digit(at) => ',',
        ',' if before_digit(at) => '.',
        _ => c,
    });
    swapped.collect()
}
