//! How a workbook is opened.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::limits::Limits;
use crate::source::Source;
use crate::workbook::Workbook;

/// How a workbook is opened. Start from [`Workbook::options`].
///
/// ```no_run
/// # use xlsx_core::{Limits, Workbook};
/// let workbook = Workbook::options().password("secret").limits(Limits::upload()).open("pay.xlsx")?;
/// # Ok::<(), xlsx_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenOptions {
    pub(crate) password: Option<Password>,
    pub(crate) limits: Limits,
    pub(crate) threads: bool,
    pub(crate) string_memory: u64,
    pub(crate) temp_dir: Option<PathBuf>,
    pub(crate) temp_files: bool,
    pub(crate) separator: Option<char>,
    pub(crate) encoding: Option<String>,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "encryption"), allow(dead_code))]
pub(crate) struct Password(pub(crate) String);

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self {
            password: None,
            limits: Limits::default(),
            threads: true,
            string_memory: 64 << 20,
            temp_dir: None,
            temp_files: true,
            separator: None,
            encoding: None,
        }
    }
}

impl OpenOptions {
    /// The password of an encrypted workbook. Excel's default password is tried unasked.
    pub fn password(mut self, password: impl Into<String>) -> Self {
        self.password = Some(Password(password.into()));
        self
    }

    /// The bounds on what the file may cost.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether a large sheet may use a second thread. It may by default; the rows are the same.
    pub fn threads(mut self, allowed: bool) -> Self {
        self.threads = allowed;
        self
    }

    /// How many bytes of shared strings stay in memory before the rest go to a temporary file.
    /// The default is 64 MiB, and the least 1 MiB.
    pub fn string_memory(mut self, bytes: u64) -> Self {
        self.string_memory = bytes.max(1 << 20);
        self
    }

    /// The folder for temporary files, in place of the system's.
    pub fn temp_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.temp_dir = Some(folder.into());
        self
    }

    /// Whether temporary files may be used. Without them, streams and strings stay in memory.
    pub fn temp_files(mut self, allowed: bool) -> Self {
        self.temp_files = allowed;
        self
    }

    /// The separator of a CSV file. By default it is found among comma, semicolon, tab and bar.
    pub fn separator(mut self, separator: char) -> Self {
        self.separator = Some(separator);
        self
    }

    /// The encoding of a CSV file without a byte order mark, such as `"windows-1252"`, `"GBK"` or
    /// `"Shift_JIS"`. The default is UTF-8. It also serves an Excel 5 file that names no code page.
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Opens a file. Its format is known by its content.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no workbook, is damaged, or needs another password.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Workbook> {
        Workbook::new(Source::from_path(path.as_ref(), self)?, self)
    }

    /// Opens a workbook that is in memory.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Workbook> {
        Workbook::new(Source::new(bytes.into()), self)
    }

    /// Reads a stream to its end and opens it. A large one goes to an anonymous temporary file.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_reader(&self, mut reader: impl Read) -> Result<Workbook> {
        Workbook::new(Source::from_stream(&mut reader, self)?, self)
    }

    /// A file without a name, which the system removes when it is closed.
    pub(crate) fn temp_file(&self) -> Result<std::fs::File> {
        let folder = self.temp_dir.clone().unwrap_or_else(std::env::temp_dir);
        tempfile::tempfile_in(&folder).map_err(|error| {
            let place = format!(
                "cannot make a temporary file in {} (see the temp_dir and temp_files options)",
                folder.display()
            );
            crate::Error::from(error).within(place)
        })
    }
}
