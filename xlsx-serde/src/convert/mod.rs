//! A cell's value as a number, a date or text. Each conversion is here once, for every format.

mod date;
mod date_pattern;
mod date_text;
mod number;
mod number_pattern;
mod numeral;
mod text;

use xlsx_core::{Cell, Reason, Value};

pub(crate) use date::Moment;
pub(crate) use date_pattern::DatePattern;
pub(crate) use number_pattern::NumberPattern;
pub(crate) use numeral::Mark;
pub(crate) use text::plain;
pub(crate) use xlsx_core::internal::trim;

use crate::fault::Fault;
use crate::rules::Rules;

/// What a field found in its row.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    /// `None` if it is blank. Text is trimmed unless the rules say otherwise.
    pub(crate) value: Option<Value<'a>>,
    /// The cell, where the value is the cell's own.
    pub(crate) cell: Option<Cell<'a>>,
    pub(crate) rules: &'a Rules,
}

impl Found<'_> {
    /// The fault for a value of the wrong kind, unless it is no value at all.
    #[cold]
    pub(crate) fn refuse(&self, reason: Reason) -> Fault {
        Fault::from(match self.value {
            None => Reason::Blank,
            Some(Value::Error(_)) => Reason::ErrorValue,
            Some(Value::Uncalculated) => Reason::Uncalculated,
            Some(_) => reason,
        })
    }
}
