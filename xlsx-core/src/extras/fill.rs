//! Gives every cell of a merged range the value of its first, row by row.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::ops::RangeInclusive;

use super::{overlap, repeated_text_cost};
use crate::batch::{Aside, AsideKind, Span, Stored, StoredCell};
use crate::error::Result;
use crate::limits::{Limit, Limits, Share};
use crate::position::{Position, Range};
use crate::row::Row;
use crate::value::Value;

pub(super) struct Fill {
    window: Range,
    /// The merges that have not begun, the next one last. None overlap, and all reach the window.
    waiting: Vec<Range>,
    /// The merges under way whose first cell has a value.
    filled: Vec<Filled>,
    /// The row below the lowest of those.
    filled_end: u32,
    /// The bytes of text that they bring to a row.
    held_text: usize,
    /// The merges whose first cell is empty. They only hide values, so they cost nothing per row.
    blank: Frontier,
    blank_end: u32,
    spare_cells: Vec<StoredCell>,
    repeated: Share,
    limits: Limits,
}

struct Filled {
    /// The part of the merge that is inside the window.
    visible: Range,
    first_row: u32,
    first: StoredCell,
    /// The first cell's text, unless it is a shared string.
    text: String,
    /// Its display text, where the file stores that.
    display: Option<String>,
    /// The text of all its copies in one row, which a caller who keeps them must hold.
    row_text: usize,
}

impl Fill {
    pub(super) fn new(merges: &[Range], window: Range, limits: Limits, repeated: Share) -> Self {
        let mut waiting = merges.to_vec();
        waiting.sort_unstable_by_key(|merge| (merge.first(), Reverse(merge.last())));
        let mut taken = Frontier::default();
        waiting.retain(|&merge| {
            merge.first() != merge.last() && taken.claim(merge) && overlap(merge, window).is_some()
        });
        waiting.reverse();
        Self {
            window,
            waiting,
            filled: Vec::new(),
            filled_end: 0,
            held_text: 0,
            blank: Frontier::default(),
            blank_end: 0,
            spare_cells: Vec::new(),
            repeated,
            limits,
        }
    }

    /// The first row from this one on that will get copies, whether or not the file lists it.
    pub(super) fn next_row(&self, from: u32) -> Option<u32> {
        Some(from.max(self.window.first().row)).filter(|&row| row < self.filled_end)
    }

    /// Takes each row in turn, also those outside the window.
    pub(super) fn apply(&mut self, row: &mut Row) -> Result<()> {
        let index = row.index;
        if index < self.window.first().row {
            return self.begin_merges(row);
        }
        self.filled.retain(|merge| {
            let has_ended = merge.visible.last().row < index;
            self.held_text -= if has_ended { merge.row_text } else { 0 };
            !has_ended
        });
        self.begin_merges(row)?;
        if index < self.blank_end {
            let shows = |column| !self.blank.hides(Position::new(index, column));
            row.cells.retain(|cell| shows(cell.column));
            row.asides.retain(|aside| shows(aside.column));
        }
        if self.filled.is_empty() {
            return Ok(());
        }
        self.filled.sort_by_key(|merge| merge.first.column);
        self.add_copies(row);
        let bytes = row.text.len() + size_of_val(&row.cells[..]) + size_of_val(&row.asides[..]);
        (self.limits.check(Limit::RowBytes, bytes as u64))
            .map_err(|error| error.within(format_args!("row {}", row.number())))
    }

    fn begin_merges(&mut self, row: &Row) -> Result<()> {
        while let Some(merge) = self.waiting.pop_if(|merge| merge.first().row <= row.index) {
            let Some(visible) = overlap(merge, self.window) else {
                continue;
            };
            let end = visible.last().row + 1;
            if let Some(filled) = Filled::starting_in(row, merge.first(), visible) {
                (self.count(&filled))
                    .map_err(|error| error.within(format_args!("the merged range {merge}")))?;
                self.filled.push(filled);
                self.filled_end = self.filled_end.max(end);
            } else {
                self.blank.claim(merge);
                self.blank_end = self.blank_end.max(end);
            }
        }
        Ok(())
    }

    /// Holds all of a merge to the limits before its first copy is made.
    fn count(&mut self, merge: &Filled) -> Result<()> {
        let (first, last) = (merge.visible.first(), merge.visible.last());
        let height = u64::from(last.row - first.row) + 1;
        let width = u64::from(last.column - first.column) + 1;
        let each_row = width + repeated_text_cost(merge.row_text);
        self.repeated.add(height.saturating_mul(each_row))?;
        (self.limits).check(Limit::Columns, u64::from(last.column) + 1)?;
        self.held_text = self.held_text.saturating_add(merge.row_text);
        self.limits.check(Limit::RowBytes, self.held_text as u64)
    }

    fn add_copies(&mut self, row: &mut Row) {
        mem::swap(&mut row.cells, &mut self.spare_cells);
        row.cells.clear();
        let (mut own, own_asides) = (&self.spare_cells[..], row.asides.len());
        for merge in &self.filled {
            let columns = merge.copied_columns(row.index);
            if !columns.is_empty() {
                let before = own.partition_point(|cell| cell.column < *columns.start());
                row.cells.extend_from_slice(&own[..before]);
                own = &own[own.partition_point(|cell| cell.column <= *columns.end())..];
                merge.copy_to(row, columns);
            }
        }
        row.cells.extend_from_slice(own);
        if !row.asides.is_empty() {
            let mut asides = mem::take(&mut row.asides);
            let copied = asides.split_off(own_asides);
            asides.retain(|aside| !row.is_merged_copy(aside.column));
            asides.extend(copied);
            asides.sort_by_key(|aside| (aside.column, aside.kind));
            row.asides = asides;
        }
    }
}

impl Filled {
    /// `None` unless the row has a value in the merge's first cell.
    fn starting_in(row: &Row, first: Position, visible: Range) -> Option<Self> {
        let cell = row.cell(first.column).filter(|_| row.index == first.row)?;
        let display = row.aside(first.column, AsideKind::Display);
        let text_len = match cell.value() {
            Value::Text(text) => text.len(),
            _ => 0,
        };
        let width = (visible.last().column - visible.first().column) as usize + 1;
        Some(Self {
            row_text: width.saturating_mul(text_len + display.map_or(0, str::len)),
            visible,
            first_row: first.row,
            first: cell.stored(),
            text: match cell.stored().value {
                Stored::Text(span) => span.of(&row.text).to_owned(),
                _ => String::new(),
            },
            display: display.map(str::to_owned),
        })
    }

    fn copied_columns(&self, row: u32) -> RangeInclusive<u32> {
        let earliest = self.first.column + u32::from(row == self.first_row);
        self.visible.first().column.max(earliest)..=self.visible.last().column
    }

    fn copy_to(&self, row: &mut Row, columns: RangeInclusive<u32>) {
        let mut copy = self.first;
        if let Stored::Text(span) = &mut copy.value {
            *span = Span::push(&mut row.text, &self.text);
        }
        (row.cells).extend(columns.clone().map(|column| StoredCell { column, ..copy }));
        if let Some(display) = &self.display {
            let (kind, text) = (AsideKind::Display, Span::push(&mut row.text, display));
            (row.asides).extend(columns.clone().map(|column| Aside { column, kind, text }));
        }
        row.copies.push(columns);
    }
}

/// The latest merge in each column, by its first column. Merges come from the top down.
#[derive(Default)]
struct Frontier(BTreeMap<u32, Range>);

impl Frontier {
    /// Adds a merge, unless it overlaps an earlier one.
    fn claim(&mut self, merge: Range) -> bool {
        while let Some(other) = self.at_or_before(merge.last().column)
            && other.last().column >= merge.first().column
        {
            if other.last().row >= merge.first().row {
                return false;
            }
            self.0.remove(&other.first().column);
        }
        self.0.insert(merge.first().column, merge);
        true
    }

    fn hides(&self, cell: Position) -> bool {
        (self.at_or_before(cell.column))
            .is_some_and(|merge| merge.contains(cell) && merge.first() != cell)
    }

    fn at_or_before(&self, column: u32) -> Option<Range> {
        Some(*self.0.range(..=column).next_back()?.1)
    }
}
