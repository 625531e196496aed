//! How much a file may ask of the machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, ErrorKind, Result};

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// One thing that [`Limits`] bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Limit {
    /// Bytes that the parts of a zip really inflate to, in all. A part read twice counts once.
    /// The text that cells take from shared strings is held to the same number.
    InflatedBytes,
    /// Bytes taken from a stream.
    StreamBytes,
    /// Bytes in one cell, XML token or CSV field.
    CellBytes,
    /// Bytes in one row, with each copy of a repeated text.
    RowBytes,
    /// Bytes of shared strings, with their index.
    SharedStringBytes,
    /// Bytes of shared strings that must stay in memory, because the workbook is encrypted or the
    /// disk is forbidden.
    UnspilledStringBytes,
    /// Bytes in a streamed part that holds no cells, such as the styles.
    MetadataPartBytes,
    /// Bytes in a part that is read whole, such as the description of an encryption.
    SmallPartBytes,
    /// Memory for one list that is kept whole: sheets, formats, names, merges, comments or links.
    ListBytes,
    /// Cell styles, and number formats.
    Styles,
    /// Entries in a zip or a compound file.
    Entries,
    /// Depth of nested XML elements.
    XmlDepth,
    /// Columns in a sheet.
    Columns,
    /// Rounds of password hashing.
    PasswordRounds,
    /// Cells in all sheets that come from repetition: repeated ods cells, filled merges, and shared
    /// formulas. Long text counts as several cells. A sheet read twice counts once.
    RepeatedCells,
}

impl Limit {
    const ALL: [Self; 15] = [
        Self::InflatedBytes,
        Self::StreamBytes,
        Self::CellBytes,
        Self::RowBytes,
        Self::SharedStringBytes,
        Self::UnspilledStringBytes,
        Self::MetadataPartBytes,
        Self::SmallPartBytes,
        Self::ListBytes,
        Self::Styles,
        Self::Entries,
        Self::XmlDepth,
        Self::Columns,
        Self::PasswordRounds,
        Self::RepeatedCells,
    ];

    /// What is counted, the default, and the value for uploads.
    fn definition(self) -> (&'static str, u64, u64) {
        match self {
            Self::InflatedBytes => ("bytes of unzipped data", 16 * GIB, GIB),
            Self::StreamBytes => ("bytes in the stream", 4 * GIB, 128 * MIB),
            Self::CellBytes => ("bytes in one cell or token", 16 * MIB, MIB),
            Self::RowBytes => ("bytes in one row", 64 * MIB, 8 * MIB),
            Self::SharedStringBytes => ("bytes of shared strings", 4 * GIB, 256 * MIB),
            Self::UnspilledStringBytes => (
                "bytes of shared strings that may not go to disk",
                512 * MIB,
                64 * MIB,
            ),
            Self::MetadataPartBytes => ("bytes in one metadata part", 256 * MIB, 32 * MIB),
            Self::SmallPartBytes => ("bytes in a part that is read whole", 4 * MIB, MIB),
            Self::ListBytes => (
                "bytes of names, formats, merges, comments or links",
                48 * MIB,
                16 * MIB,
            ),
            Self::Styles => ("styles or number formats", 1_000_000, 100_000),
            Self::Entries => ("entries in the container", 100_000, 10_000),
            Self::XmlDepth => ("levels of nested XML", 256, 64),
            Self::Columns => ("columns", 16_384, 16_384),
            Self::PasswordRounds => ("rounds of password hashing", 10_000_000, 1_000_000),
            Self::RepeatedCells => ("cells made by repetition", 50_000_000, 5_000_000),
        }
    }
}

/// The bounds on what a file may cost. The defaults lie above any real workbook.
///
/// ```
/// # use xlsx_core::{Limit, Limits, Workbook};
/// let options = Workbook::options().limits(Limits::upload().with(Limit::CellBytes, 65_536));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; Limit::ALL.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(Limit::ALL.map(|limit| limit.definition().1))
    }
}

impl Limits {
    /// Tighter bounds, for files from strangers.
    pub fn upload() -> Self {
        Self(Limit::ALL.map(|limit| limit.definition().2))
    }

    /// These bounds with one of them changed.
    #[must_use]
    pub fn with(mut self, limit: Limit, most: u64) -> Self {
        self.0[limit as usize] = most;
        self
    }

    /// The most that is allowed.
    #[inline]
    pub fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    #[inline]
    pub(crate) fn check(&self, limit: Limit, amount: u64) -> Result<()> {
        if amount > self.get(limit) {
            Err(self.exceeded(limit))
        } else {
            Ok(())
        }
    }

    #[cold]
    pub(crate) fn exceeded(&self, limit: Limit) -> Error {
        let (most, counted) = (self.get(limit), limit.definition().0);
        let message = format!(
            "more than {most} {counted}; if the file is trusted, raise Limit::{limit:?} with Limits::with"
        );
        Error::new(ErrorKind::LimitExceeded(limit), message)
    }

    /// A running total that is held to one limit.
    pub(crate) fn meter(&self, limit: Limit) -> Meter {
        Meter {
            limits: *self,
            limit,
            total: 0,
        }
    }
}

/// A total over the sheets of a workbook, so that many sheets cannot each take the whole limit.
#[derive(Clone)]
pub(crate) struct Allowance {
    limits: Limits,
    limit: Limit,
    /// The most that any reading of each sheet has used.
    by_sheet: Arc<[AtomicU64]>,
    total: Arc<AtomicU64>,
}

impl Allowance {
    pub(crate) fn new(limits: &Limits, limit: Limit, sheets: usize) -> Self {
        Self {
            limits: *limits,
            limit,
            by_sheet: (0..sheets).map(|_| AtomicU64::new(0)).collect(),
            total: Arc::default(),
        }
    }

    /// The count for one reading of a sheet.
    pub(crate) fn share(&self, sheet: usize) -> Share {
        Share {
            allowance: self.clone(),
            sheet,
            used: 0,
        }
    }
}

/// See [`Allowance::share`].
pub(crate) struct Share {
    allowance: Allowance,
    sheet: usize,
    used: u64,
}

impl Share {
    #[inline]
    pub(crate) fn add(&mut self, amount: u64) -> Result<()> {
        if amount == 0 {
            return Ok(());
        }
        let Allowance {
            limits,
            limit,
            by_sheet,
            total,
        } = &self.allowance;
        self.used = self.used.saturating_add(amount);
        let counted = by_sheet[self.sheet].load(Ordering::Relaxed);
        if self.used <= counted {
            return Ok(());
        }
        // What is refused is never made, so it leaves the other sheets their share.
        limits.check(
            *limit,
            total
                .load(Ordering::Relaxed)
                .saturating_add(self.used - counted),
        )?;
        let counted = by_sheet[self.sheet].fetch_max(self.used, Ordering::Relaxed);
        total.fetch_add(self.used.saturating_sub(counted), Ordering::Relaxed);
        Ok(())
    }
}

/// See [`Limits::meter`].
pub(crate) struct Meter {
    limits: Limits,
    limit: Limit,
    total: u64,
}

impl Meter {
    pub(crate) fn add(&mut self, amount: u64) -> Result<()> {
        self.total = self.total.saturating_add(amount);
        self.limits.check(self.limit, self.total)
    }

    /// Counts an item that joins a list, with the bytes of text that it owns.
    pub(crate) fn add_item<T>(&mut self, _: &T, text_bytes: usize) -> Result<()> {
        const ALLOCATION_OVERHEAD: usize = 32;
        let owned = if text_bytes == 0 {
            0
        } else {
            text_bytes + ALLOCATION_OVERHEAD
        };
        self.add((size_of::<T>() + owned) as u64)
    }
}
