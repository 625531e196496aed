//! How a file separates its fields: as the user says, as the file says, or as its lines show.

use super::sniff::{self, Sample};
use super::text::{Ahead, Text};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limit;
use crate::options::OpenOptions;

const SAMPLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) separator: u8,
    /// Whether each line is one field, whatever it holds.
    pub(super) one_column: bool,
    /// Whether a space follows every separator.
    pub(super) spaced: bool,
    /// Whether the first line is Excel's `sep=;`, which is no row.
    pub(super) has_sep_line: bool,
}

impl Dialect {
    pub(super) fn new(separator: u8) -> Self {
        Self {
            separator,
            one_column: false,
            spaced: false,
            has_sep_line: false,
        }
    }

    pub(super) fn of(mut text: Text, options: &OpenOptions) -> Result<Self> {
        text.widen(SAMPLE_BYTES)?;
        // The first separator may lie behind a very long field.
        while text.ahead == Ahead::More
            && !text.window().contains(['\r', '\n'])
            && text.window().len() as u64 <= options.limits.get(Limit::CellBytes) / 2
        {
            text.widen(text.window().len())?;
        }
        let declared = sep_line(text.window());
        let sample = Sample {
            text: declared.map_or(text.window(), |(_, rest)| rest),
            is_whole: text.ahead == Ahead::End,
        };
        let dialect = match (options.separator, declared) {
            (Some(separator), _) => Self::new(checked(separator, ErrorKind::InvalidOption)?),
            (_, Some((separator, _))) => Self::new(checked(separator, ErrorKind::Unsupported)?),
            (None, None) => sniff::dialect(sample)?,
        };
        Ok(Self {
            spaced: sniff::is_spaced(sample, dialect),
            has_sep_line: declared.is_some(),
            ..dialect
        })
    }

    /// The byte that ends a field, besides a line end.
    #[inline]
    pub(super) fn splitter(self) -> u8 {
        if self.one_column {
            b'\n'
        } else {
            self.separator
        }
    }
}

/// The separator that the first line declares, and the text after that line.
fn sep_line(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
    let (key, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next()?;
    // A spreadsheet that took the line for a row has padded it to the table's width.
    let is_alone = value.chars().all(|c| c == separator || c == '"');
    (key.eq_ignore_ascii_case("sep") && is_alone).then_some((separator, rest))
}

fn checked(separator: char, kind: ErrorKind) -> Result<u8> {
    if separator.is_ascii() && !matches!(separator, '"' | '\r' | '\n') {
        return Ok(separator as u8);
    }
    let message = format!(
        "{separator:?} cannot be the separator; it must be an ASCII character other than a quote \
         or a line end"
    );
    Err(Error::new(kind, message))
}
