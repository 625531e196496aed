//! The one error type, for files and for rows.

mod bad_cell;
mod quoted;
mod reason;
#[cfg(feature = "serde")]
mod serialize;

use std::fmt::{self, Write};
use std::io;

pub use bad_cell::BadCell;
pub use quoted::{Escaped, Quoted, shortened};
pub use reason::Reason;

use crate::limits::Limit;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A file that cannot be read, or a row with bad cells.
///
/// Its text is meant for the person who must fix the file. Programs match on [`kind`](Self::kind)
/// and [`cells`](Self::cells).
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Inner>);

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Inner {
    kind: ErrorKind,
    message: String,
    cells: Vec<BadCell>,
    columns: Vec<String>,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source or a temporary file failed.
    Io(io::ErrorKind),
    /// The file is something else, such as a PDF or a web page.
    NotAWorkbook,
    /// The file is cut short, corrupted or malformed.
    Damaged,
    /// Text is not in the encoding it was read with.
    Encoding,
    /// The format, or what was asked of it, is not supported by this build.
    Unsupported,
    /// The file is encrypted, and no password was given.
    PasswordRequired,
    /// The password does not open the file.
    WrongPassword,
    /// The file is encrypted in a way that is not supported.
    UnsupportedCipher,
    /// The file asks for more than the [`Limits`](crate::Limits) allow.
    LimitExceeded(Limit),
    /// No sheet, table or named range has that name.
    NotFound,
    /// An option or argument is not valid.
    InvalidOption,
    /// The sheet lacks columns that the row type needs.
    MissingColumns,
    /// Two columns could fill one field.
    AmbiguousColumns,
    /// The sheet has columns that a row type with `deny_unknown_fields` does not know.
    UnknownColumns,
    /// The Rust type cannot be filled from rows, whatever the sheet holds.
    UnsuitableType,
    /// Cells of one row do not fit their fields. This is the only kind that is not fatal.
    BadRow,
}

impl Error {
    /// An error of a kind, with its text.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Inner {
            kind,
            message: message.into(),
            cells: Vec::new(),
            columns: Vec::new(),
        }))
    }

    /// The error for one row, from its bad cells.
    #[cold]
    #[doc(hidden)]
    pub fn bad_row(mut cells: Vec<BadCell>) -> Self {
        const MOST_IN_TEXT: usize = 20;
        cells.sort_by_key(|cell| cell.position);
        let mut message = String::with_capacity(128);
        for cell in cells.iter().take(MOST_IN_TEXT) {
            let separator = if message.is_empty() { "" } else { "; " };
            // Writing to a string cannot fail.
            let _ = write!(message, "{separator}{cell}");
        }
        if cells.len() > MOST_IN_TEXT {
            message += &format!("; and {} more", cells.len() - MOST_IN_TEXT);
        }
        let mut error = Self::new(ErrorKind::BadRow, message);
        error.0.cells = cells;
        error
    }

    /// The error with the headers that it is about.
    #[must_use]
    #[doc(hidden)]
    pub fn with_columns(mut self, columns: Vec<String>) -> Self {
        self.0.columns = columns;
        self
    }

    #[cold]
    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, cause)
    }

    /// Says where it happened: the text becomes `place: text`.
    #[cold]
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        // Places are named by the file, and the text may reach a terminal.
        self.0.message = format!("{}: {}", Escaped(&place.to_string()), self.0.message);
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether reading has ended. After any other error it goes on with the next row.
    pub fn is_fatal(&self) -> bool {
        self.0.kind != ErrorKind::BadRow
    }

    /// Every bad cell of the row, from left to right.
    pub fn cells(&self) -> &[BadCell] {
        &self.0.cells
    }

    /// The headers that are missing, ambiguous or unknown.
    pub fn columns(&self) -> &[String] {
        &self.0.columns
    }
}

impl fmt::Debug for Error {
    // `main` and `unwrap` print this form, so it leads with the text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{:?}]", self.kind())
    }
}

impl From<io::Error> for Error {
    /// One of our own errors that has passed through a `Read` comes out unchanged.
    #[cold]
    fn from(error: io::Error) -> Self {
        error
            .downcast()
            .unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}

impl From<Error> for io::Error {
    #[cold]
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
