//! A start tag and its attributes.

use std::borrow::Cow;
use std::str::FromStr;

use super::malformed;
use super::search::skip_space;
use super::unescape::{Context, unescape};
use crate::error::{Error, Quoted, Result};

/// A start tag.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    /// With its prefix.
    pub(crate) name: &'a str,
    /// Everything between the name and the closing `>` or `/>`.
    pub(crate) attributes: &'a str,
    /// Whether it ends in `/>`.
    pub(crate) is_empty: bool,
}

impl<'a> Tag<'a> {
    /// The name without its prefix.
    #[inline]
    pub(crate) fn local_name(&self) -> &'a str {
        local_name(self.name)
    }

    #[inline]
    pub(crate) fn attributes(&self) -> Attributes<'a> {
        Attributes {
            text: self.attributes,
            offset: 0,
        }
    }

    /// The value of the attribute with exactly this name.
    pub(crate) fn attribute(&self, name: &str) -> Result<Option<Cow<'a, str>>> {
        self.find(|attribute| attribute.name == name)?
            .map(|found| found.value())
            .transpose()
    }

    /// The value of `r:id`, whatever its prefix.
    pub(crate) fn relationship_id(&self) -> Result<Option<Cow<'a, str>>> {
        let is_id = |attribute: &Attribute<'_>| {
            attribute.name.ends_with(":id") && attribute.name != "xmlns:id"
        };
        self.find(is_id)?.map(|found| found.value()).transpose()
    }

    /// An attribute parsed as a number, a range or the like.
    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.find(|attribute| attribute.name == name)?
            .map_or(Ok(None), |found| found.parsed())
    }

    /// Whether a boolean attribute is present and true.
    pub(crate) fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.attribute(name)?.is_some_and(|value| is_true(&value)))
    }

    fn find(&self, wanted: impl Fn(&Attribute<'a>) -> bool) -> Result<Option<Attribute<'a>>> {
        self.attributes()
            .find(|attribute| attribute.as_ref().map_or(true, &wanted))
            .transpose()
    }
}

#[inline]
fn local_name(name: &str) -> &str {
    name.bytes()
        .rposition(|byte| byte == b':')
        .map_or(name, |colon| &name[colon + 1..])
}

/// Reads an `xsd:boolean`.
pub(crate) fn is_true(value: &str) -> bool {
    let value = value.trim_ascii();
    value == "1" || value.eq_ignore_ascii_case("true")
}

pub(crate) struct Attribute<'a> {
    /// With its prefix.
    pub(crate) name: &'a str,
    /// The value as it is spelled.
    pub(crate) raw: &'a str,
}

impl<'a> Attribute<'a> {
    #[inline]
    pub(crate) fn value(&self) -> Result<Cow<'a, str>> {
        if Context::Attribute.find_special(self.raw).is_none() {
            return Ok(self.raw.into());
        }
        let mut value = String::new();
        unescape(self.raw, Context::Attribute, &mut value)?;
        Ok(value.into())
    }

    /// The value parsed; `None` if it is empty.
    #[inline]
    pub(crate) fn parsed<T: FromStr>(&self) -> Result<Option<T>> {
        match self.value()?.trim_ascii() {
            "" => Ok(None),
            value => value.parse().map(Some).map_err(|_| self.invalid()),
        }
    }

    #[cold]
    pub(crate) fn invalid(&self) -> Error {
        Error::damaged(format!(
            "{} is not valid for the attribute {}",
            Quoted(self.raw),
            Quoted(self.name)
        ))
    }
}

pub(crate) struct Attributes<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Attributes<'a> {
    #[inline]
    fn read(&mut self, start: usize) -> Option<Attribute<'a>> {
        let bytes = self.text.as_bytes();
        let name_end = start
            + bytes[start..]
                .iter()
                .position(|&byte| byte == b'=' || byte <= b' ')?;
        let equals = skip_space(bytes, name_end);
        let open = skip_space(bytes, equals + 1);
        let quote = *bytes
            .get(open)
            .filter(|&&quote| bytes[equals] == b'=' && matches!(quote, b'"' | b'\''))?;
        let close = super::search::find_any(bytes, open + 1, [quote])?;
        self.offset = close + 1;
        Some(Attribute {
            name: &self.text[start..name_end],
            raw: &self.text[open + 1..close],
        })
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Result<Attribute<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let start = skip_space(self.text.as_bytes(), self.offset);
        if start == self.text.len() {
            return None;
        }
        Some(self.read(start).ok_or_else(|| {
            self.offset = self.text.len();
            malformed(format!("{} is no attribute", Quoted(&self.text[start..])))
        }))
    }
}
