//! What a cell holds, and how that is written as plain text.

use std::fmt;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use crate::decimal::write_padded;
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

impl Value<'_> {
    /// Appends the text that the value prints as. This is the fast way to get it.
    ///
    /// ```
    /// # use xlsx_core::Value;
    /// let mut line = String::from("paid: ");
    /// Value::Bool(true).push_to(&mut line);
    /// assert_eq!(line, "paid: TRUE");
    /// ```
    #[inline]
    pub fn push_to(self, text: &mut String) {
        // Writing to a string cannot fail.
        let _ = self.write(text);
    }

    #[inline]
    fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => number.write(out),
            Self::Bool(true) => out.write_str("TRUE"),
            Self::Bool(false) => out.write_str("FALSE"),
            Self::DateTime(moment) => {
                write_date(out, moment.date())?;
                if moment.time() == NaiveTime::MIN {
                    return Ok(());
                }
                out.write_char('T')?;
                write_time(out, moment.time())
            }
            Self::Time(time) => write_time(out, time),
            Self::Duration(duration) => write_duration(out, duration),
            Self::Error(error) => out.write_str(error.as_str()),
            Self::Uncalculated => Ok(()),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            _ => self.write(f),
        }
    }
}

fn write_date(out: &mut impl fmt::Write, date: NaiveDate) -> fmt::Result {
    let Ok(year @ ..=9999) = u32::try_from(date.year()) else {
        return write!(out, "{date}");
    };
    write_padded(out, (year / 100).into(), 2)?;
    write_pairs(out, [year % 100, date.month(), date.day()], '-')
}

fn write_time(out: &mut impl fmt::Write, time: NaiveTime) -> fmt::Result {
    let nanos = time.nanosecond();
    if !nanos.is_multiple_of(1_000_000) || nanos >= 1_000_000_000 {
        return write!(out, "{time}");
    }
    write_pairs(out, [time.hour(), time.minute(), time.second()], ':')?;
    if nanos == 0 {
        return Ok(());
    }
    out.write_char('.')?;
    write_padded(out, (nanos / 1_000_000).into(), 3)
}

#[inline]
fn write_pairs(out: &mut impl fmt::Write, pairs: [u32; 3], separator: char) -> fmt::Result {
    for (index, pair) in pairs.into_iter().enumerate() {
        if index > 0 {
            out.write_char(separator)?;
        }
        write_padded(out, pair.into(), 2)?;
    }
    Ok(())
}

/// Writes `PT26H30M`: hours stay hours, as they do in the sheet.
fn write_duration(f: &mut impl fmt::Write, duration: TimeDelta) -> fmt::Result {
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

    /// The error that Excel shows as exactly this text.
    pub fn named(text: &str) -> Option<Self> {
        let found = Self::SPELLINGS.iter().find(|entry| entry.1 == text);
        found.map(|entry| entry.0)
    }

    pub(crate) fn from_text(text: &str) -> Self {
        Self::named(&text.to_ascii_uppercase()).unwrap_or(Self::Unknown)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_times_print_as_iso_8601() {
        for text in [
            "0987-01-02T03:04:05",
            "2024-12-31T23:59:59.050",
            "2024-03-15T00:00:00.000001",
            "+12024-03-15T10:00:00",
        ] {
            let moment: NaiveDateTime = text.parse().unwrap();
            let (date, time) = text.split_once('T').unwrap();
            assert_eq!(Value::DateTime(moment).to_string(), text);
            assert_eq!(Value::DateTime(moment.date().into()).to_string(), date);
            assert_eq!(Value::Time(moment.time()).to_string(), time);
        }
    }
}
