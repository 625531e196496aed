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
use crate::xml::{Tag, is_true};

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

    /// The local name of the attribute that holds the value.
    pub(super) fn attribute(self) -> &'static str {
        match self {
            Self::Number => "value",
            Self::Date => "date-value",
            Self::Time => "time-value",
            Self::Bool => "boolean-value",
            Self::Unstated | Self::Text | Self::Error => "string-value",
        }
    }

    /// The value that an attribute spells; `None` if it is text, or does not fit its type.
    #[inline]
    pub(super) fn parse(self, spelled: &str) -> Option<Stored> {
        match self {
            Self::Number => Number::parse(spelled.trim_ascii()).map(Stored::from),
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

/// The head, and the value as it is spelled.
pub(super) fn parse<'a>(tag: &Tag<'a>, styles: &CellStyles) -> Result<(Head, Cow<'a, str>)> {
    let mut head = Head {
        count: 1,
        may_hide_error: true,
        ..Head::default()
    };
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
            "style-name" => head.style = Some(styles.id(&attribute.value()?)),
            "number-columns-repeated" => head.count = attribute.parsed()?.unwrap_or(1).max(1),
            "formula" => head.has_formula = true,
            _ => {}
        }
    }
    let name = head.value_type.attribute();
    let mut attributes = tag.attributes().flatten();
    let value = attributes.find(|attribute| local(attribute.name) == name);
    Ok((head, value.map_or(Ok("".into()), |value| value.value())?))
}

/// The error that a formula's text shows. Older programs store it as 0 or as empty text.
pub(super) fn shown_error(text: &str) -> Option<ErrorValue> {
    let error = ErrorValue::from_text(text);
    (error != ErrorValue::Unknown || text.starts_with("Err:5")).then_some(error)
}

/// The truth value that a formula's text shows. LibreOffice stores it as 1 or 0 under General.
#[inline]
pub(super) fn shown_bool(stated: Stored, text: &str) -> Option<Stored> {
    let truth = text == "TRUE";
    let is_shown = truth || text == "FALSE";
    (is_shown && stated == Number::from(i64::from(truth)).into()).then_some(Stored::Bool(truth))
}
