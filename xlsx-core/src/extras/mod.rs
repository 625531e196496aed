//! What a workbook holds besides values.

mod attached;
mod fill;
mod lists;
mod lookup;
mod rows;
mod stand_in;

pub(crate) use attached::Attached;
use chrono::NaiveDateTime;
pub(crate) use lists::{HiddenColumns, Links};
pub(crate) use lookup::unquoted;
pub(crate) use rows::RowsWithExtras;
pub(crate) use stand_in::recover_threads;

use crate::error::Result;
use crate::limits::Meter;
use crate::position::{Position, Range};

/// The last row or column whose number fits a `u32`, which is where an open range ends.
pub(crate) const LAST_INDEX: u32 = u32::MAX - 1;

/// Something that can arrive with each row, at a cost, through [`Sheet::with`](crate::Sheet::with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// For [`Row::formula`](crate::Row::formula).
    Formulas,
    /// For [`Row::comment`](crate::Row::comment).
    Comments,
    /// For [`Row::hyperlink`](crate::Row::hyperlink).
    Hyperlinks,
    /// Every cell of a merged range has the value of its first.
    FillMerged,
}

/// A note, or one message of a threaded comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment {
    /// The cell that it is on.
    pub position: Position,
    /// Who wrote it, if the file says.
    pub author: Option<String>,
    /// What it says.
    pub text: String,
}

impl Comment {
    pub(crate) fn count_towards(&self, memory: &mut Meter) -> Result<()> {
        let author_len = self.author.as_ref().map_or(0, String::len);
        memory.add_item(self, self.text.len() + author_len)
    }
}

/// A link on a cell or a range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hyperlink {
    /// The cells that carry it.
    pub range: Range,
    /// A URL or a path, with any place inside it after a `#`. A link within the workbook is the
    /// place alone: `#Sheet2!A1`.
    pub target: String,
}

/// An Excel table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The name that formulas use.
    pub name: String,
    /// The sheet that it is on.
    pub sheet: String,
    /// All its cells, header and totals included.
    pub range: Range,
    /// The names of its columns.
    pub columns: Vec<String>,
    /// Whether the first row of the range is the header.
    pub has_header: bool,
    /// Whether the last row of the range holds totals.
    pub has_totals: bool,
}

/// A name for a range, a constant or a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DefinedName {
    /// The name.
    pub name: String,
    /// The one sheet on which the name is known; `None` if it is known in the whole workbook.
    pub scope: Option<String>,
    /// The sheet and cells, if the name stands for one range.
    pub target: Option<(String, Range)>,
}

/// Who made a workbook, and when.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Properties {
    /// The program that saved it.
    pub application: Option<String>,
    /// Its author.
    pub author: Option<String>,
    /// When it was created, in UTC.
    pub created: Option<NaiveDateTime>,
    /// When it was last saved, in UTC.
    pub modified: Option<NaiveDateTime>,
}

/// What one more copy of a text counts towards `Limit::RepeatedCells`, so that a small file cannot
/// repeat a long text without end.
#[inline]
pub(crate) fn repeated_text_cost(len: usize) -> u64 {
    const BYTES_PER_CELL: usize = 64;
    (len / BYTES_PER_CELL) as u64
}

/// The cells that two ranges have in common.
fn overlap(a: Range, b: Range) -> Option<Range> {
    let first = Position::new(
        a.first().row.max(b.first().row),
        a.first().column.max(b.first().column),
    );
    let last = Position::new(
        a.last().row.min(b.last().row),
        a.last().column.min(b.last().column),
    );
    (first.row <= last.row && first.column <= last.column).then(|| Range::new(first, last))
}
