//! One row of a sheet, reusable from read to read.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::batch::{Aside, AsideKind, StoredCell};
use crate::cell::Cell;
use crate::date::DateSystem;
use crate::extras::{Attached, Comment, Hyperlink};
use crate::position::{Position, Range};
use crate::strings::SharedStrings;
use crate::styles::Styles;

/// What all rows of a sheet share.
#[derive(Debug, Default)]
pub(crate) struct RowContext {
    pub(crate) styles: Arc<Styles>,
    pub(crate) strings: Arc<SharedStrings>,
    pub(crate) date_system: DateSystem,
}

/// One row of a sheet. [`Sheet::read_row`](crate::Sheet::read_row) fills it, reusing its memory.
#[derive(Clone)]
pub struct Row {
    pub(crate) index: u32,
    pub(crate) hidden: bool,
    /// In column order, one for each column at most.
    pub(crate) cells: Vec<StoredCell>,
    /// In order of column and kind.
    pub(crate) asides: Vec<Aside>,
    pub(crate) text: String,
    pub(crate) context: Arc<RowContext>,
    /// The runs of columns that are filled from merged ranges, in order.
    pub(crate) copies: Vec<RangeInclusive<u32>>,
    pub(crate) attached: Option<Arc<Attached>>,
}

impl Default for Row {
    fn default() -> Self {
        Self::new()
    }
}

impl Row {
    /// A row without cells.
    pub fn new() -> Self {
        static NO_SHEET: LazyLock<Arc<RowContext>> = LazyLock::new(Arc::default);
        Self {
            index: 0,
            hidden: false,
            cells: Vec::new(),
            asides: Vec::new(),
            text: String::new(),
            context: NO_SHEET.clone(),
            copies: Vec::new(),
            attached: None,
        }
    }

    /// The row's number as Excel shows it, from 1.
    #[inline]
    pub fn number(&self) -> u32 {
        self.index + 1
    }

    /// Whether the row is hidden, by hand or by a filter.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// The cells that are not empty, from left to right.
    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        self.cells.iter().map(|stored| Cell::new(self, stored))
    }

    /// The cell in a column, counted from 0, unless it is empty.
    #[inline]
    pub fn cell(&self, column: u32) -> Option<Cell<'_>> {
        // Most rows start at column A and have no gaps.
        let guess = self
            .cells
            .get(column as usize)
            .filter(|stored| stored.column == column);
        guess
            .or_else(|| self.search(column))
            .map(|stored| Cell::new(self, stored))
    }

    fn search(&self, column: u32) -> Option<&StoredCell> {
        // Gaps only move a cell towards the front, and most rows have few.
        const NEAR: usize = 4;
        let furthest =
            (column.checked_sub(self.cells.first()?.column)? as usize).min(self.cells.len() - 1);
        let candidates = &self.cells[..=furthest];
        let stored = match candidates
            .iter()
            .rev()
            .take(NEAR)
            .find(|stored| stored.column <= column)
        {
            Some(stored) => stored,
            None => &candidates[candidates.partition_point(|stored| stored.column < column)],
        };
        (stored.column == column).then_some(stored)
    }

    /// The number of columns up to the last cell, or in a CSV file up to the last field, even if
    /// that is empty.
    pub fn width(&self) -> u32 {
        let empty_field = self
            .asides
            .last()
            .filter(|aside| aside.kind == AsideKind::EmptyLastField);
        let last = empty_field
            .map(|aside| aside.column)
            .or(self.cells.last().map(|cell| cell.column));
        last.map_or(0, |column| column.saturating_add(1))
    }

    /// The formula in a column, without its `=`. Needs [`Extra::Formulas`](crate::Extra::Formulas).
    pub fn formula(&self, column: u32) -> Option<&str> {
        self.aside(column, AsideKind::Formula)
    }

    /// The note in a column, or the comment that opens its thread.
    /// Needs [`Extra::Comments`](crate::Extra::Comments).
    pub fn comment(&self, column: u32) -> Option<&Comment> {
        self.comments(column).first()
    }

    /// The [`comment`](Self::comment) in a column, followed by the replies to it.
    pub fn comments(&self, column: u32) -> &[Comment] {
        let cell = Position::new(self.index, column);
        (self.attached.as_ref()).map_or(&[], |attached| attached.comments(cell))
    }

    /// The hyperlink in a column. Needs [`Extra::Hyperlinks`](crate::Extra::Hyperlinks).
    pub fn hyperlink(&self, column: u32) -> Option<&Hyperlink> {
        (self.attached.as_ref()?).hyperlink(Position::new(self.index, column))
    }

    pub(crate) fn has_formula(&self) -> bool {
        (self.asides.iter()).any(|aside| aside.kind == AsideKind::Formula)
    }

    #[inline]
    pub(crate) fn is_merged_copy(&self, column: u32) -> bool {
        let passed = self.copies.partition_point(|run| *run.end() < column);
        (self.copies.get(passed)).is_some_and(|run| run.contains(&column))
    }

    /// Drops what lies outside a range.
    pub(crate) fn keep_within(&mut self, range: Range) {
        let is_inside = |column| range.contains(Position::new(self.index, column));
        self.cells.retain(|cell| is_inside(cell.column));
        self.asides.retain(|aside| is_inside(aside.column));
    }

    pub(crate) fn aside(&self, column: u32, kind: AsideKind) -> Option<&str> {
        let found = self
            .asides
            .binary_search_by_key(&(column, kind), |aside| (aside.column, aside.kind));
        Some(self.asides[found.ok()?].text.of(&self.text))
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.hidden = false;
        self.cells.clear();
        self.asides.clear();
        self.text.clear();
        self.copies.clear();
        self.attached = None;
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cells()).finish()
    }
}
