//! What a cell's start tag says, and the value that this and its text make (ODF 1.3 part 3, 19.389).

use std::borrow::Cow;

use super::local;
use super::styles::CellStyles;
use crate::batch::Stored;
use crate::error::Result;
use crate::iso;
use crate::number::Number;
use crate::styles::StyleId;
use crate::value::ErrorValue;
use crate::xml::search::find_any;
use crate::xml::{Tag, is_true};

/// Longer tags are not worth remembering.
const LONGEST_SPELLING: usize = 400;

#[inline]
pub(super) fn is_cell(tag: &Tag<'_>) -> bool {
    matches!(tag.local_name(), "table-cell" | "covered-table-cell")
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ValueType {
    #[default]
    Unstated,
    Number,
    Date,
    Time,
    Bool,
    Text,
    Error,
}

impl ValueType {
    fn named(name: &str) -> Self {
        match name {
            "float" | "percentage" | "currency" => Self::Number,
            "date" => Self::Date,
            "time" => Self::Time,
            "boolean" => Self::Bool,
            "string" => Self::Text,
            "error" => Self::Error,
            _ => Self::Unstated,
        }
    }

    /// The value that an attribute spells; `None` if it is text, or does not fit its type.
    #[inline]
    pub(super) fn parse(self, spelled: &str) -> Option<Stored> {
        match self {
            Self::Number => Number::parse(spelled.trim_ascii()).map(Stored::Number),
            Self::Date | Self::Time => iso::parse(spelled),
            Self::Bool if is_true(spelled) => Some(Stored::Bool(true)),
            Self::Bool => (spelled == "0" || spelled.eq_ignore_ascii_case("false"))
                .then_some(Stored::Bool(false)),
            Self::Unstated | Self::Text | Self::Error => None,
        }
    }
}

/// A start tag, but for its value.
#[derive(Clone, Copy, Default)]
pub(super) struct Head {
    pub(super) value_type: ValueType,
    pub(super) style: Option<StyleId>,
    pub(super) count: u32,
    pub(super) has_formula: bool,
    /// Whether the tag has no second type, which would tell an error from text that reads like one.
    pub(super) may_hide_error: bool,
}

type Parsed<'a> = (Head, Option<Cow<'a, str>>);

fn parse<'a>(tag: &Tag<'a>, styles: &CellStyles) -> Result<Parsed<'a>> {
    let mut head = Head {
        count: 1,
        may_hide_error: true,
        ..Head::default()
    };
    let [mut number, mut date, mut time, mut truth, mut text] = [const { None }; 5];
    for attribute in tag.attributes() {
        let attribute = attribute?;
        match local(attribute.name) {
            // LibreOffice adds a second, which alone can say that the cell is an error.
            "value-type" => {
                let named = ValueType::named(&attribute.value()?);
                head.may_hide_error = head.value_type == ValueType::Unstated;
                if head.may_hide_error || named == ValueType::Error {
                    head.value_type = named;
                }
            }
            "value" => number = Some(attribute.value()?),
            "date-value" => date = Some(attribute.value()?),
            "time-value" => time = Some(attribute.value()?),
            "boolean-value" => truth = Some(attribute.value()?),
            "string-value" => text = Some(attribute.value()?),
            "style-name" => head.style = Some(styles.id(&attribute.value()?)),
            "number-columns-repeated" => head.count = attribute.parsed()?.unwrap_or(1).max(1),
            "formula" => head.has_formula = true,
            _ => {}
        }
    }
    let value = match head.value_type {
        ValueType::Number => number,
        ValueType::Date => date,
        ValueType::Time => time,
        ValueType::Bool => truth,
        ValueType::Unstated | ValueType::Text | ValueType::Error => text,
    };
    Ok((head, value))
}

/// How a column's last tag was spelled around its value. The next will most likely be the same.
#[derive(Clone, Default)]
pub(super) struct Spelling {
    before: String,
    /// `None` for a tag without a value.
    after: Option<String>,
    head: Option<Head>,
}

impl Spelling {
    #[inline]
    pub(super) fn parse<'a>(&mut self, tag: &Tag<'a>, styles: &CellStyles) -> Result<Parsed<'a>> {
        if let Some(known) = self.recognize(tag.attributes) {
            return Ok(known);
        }
        let parsed = parse(tag, styles)?;
        if !parsed.0.has_formula && tag.attributes.len() <= LONGEST_SPELLING {
            self.remember(tag.attributes, &parsed);
        }
        Ok(parsed)
    }

    #[inline]
    fn recognize<'a>(&self, attributes: &'a str) -> Option<Parsed<'a>> {
        let (head, rest) = (self.head?, attributes.strip_prefix(&self.before)?);
        let Some(after) = &self.after else {
            return rest.is_empty().then_some((head, None));
        };
        // The value ends at its quote, unless something in it needs decoding.
        let end = find_any(rest.as_bytes(), 0, [b'"', b'\'', b'&', b'\t', b'\r', b'\n'])?;
        let (value, rest) = rest.split_at(end);
        (rest == after).then_some((head, Some(value.into())))
    }

    fn remember(&mut self, attributes: &str, (head, value): &Parsed<'_>) {
        let (before, after) = match value {
            None => (attributes, None),
            Some(Cow::Borrowed(value)) => {
                let start = value.as_ptr().addr() - attributes.as_ptr().addr();
                (
                    &attributes[..start],
                    Some(&attributes[start + value.len()..]),
                )
            }
            Some(Cow::Owned(_)) => return,
        };
        before.clone_into(&mut self.before);
        self.after = after.map(str::to_owned);
        self.head = Some(*head);
    }
}

/// The error that a formula's text shows. Older programs store it as 0 or as empty text.
pub(super) fn shown_error(text: &str) -> Option<ErrorValue> {
    let error = ErrorValue::from_text(text);
    (error != ErrorValue::Unknown || text.starts_with("Err:5")).then_some(error)
}
