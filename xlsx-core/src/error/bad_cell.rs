//! One bad cell of a row.

use std::fmt;

use super::quoted::{Escaped, Quoted, shortened};
use super::reason::Reason;
use crate::position::Position;
use crate::value::Value;

/// A cell that does not fit its field.
///
/// It prints as `Orders!C7 (Quantity): 2.9 is not a whole number`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BadCell {
    /// The name of the sheet.
    pub sheet: String,
    /// Where the cell is.
    pub position: Position,
    /// The header of its column, if it has one.
    pub header: Option<String>,
    /// The field that it was to fill: `address.city` inside a group. Tuples and maps have none.
    pub field: Option<String>,
    /// What the cell holds, as plain text of up to 255 characters.
    pub value: String,
    /// Why it does not fit.
    pub reason: Reason,
    is_text: bool,
}

impl BadCell {
    /// A bad cell without header or field. An empty cell has no value.
    #[doc(hidden)]
    pub fn new(sheet: &str, position: Position, value: Option<Value<'_>>, reason: Reason) -> Self {
        const LONGEST: usize = 255;
        Self {
            sheet: shortened(sheet, LONGEST).into_owned(),
            position,
            header: None,
            field: None,
            value: match value {
                Some(Value::Text(text)) => shortened(text, LONGEST).into_owned(),
                Some(value) => value.to_string(),
                None => String::new(),
            },
            reason,
            is_text: matches!(value, Some(Value::Text(_))),
        }
    }

    /// What is wrong, without the place: `2.9 is not a whole number`.
    pub fn problem(&self) -> impl fmt::Display {
        fmt_with(|f| match self.is_text {
            true => self.reason.describe(&Quoted(&self.value), f),
            false => self.reason.describe(&self.value, f),
        })
    }
}

fn fmt_with(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl fmt::Display {
    struct With<F>(F);
    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for With<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    With(write)
}

impl fmt::Display for BadCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}!{}", Escaped(&self.sheet), self.position)?;
        if let Some(label) = self.header.as_ref().or(self.field.as_ref()) {
            write!(f, " ({})", Escaped(label))?;
        }
        write!(f, ": {}", self.problem())
    }
}
