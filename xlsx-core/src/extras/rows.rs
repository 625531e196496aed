//! Rows with their extras, among them rows that the file does not list.

use std::collections::VecDeque;
use std::mem;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::fill::Fill;
use super::{Attached, Extra, LAST_INDEX};
use crate::assemble::Assembler;
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits};
use crate::position::{Position, Range};
use crate::row::{Row, RowContext};
use crate::sheet::{Progress, Sheet};

pub(crate) struct RowsWithExtras {
    listed: Assembler,
    /// The next row that the file lists with a cell or a formula, if `has_ahead`.
    ahead: Row,
    has_ahead: bool,
    /// The runs of hidden rows that are listed before it without either, in order.
    hidden: VecDeque<RangeInclusive<u32>>,
    limits: Limits,
    /// That of the listed rows, for the others.
    context: Option<Arc<RowContext>>,
    next_index: u32,
    window: Range,
    fill: Option<Fill>,
    attached: Option<Arc<Attached>>,
}

impl RowsWithExtras {
    pub(crate) fn new(listed: Assembler, sheet: &Sheet) -> Result<Self> {
        let limits = sheet.workbook().options.limits;
        let readable =
            |cell: Position| Position::new(cell.row.min(LAST_INDEX), cell.column.min(LAST_INDEX));
        let window = match sheet.range() {
            Some(range) => Range::new(readable(range.first()), readable(range.last())),
            None => Range::new(Position::default(), Position::new(LAST_INDEX, LAST_INDEX)),
        };
        let merges = (sheet.has(Extra::FillMerged).then(|| sheet.merges())).transpose()?;
        let comments = (sheet.has(Extra::Comments).then(|| sheet.comments())).transpose()?;
        let links = (sheet.has(Extra::Hyperlinks).then(|| sheet.hyperlinks())).transpose()?;
        let (comments, links) = (comments.unwrap_or_default(), links.unwrap_or_default());
        let attached = (!comments.is_empty() || !links.is_empty())
            .then(|| Attached::new(comments, links, window, &limits).map(Arc::new));
        Ok(Self {
            listed,
            ahead: Row::new(),
            has_ahead: false,
            hidden: VecDeque::new(),
            limits,
            context: None,
            next_index: 0,
            window,
            fill: merges.map(|merges| {
                Fill::new(
                    merges,
                    window,
                    limits,
                    sheet.workbook().copies.share(sheet.index),
                )
            }),
            attached: attached.transpose()?,
        })
    }

    /// Reads the next row that has a cell or an extra inside the window.
    pub(crate) fn read_row(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let from = self.next_index;
            let filled = self.fill.as_ref().and_then(|fill| fill.next_row(from));
            let attached = self.attached.as_ref().and_then(|all| all.next_row(from));
            let Some(index) = [self.next_listed()?, filled, attached]
                .into_iter()
                .flatten()
                .min()
            else {
                row.clear();
                return Ok(false);
            };
            self.take_row(index, row);
            if let Some(fill) = &mut self.fill {
                fill.apply(row)?;
            }
            row.keep_within(self.window);
            if !row.cells.is_empty() || row.has_formula() || attached == Some(index) {
                row.attached.clone_from(&self.attached);
                return Ok(true);
            }
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        self.listed.progress()
    }

    fn next_listed(&mut self) -> Result<Option<u32>> {
        while !self.has_ahead && self.listed.read_row(&mut self.ahead)? {
            (self.context).get_or_insert_with(|| self.ahead.context.clone());
            // An empty row may be listed anywhere, so it says nothing of how far reading has come.
            self.has_ahead = !self.ahead.cells.is_empty() || self.ahead.has_formula();
            if !self.has_ahead && self.ahead.hidden {
                self.note_hidden(self.ahead.index)?;
            }
        }
        if self.has_ahead && self.ahead.index < self.next_index {
            let (number, previous) = (self.ahead.number(), self.next_index);
            return Err(Error::damaged(format!(
                "row {number} is stored after row {previous}"
            )));
        }
        Ok(self.has_ahead.then_some(self.ahead.index))
    }

    fn note_hidden(&mut self, index: u32) -> Result<()> {
        match self.hidden.back_mut() {
            Some(run) if index <= *run.end() => {}
            Some(run) if index == run.end() + 1 => *run = *run.start()..=index,
            _ => self.hidden.push_back(index..=index),
        }
        let bytes = self.hidden.len() * size_of::<RangeInclusive<u32>>();
        self.limits.check(Limit::ListBytes, bytes as u64)
    }

    fn take_row(&mut self, index: u32, row: &mut Row) {
        self.next_index = index + 1;
        while self.hidden.front().is_some_and(|run| *run.end() < index) {
            self.hidden.pop_front();
        }
        if self.has_ahead && self.ahead.index == index {
            self.has_ahead = false;
            return mem::swap(row, &mut self.ahead);
        }
        row.clear();
        row.index = index;
        row.hidden = self.hidden.front().is_some_and(|run| run.contains(&index));
        if let Some(context) = &self.context {
            row.context.clone_from(context);
        }
    }
}
