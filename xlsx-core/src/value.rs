//! What a cell holds, and how that is written as plain text.

use std::fmt;

use chrono::{NaiveDateTime, NaiveTime, TimeDelta};

use crate::number::Number;

/// What a cell holds. A formula holds its cached result.
///
/// It prints as plain text: numbers at 15 significant digits, and dates, times and durations as
/// ISO 8601. For the text that Excel shows, see [`Cell::display`](crate::Cell::display).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// Text, as stored. Every field of a CSV file is text.
    Text(&'a str),
    /// A number, or a date serial that is no valid date.
    Number(Number),
    /// `TRUE` or `FALSE`.
    Bool(bool),
    /// A date, at midnight unless it has a time of day.
    DateTime(NaiveDateTime),
    /// A time of day alone.
    Time(NaiveTime),
    /// Elapsed time, as under the format `[h]:mm`.
    Duration(TimeDelta),
    /// `#N/A` and the like.
    Error(ErrorValue),
    /// A formula that was saved without a result. It prints as nothing.
    Uncalculated,
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Bool(true) => f.write_str("TRUE"),
            Self::Bool(false) => f.write_str("FALSE"),
            Self::DateTime(moment) if moment.time() == NaiveTime::MIN => moment.date().fmt(f),
            Self::DateTime(moment) => write!(f, "{moment:?}"),
            Self::Time(time) => time.fmt(f),
            Self::Duration(duration) => write_duration(f, duration),
            Self::Error(error) => error.fmt(f),
            Self::Uncalculated => Ok(()),
        }
    }
}

/// Writes `PT26H30M`: hours stay hours, as they do in the sheet.
fn write_duration(f: &mut fmt::Formatter<'_>, duration: TimeDelta) -> fmt::Result {
    let millis = duration.num_milliseconds();
    f.write_str(if millis < 0 { "-PT" } else { "PT" })?;
    let millis = millis.unsigned_abs();
    let (hours, minutes, rest) = (millis / 3_600_000, millis / 60_000 % 60, millis % 60_000);
    if hours > 0 {
        write!(f, "{hours}H")?;
    }
    if minutes > 0 {
        write!(f, "{minutes}M")?;
    }
    if rest > 0 || millis == 0 {
        write!(f, "{}S", rest as f64 / 1000.0)?;
    }
    Ok(())
}

/// The error that a formula gave. It prints as Excel shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorValue {
    /// `#NULL!`
    Null,
    /// `#DIV/0!`
    DivisionByZero,
    /// `#VALUE!`
    Value,
    /// `#REF!`
    Reference,
    /// `#NAME?`
    Name,
    /// `#NUM!`
    Number,
    /// `#N/A`
    NotAvailable,
    /// `#GETTING_DATA`
    GettingData,
    /// `#SPILL!`
    Spill,
    /// `#CALC!`
    Calculation,
    /// `#UNKNOWN!`, and any error not listed here.
    Unknown,
}

impl ErrorValue {
    /// Each error with its text, and its code in the binary formats ([MS-XLS] 2.5.10).
    const SPELLINGS: [(Self, &'static str, Option<u8>); 10] = [
        (Self::Null, "#NULL!", Some(0x00)),
        (Self::DivisionByZero, "#DIV/0!", Some(0x07)),
        (Self::Value, "#VALUE!", Some(0x0F)),
        (Self::Reference, "#REF!", Some(0x17)),
        (Self::Name, "#NAME?", Some(0x1D)),
        (Self::Number, "#NUM!", Some(0x24)),
        (Self::NotAvailable, "#N/A", Some(0x2A)),
        (Self::GettingData, "#GETTING_DATA", Some(0x2B)),
        (Self::Spill, "#SPILL!", None),
        (Self::Calculation, "#CALC!", None),
    ];

    pub(crate) fn from_text(text: &str) -> Self {
        let found = Self::SPELLINGS
            .iter()
            .find(|entry| entry.1.eq_ignore_ascii_case(text));
        found.map_or(Self::Unknown, |entry| entry.0)
    }

    #[cfg(any(feature = "xls", feature = "xlsb"))]
    pub(crate) fn from_code(code: u8) -> Self {
        let found = Self::SPELLINGS.iter().find(|entry| entry.2 == Some(code));
        found.map_or(Self::Unknown, |entry| entry.0)
    }

    /// The text that Excel shows.
    pub fn as_str(self) -> &'static str {
        let found = Self::SPELLINGS.iter().find(|entry| entry.0 == self);
        found.map_or("#UNKNOWN!", |entry| entry.1)
    }
}

impl fmt::Display for ErrorValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
