//! Errors as data, for an answer in JSON.

use serde::{Serialize, Serializer};

use super::{BadCell, Error, ErrorKind, Reason};

/// Writes `kind`, `fatal`, `message`, `cells` and `columns`.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Error<'a> {
            kind: ErrorKind,
            fatal: bool,
            message: &'a str,
            cells: &'a [BadCell],
            columns: &'a [String],
        }
        let fields = Error {
            kind: self.kind(),
            fatal: self.is_fatal(),
            message: &self.0.message,
            cells: self.cells(),
            columns: self.columns(),
        };
        fields.serialize(serializer)
    }
}

/// Writes the name alone, in snake case: `bad_row`, `limit_exceeded`.
impl Serialize for ErrorKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut name = String::new();
        for letter in format!("{self:?}").chars().take_while(|&c| c != '(') {
            if letter.is_ascii_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        serializer.serialize_str(&name)
    }
}

/// Writes `sheet`, `cell` (`C7`), `row` (7), `header`, `field`, `value`, `reason` in snake case
/// with its details, and `message`.
impl Serialize for BadCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct BadCell<'a> {
            sheet: &'a str,
            cell: String,
            row: u64,
            header: Option<&'a str>,
            field: Option<&'a str>,
            value: &'a str,
            #[serde(flatten)]
            reason: &'a Reason,
            message: String,
        }
        let fields = BadCell {
            sheet: &self.sheet,
            cell: self.position.to_string(),
            row: u64::from(self.position.row) + 1,
            header: self.header.as_deref(),
            field: self.field.as_deref(),
            value: &self.value,
            reason: &self.reason,
            message: self.problem().to_string(),
        };
        fields.serialize(serializer)
    }
}

/// Many formats have no 128-bit integers, so a bound past 64 bits is written as text.
pub(super) fn bound<T, S>(bound: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + std::fmt::Display + TryInto<i64> + TryInto<u64>,
    S: Serializer,
{
    match ((*bound).try_into(), (*bound).try_into()) {
        (Ok(unsigned), _) => serializer.serialize_u64(unsigned),
        (_, Ok(signed)) => serializer.serialize_i64(signed),
        _ => serializer.collect_str(bound),
    }
}
