//! Tells from a format's tokens whether it marks a number, a date, a time or a duration.

use super::token::{Spelled, Token, Tokens, Unit};

/// What a number format makes of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormatKind {
    /// A number; General too.
    Number,
    /// The text format, `@`.
    Text,
    /// A date, with or without a time of day.
    Date,
    /// A time of day.
    Time,
    /// Elapsed time, such as `[h]:mm`.
    Duration,
}

impl FormatKind {
    /// The first section that shows a range of values decides; later ones can widen a time.
    pub(super) fn of(code: &str) -> Self {
        let mut tokens = Tokens::new(code);
        let mut found = None;
        while let Some(section) = Survey::of_next_section(&mut tokens) {
            found = match (found, section.kind()) {
                _ if section.is_for_one_value => found,
                (None, kind) => kind,
                (Some(Self::Time), kind @ Some(Self::Date | Self::Duration)) => kind,
                _ => found,
            };
        }
        found.unwrap_or(Self::Number)
    }
}

/// What one section holds.
#[derive(Default)]
pub(super) struct Survey {
    number: bool,
    text: bool,
    date: bool,
    time: bool,
    elapsed: bool,
    stray_letters: bool,
    /// A date code too plain to be part of a word, ahead of any digit.
    surely_temporal: bool,
    is_for_one_value: bool,
}

impl Survey {
    pub(super) fn of(tokens: &[Spelled<'_>]) -> Self {
        let mut survey = Self::default();
        tokens.iter().for_each(|&(token, _)| survey.note(token));
        survey
    }

    fn of_next_section(tokens: &mut Tokens<'_>) -> Option<Self> {
        let mut survey = None;
        for (token, _) in tokens {
            let survey = survey.get_or_insert_with(Self::default);
            match token {
                Token::SectionEnd => break,
                token => survey.note(token),
            }
        }
        survey
    }

    fn note(&mut self, token: Token<'_>) {
        match token {
            Token::Digit(_) | Token::General => self.number = true,
            Token::Text => self.text = true,
            Token::Date(unit, width) => {
                match unit {
                    Unit::Hour | Unit::Minute | Unit::Second => self.time = true,
                    _ => self.date = true,
                }
                self.surely_temporal |= width > 1 && (!self.number || unit == Unit::Year);
            }
            Token::Elapsed(..) => (self.elapsed, self.surely_temporal) = (true, true),
            Token::Meridiem(..) => (self.time, self.surely_temporal) = (true, true),
            Token::Plain(plain) => self.stray_letters |= plain.is_ascii_alphabetic(),
            Token::Condition(test) => self.is_for_one_value = !test.below && !test.above,
            _ => {}
        }
    }

    /// `None` for a section of fixed text.
    pub(super) fn kind(&self) -> Option<FormatKind> {
        // Libraries write units without quotes: `0.00 USD` holds no seconds and no day.
        let temporal = self.surely_temporal || !(self.number || self.text || self.stray_letters);
        [
            (temporal && self.elapsed, FormatKind::Duration),
            (temporal && self.date, FormatKind::Date),
            (temporal && self.time, FormatKind::Time),
            (self.number, FormatKind::Number),
            (self.text, FormatKind::Text),
        ]
        .into_iter()
        .find_map(|(holds, kind)| holds.then_some(kind))
    }
}
