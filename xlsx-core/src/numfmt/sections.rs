//! The sections of a format, and which of them shows a value.

use std::borrow::Cow;

use chrono::{NaiveDate, NaiveTime};

use super::clock::{Calendar, ClockPattern};
use super::digits::DigitPattern;
use super::general::push_general;
use super::kind::{FormatKind, Survey};
use super::padding::zero_padding;
use super::token::{Condition, Spelled, Token, Tokens, literal};
use crate::date::DateSystem;
use crate::decimal::Decimal;
use crate::value::Value;

/// The longest text that a cell holds in Excel.
const MAX_REPEATED_TEXT: usize = 32_767;
/// Room for usual results, in the allocator's smallest block.
pub(super) const USUAL_BYTES: usize = 24;

/// A format, ready to show values.
#[derive(Clone)]
pub(super) struct Sections {
    numeric: Box<[Section]>,
    /// The pieces between which text is shown.
    text: Option<Box<[String]>>,
}

#[derive(Clone)]
struct Section {
    condition: Option<Condition>,
    /// A section for negative numbers alone spells out its own sign.
    signed: bool,
    zero_padding: Option<u8>,
    pattern: Pattern,
}

#[derive(Clone)]
enum Pattern {
    Digits(DigitPattern),
    Clock(ClockPattern),
}

impl Sections {
    pub(super) fn new(code: &str) -> Self {
        let tokens: Vec<_> = Tokens::new(code).collect();
        let split = tokens.split(|(token, _)| *token == Token::SectionEnd);
        let mut sections: Vec<_> = split.take(4).collect();
        if code.is_empty() {
            sections.clear();
        }
        let has_four = sections.len() == 4;
        let text = sections
            .pop_if(|last| has_four || Survey::of(last).kind() == Some(FormatKind::Text))
            .map(text_pieces);
        let count = sections.len();
        let numeric = sections.into_iter().enumerate();
        let numeric = numeric.map(|(index, tokens)| Section::new(tokens, index, count));
        let mut sections = Self {
            numeric: numeric.collect(),
            text,
        };
        sections.mark_signed();
        sections
    }

    /// Marks the sections that some positive number reaches.
    fn mark_signed(&mut self) {
        let bounds = self.numeric.iter().filter_map(|section| section.condition);
        let edges = bounds.flat_map(|Condition { bound, .. }| [bound, bound.next_up()]);
        let probes: Vec<_> = edges.chain([f64::MIN_POSITIVE]).collect();
        for probe in probes.into_iter().filter(|&probe| probe > 0.0) {
            if let Some(index) = self.choose(probe) {
                self.numeric[index].signed = true;
            }
        }
    }

    #[inline]
    fn choose(&self, value: f64) -> Option<usize> {
        let accepts = |section: &Section| section.condition.is_none_or(|test| test.accepts(value));
        self.numeric.iter().position(accepts)
    }

    pub(super) fn push_number(&self, out: &mut String, value: f64, system: DateSystem) {
        let start = out.len();
        let shown = self.choose(value).and_then(|index| {
            let section = &self.numeric[index];
            let value = if section.signed { value } else { value.abs() };
            match &section.pattern {
                Pattern::Digits(pattern) => pattern.push(out, value),
                Pattern::Clock(pattern) => pattern.push(out, value, Calendar::Of(system))?,
            }
            Some(())
        });
        if shown.is_none() {
            out.truncate(start);
            out.extend((value < 0.0).then_some('-'));
            push_general(out, Decimal::new(value));
        }
    }

    /// The width depends on the value, as in `[<=99999]00000;00000-0000`.
    pub(super) fn pad_with_zeros(&self, text: &mut String, start: usize) {
        let start = start + usize::from(text[start..].starts_with('-'));
        let number = &text[start..];
        let section = number.parse().ok().and_then(|value| self.choose(value));
        let width = section.and_then(|index| self.numeric[index].zero_padding);
        let digits = number.find('.').unwrap_or(number.len());
        let missing = usize::from(width.unwrap_or(0)).saturating_sub(digits);
        text.insert_str(start, &"0".repeat(missing));
    }

    /// Shows a date, time or duration that has no serial. `None` if the format is not for such.
    pub(super) fn show_spelled_out(&self, value: Value<'_>) -> Option<String> {
        let day_zero = NaiveDate::from_ymd_opt(1899, 12, 30)?;
        let (day, elapsed) = match value {
            Value::DateTime(moment) => (moment.date(), moment.time() - NaiveTime::MIN),
            Value::Time(time) => (day_zero, time - NaiveTime::MIN),
            Value::Duration(duration) => (day_zero, duration),
            _ => return None,
        };
        let days = elapsed.as_seconds_f64() / 86_400.0;
        let section =
            &self.numeric[self.choose((day - day_zero).num_days().abs() as f64 + days)?];
        let Pattern::Clock(pattern) = &section.pattern else {
            return None;
        };
        let days = if section.signed { days } else { days.abs() };
        let mut out = String::with_capacity(USUAL_BYTES);
        pattern.push(&mut out, days, Calendar::From(day))?;
        Some(out)
    }

    #[inline]
    pub(super) fn show_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.text.as_deref() {
            Some([before, after]) if before.is_empty() && after.is_empty() => text.into(),
            // `@@@…` must not multiply a huge cell.
            Some(pieces) if pieces.len() <= 2 || pieces.len() * text.len() <= MAX_REPEATED_TEXT => {
                pieces.join(text).into()
            }
            _ => text.into(),
        }
    }
}

impl Section {
    fn new(tokens: &[Spelled<'_>], index: usize, count: usize) -> Self {
        let stated = tokens.iter().find_map(|(token, _)| match token {
            Token::Condition(condition) => Some(*condition),
            _ => None,
        });
        // Positive, then negative; zero goes with the first unless a third section awaits it.
        let implied = (index + 1 < count).then_some(Condition {
            below: index == 1,
            equal: count == 2,
            above: index == 0,
            bound: 0.0,
        });
        let pattern = match Survey::of(tokens).kind() {
            Some(FormatKind::Date | FormatKind::Time | FormatKind::Duration) => {
                Pattern::Clock(ClockPattern::new(tokens))
            }
            _ => Pattern::Digits(DigitPattern::new(tokens)),
        };
        Self {
            condition: stated.or(implied),
            signed: count == 1,
            zero_padding: zero_padding(tokens.iter().copied()),
            pattern,
        }
    }
}

fn text_pieces(tokens: &[Spelled<'_>]) -> Box<[String]> {
    let pieces = tokens.split(|(token, _)| matches!(token, Token::Text | Token::General));
    pieces
        .map(|piece| piece.iter().copied().map(literal).collect())
        .collect()
}
