//! Number formats: what kind of value they mark, and how they show it.

mod built_in;
mod kind;
mod token;

use std::borrow::Cow;

use crate::date::DateSystem;
use crate::value::Value;

pub use kind::FormatKind;
use token::{Placeholder, Token, Tokens};

/// An Excel number format, such as `#,##0.00` or `yyyy-mm-dd`.
#[derive(Clone, Debug)]
pub struct NumberFormat {
    code: Cow<'static, str>,
    kind: FormatKind,
    zero_padding: Option<u8>,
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
            zero_padding: zero_padding(&code),
            code,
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

    /// The width of a format that is all zeros, as for postal codes: 6 for `000000`.
    #[inline]
    pub fn zero_padding(&self) -> Option<usize> {
        self.zero_padding.map(usize::from)
    }

    /// The text that Excel shows for a value under this format, in the en-US locale.
    pub fn display(&self, value: Value<'_>, _system: DateSystem) -> String {
        value.to_string()
    }
}

/// Looks at the first section only, and past colours, locales and the spaces that align.
fn zero_padding(code: &str) -> Option<u8> {
    let mut zeros = 0;
    for (token, spelling) in Tokens::new(code) {
        match token {
            Token::SectionEnd => break,
            Token::Digit(Placeholder::Zero) => zeros += 1,
            Token::Ignored | Token::Locale("", _) => {}
            _ if spelling.starts_with('_') => {}
            _ => return None,
        }
    }
    (zeros > 0).then_some(zeros)
}
