//! The error that travels through serde, before it becomes a bad cell.

use std::fmt;

use serde::de;
use xlsx_core::Reason;

/// Boxed, so that a `Result` is no larger than its value needs.
#[derive(Debug)]
pub(crate) struct Fault(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    /// A value was refused; where is not known yet.
    Refused(Reason),
    MissingField(&'static str),
    DuplicateField(&'static str),
    InvalidLength(usize),
    /// A fault that has found its place. Without a culprit there is nothing new to report.
    Placed {
        culprit: Option<Culprit>,
        resume: Resume,
    },
    /// A field has turned out to be required, so the row must be read again.
    Learned,
    /// A probe has seen enough.
    Probed,
}

#[derive(Debug)]
pub(crate) struct Culprit {
    /// The field's place in the plan.
    pub(crate) field: usize,
    pub(crate) column: Option<u32>,
    pub(crate) reason: Reason,
}

/// Where the search for further bad cells goes on: a field, and in a map or list a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Resume {
    pub(crate) field: usize,
    pub(crate) column: u32,
}

impl Resume {
    pub(crate) fn at(field: usize) -> Self {
        Self { field, column: 0 }
    }
}

impl Fault {
    pub(crate) fn into_reason(self) -> Reason {
        match *self.0 {
            Cause::Refused(reason) => reason,
            _ => Reason::Invalid {
                detail: self.to_string(),
            },
        }
    }
}

impl From<Cause> for Fault {
    #[cold]
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<Reason> for Fault {
    #[cold]
    fn from(reason: Reason) -> Self {
        Cause::Refused(reason).into()
    }
}

/// Users' `deserialize_with` functions may wrap this text in an error of their own.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Refused(Reason::Invalid { detail }) => f.write_str(detail),
            Cause::MissingField(field) => write!(f, "`{field}` is missing"),
            Cause::DuplicateField(field) => write!(f, "`{field}` is given twice"),
            Cause::InvalidLength(length) => write!(f, "its length is {length}"),
            _ => f.write_str("the value does not fit the field"),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    #[cold]
    fn custom<T: fmt::Display>(message: T) -> Self {
        Reason::Invalid {
            detail: message.to_string(),
        }
        .into()
    }

    // The message names the value already.
    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, _: &dyn de::Expected) -> Self {
        Cause::InvalidLength(length).into()
    }

    fn unknown_variant(_: &str, variants: &'static [&'static str]) -> Self {
        Reason::UnknownVariant { variants }.into()
    }

    fn missing_field(field: &'static str) -> Self {
        Cause::MissingField(field).into()
    }

    fn duplicate_field(field: &'static str) -> Self {
        Cause::DuplicateField(field).into()
    }
}
