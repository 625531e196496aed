//! Why a cell does not fit its field, for programs and in words.

use std::fmt;

use super::quoted::{Escaped, Quoted};

/// Why a cell does not fit its field. Match on it to word the message yourself.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "reason", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Reason {
    /// The cell is blank, and the field needs a value.
    Blank,
    /// The cell holds `#N/A` or the like.
    ErrorValue,
    /// The cell's formula was saved without a result.
    Uncalculated,
    /// The field takes a number.
    NotANumber,
    /// The field takes a number, and the cell holds a date or a time.
    DateAsNumber,
    /// The field takes a whole number.
    NotWhole,
    /// The number does not fit the field's integer type.
    OutOfRange {
        /// The least that fits.
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::serialize::bound"))]
        min: i128,
        /// The most that fits.
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::serialize::bound"))]
        max: u128,
    },
    /// The number is too large for the field's floating-point type.
    Overflow,
    /// A long id was stored as a number, which keeps 15 digits.
    LostDigits,
    /// The text is a number only once the decimal mark is known.
    DecimalMark,
    /// The text is a number with a percent sign, a currency or brackets.
    DecoratedNumber,
    /// The field takes true or false.
    NotABool,
    /// The field takes one character.
    NotOneCharacter,
    /// The field takes one of an enum's variants.
    UnknownVariant {
        /// Their names.
        variants: &'static [&'static str],
    },
    /// The field takes a date.
    NotADate,
    /// The text does not fit the field's date patterns.
    DatePattern {
        /// The patterns.
        patterns: Vec<String>,
    },
    /// The text could mean more than one date.
    AmbiguousDate,
    /// The field takes a date or a time, and the cell holds a plain number.
    NumberAsDate,
    /// The text has a UTC offset, and the field cannot hold one.
    UnexpectedOffset,
    /// The field takes a time of day.
    NotATime,
    /// The field takes a length of time.
    NotADuration,
    /// The field takes a length of time that is not negative.
    NegativeDuration,
    /// A CSV row has a filled field past the end of the header.
    PastHeader,
    /// The row repeats the header.
    RepeatedHeader,
    /// The field's own type or converter refused the value.
    Invalid {
        /// What it said.
        detail: String,
    },
    /// The row's or a group's own check refused its values. The cell is the first of them.
    InvalidRow {
        /// What it said.
        detail: String,
    },
}

impl Reason {
    pub(super) fn describe(
        &self,
        value: &dyn fmt::Display,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let predicate = match self {
            Self::Blank => return f.write_str("the cell is blank, but needs a value"),
            Self::ErrorValue => return write!(f, "the cell holds the error {value}"),
            Self::RepeatedHeader => return f.write_str("the row repeats the header; remove it"),
            Self::Uncalculated => {
                return f.write_str(
                    "the formula was never calculated; open the file in a spreadsheet program and save it again",
                );
            }
            Self::OutOfRange { min, max } => {
                return write!(f, "{value} is not between {min} and {max}");
            }
            Self::UnknownVariant { variants } => {
                return write_list(f, value, "is not one of", variants, ", ");
            }
            Self::DatePattern { patterns } => {
                return write_list(f, value, "does not fit the pattern", patterns, " or ");
            }
            Self::Invalid { detail } => {
                return write!(f, "{value} is not valid: {}", Escaped(detail));
            }
            Self::InvalidRow { detail } => return write!(f, "{}", Escaped(detail)),
            Self::NotANumber => "is not a number",
            Self::DateAsNumber => "is a date or time, not a number; format the cell as a number",
            Self::NotWhole => "is not a whole number",
            Self::Overflow => "is too large",
            Self::LostDigits => {
                "may have lost its last digits; store the column as text and enter it again"
            }
            Self::DecimalMark => {
                "depends on the decimal mark; store it as a number, or set the `decimal` option"
            }
            Self::DecoratedNumber => {
                "is not a plain number; store it as a number, or set `number_format`"
            }
            Self::NotABool => "is not true, false, yes, no, 1 or 0",
            Self::NotOneCharacter => "is not a single character",
            Self::NotADate => "is not a date",
            Self::AmbiguousDate => {
                "does not show which part is the day, month or year; write it like 2024-12-31, or set `date_format`"
            }
            Self::NumberAsDate => {
                "is a plain number; format the cell as a date or time, or set `serial`"
            }
            Self::UnexpectedOffset => "has a time zone, but a local date or time is needed",
            Self::NotATime => "is not a time of day",
            Self::NotADuration => "is not a length of time, such as 26:30",
            Self::NegativeDuration => "is a negative length of time",
            Self::PastHeader => {
                "lies past the last header; put quotes around any value that contains the separator"
            }
        };
        write!(f, "{value} {predicate}")
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    value: &dyn fmt::Display,
    predicate: &str,
    items: &[impl AsRef<str>],
    separator: &str,
) -> fmt::Result {
    write!(f, "{value} {predicate}")?;
    items.iter().enumerate().try_for_each(|(place, item)| {
        let before = if place == 0 { " " } else { separator };
        write!(f, "{before}{}", Quoted(item.as_ref()))
    })
}
