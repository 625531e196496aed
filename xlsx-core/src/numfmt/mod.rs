//! Number formats: what kind of value they mark, and how they show it.

use crate::date::DateSystem;
use crate::value::Value;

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

/// An Excel number format, such as `#,##0.00` or `yyyy-mm-dd`.
#[derive(Clone, Debug)]
pub struct NumberFormat {
    code: Box<str>,
}

impl NumberFormat {
    /// The format with this code.
    pub fn new(code: &str) -> Self {
        Self { code: code.into() }
    }

    /// The format that an id stands for when the workbook does not declare it.
    pub(crate) fn built_in(id: u32) -> Self {
        Self::new(if (14..=22).contains(&id) {
            "yyyy-mm-dd"
        } else {
            "General"
        })
    }

    /// The code, as in Excel's "Custom" box.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What the format makes of a number.
    pub fn kind(&self) -> FormatKind {
        if self.code.contains("yy") {
            FormatKind::Date
        } else {
            FormatKind::Number
        }
    }

    /// The text that Excel shows for a value under this format, in the en-US locale.
    pub fn display(&self, value: Value<'_>, _system: DateSystem) -> String {
        value.to_string()
    }
}
