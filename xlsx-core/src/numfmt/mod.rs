//! Number formats: what kind of value they mark, and how they show it.

mod built_in;
mod clock;
mod digits;
mod fraction;
mod general;
mod kind;
mod locale;
mod padding;
mod sections;
mod token;

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use crate::date::DateSystem;
use crate::value::Value;

pub use kind::FormatKind;
use sections::{Sections, USUAL_BYTES};
use token::Tokens;

/// An Excel number format, such as `#,##0.00` or `yyyy-mm-dd`.
#[derive(Clone)]
pub struct NumberFormat {
    code: Cow<'static, str>,
    kind: FormatKind,
    zero_padding: Option<u8>,
    /// Built when the format first shows a value, which most never do.
    sections: OnceLock<Box<Sections>>,
}

impl NumberFormat {
    /// The format with this code. Like Excel, it heeds no more than 255 characters.
    pub fn new(code: &str) -> Self {
        Self::from_code(code.to_owned().into())
    }

    /// The format that an id stands for when the workbook does not declare it.
    pub(crate) fn built_in(id: u32) -> Self {
        Self::from_code(built_in::code(id).into())
    }

    fn from_code(code: Cow<'static, str>) -> Self {
        Self {
            kind: FormatKind::of(&code),
            zero_padding: padding::zero_padding(Tokens::new(&code)),
            code,
            sections: OnceLock::new(),
        }
    }

    /// The code, as in Excel's "Custom" box.
    #[inline]
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What the format makes of a number.
    #[inline]
    pub fn kind(&self) -> FormatKind {
        self.kind
    }

    /// How many digits a format for codes fills up to with zeros: 6 for `000000`, and 9 for
    /// `000-00-0000`. Of several sections, the first counts.
    #[inline]
    pub fn zero_padding(&self) -> Option<usize> {
        self.zero_padding.map(usize::from)
    }

    /// Gives the plain number in `text[start..]` the leading zeros of such a format.
    /// It serves the other crates of this project, and may change in any release.
    #[doc(hidden)]
    #[inline]
    pub fn pad_with_zeros(&self, text: &mut String, start: usize) {
        if self.zero_padding > Some(1) {
            self.sections().pad_with_zeros(text, start);
        }
    }

    /// The text that Excel shows for a value under this format, in the en-US locale.
    ///
    /// Where Excel shows only `####`, as for a date serial that is no date, this gives the number.
    ///
    /// ```
    /// # use xlsx_core::{DateSystem, NumberFormat, Value};
    /// let format = NumberFormat::new("#,##0.00;(#,##0.00)");
    /// let shown = format.display(Value::Number((-1234i64).into()), DateSystem::From1900);
    /// assert_eq!(shown, "(1,234.00)");
    /// ```
    pub fn display<'a>(&self, value: Value<'a>, system: DateSystem) -> Cow<'a, str> {
        let sections = self.sections();
        match value {
            Value::Text(text) => sections.show_text(text),
            Value::Bool(true) => sections.show_text("TRUE"),
            Value::Bool(false) => sections.show_text("FALSE"),
            Value::Error(error) => error.as_str().into(),
            Value::Uncalculated => "".into(),
            Value::Number(number) => {
                let mut out = String::with_capacity(USUAL_BYTES);
                sections.push_number(&mut out, number.as_f64(), system);
                out.into()
            }
            Value::DateTime(_) | Value::Time(_) | Value::Duration(_) => {
                let shown = sections.show_spelled_out(value);
                shown.unwrap_or_else(|| value.to_string()).into()
            }
        }
    }

    #[inline]
    pub(crate) fn push_display(&self, out: &mut String, value: Value<'_>, system: DateSystem) {
        match value {
            Value::Number(number) => self.sections().push_number(out, number.as_f64(), system),
            _ => out.push_str(&self.display(value, system)),
        }
    }

    #[inline]
    fn sections(&self) -> &Sections {
        self.sections
            .get_or_init(|| Sections::new(&self.code).into())
    }
}

impl fmt::Debug for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NumberFormat").field(&self.code).finish()
    }
}
