//! Gives each member of a shared or array formula its own text (ECMA-376 part 1, 18.3.1.40).

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::reference::{append_copied, find_all};
use crate::batch::{Aside, AsideKind, Batch, Span, Stored};
use crate::error::{Error, Result};
use crate::extras::repeated_text_cost;
use crate::format::BatchSource;
use crate::limits::{Limit, Limits, Meter, Share};
use crate::position::Position;

/// Moving this many references counts as one cell towards `Limit::RepeatedCells`.
const REFERENCES_PER_CELL: usize = 2;

/// Rows whose formulas are all spelled out.
pub(super) struct Expanded {
    source: Box<dyn BatchSource>,
    /// Its text can grow many times over, so it is handed on in pieces.
    stored: Batch,
    /// What the source said when it filled `stored`.
    outcome: Result<bool>,
    /// The next row of `stored`.
    cursor: usize,
    next_index: u32,
    groups: Groups,
    limits: Limits,
}

impl Expanded {
    pub(super) fn new(source: Box<dyn BatchSource>, limits: Limits, repeated: Share) -> Self {
        Self {
            source,
            stored: Batch::default(),
            outcome: Ok(true),
            cursor: 0,
            next_index: 0,
            groups: Groups {
                firsts: HashMap::new(),
                arrays: BTreeMap::new(),
                text: String::new(),
                references: Vec::new(),
                memory: limits.meter(Limit::ListBytes),
                repeated,
            },
            limits,
        }
    }

    fn copy_row(&mut self, batch: &mut Batch) -> Result<()> {
        let stored = &self.stored;
        let start = stored.rows[self.cursor];
        self.cursor += 1;
        let (cells_end, asides_end) = match stored.rows.get(self.cursor) {
            Some(next) => (next.cells as usize, next.asides as usize),
            None => (stored.cells.len(), stored.asides.len()),
        };
        let row = start.index.unwrap_or(self.next_index);
        self.next_index = row.saturating_add(1);

        batch.start_row(start.index, start.hidden);
        let text_start = batch.text.len();
        let check_added = |added: Result<()>, cell: Position, batch: &Batch| {
            let row_len = (batch.text.len() - text_start) as u64;
            (added.and_then(|()| self.limits.check(Limit::RowBytes, row_len)))
                .map_err(|error| error.within(cell))
        };
        for cell in &stored.cells[start.cells as usize..cells_end] {
            match cell.value {
                Stored::Text(span) => {
                    batch.push_text(cell.column, cell.style, span.of(&stored.text))
                }
                value => batch.push(cell.column, cell.style, value),
            }
        }
        for aside in &stored.asides[start.asides as usize..asides_end] {
            let (cell, text) = (
                Position::new(row, aside.column),
                aside.text.of(&stored.text),
            );
            let added = match aside.kind {
                AsideKind::SharedFormula(group) => self.groups.expand(group, cell, text, batch),
                // A data table has a formula element without text.
                _ if text.is_empty() => Ok(()),
                AsideKind::ArrayFormula(last) => self.groups.start_array(cell, last, text, batch),
                kind => {
                    batch.push_aside(cell.column, kind, text);
                    Ok(())
                }
            };
            check_added(added, cell, batch)?;
        }
        for cell in &stored.cells[start.cells as usize..cells_end] {
            let cell = Position::new(row, cell.column);
            let added = self.groups.continue_array(cell, batch);
            check_added(added, cell, batch)?;
        }
        Ok(())
    }
}

impl BatchSource for Expanded {
    fn fill(&mut self, batch: &mut Batch) -> Result<bool> {
        if self.cursor == self.stored.rows.len() {
            self.stored.clear();
            self.cursor = 0;
            self.outcome = self.source.fill(&mut self.stored);
        }
        batch.progress = self.stored.progress;
        while self.cursor < self.stored.rows.len() {
            if batch.is_full() {
                return Ok(true);
            }
            self.copy_row(batch)?;
        }
        std::mem::replace(&mut self.outcome, Ok(true))
    }

    fn reads_ahead(&self) -> bool {
        self.source.reads_ahead()
    }
}

/// The shared formulas met so far.
struct Groups {
    firsts: HashMap<u32, First>,
    /// The latest array formula in each column: its last cell and its text, by its first column.
    arrays: BTreeMap<u32, (Position, Range<usize>)>,
    text: String,
    references: Vec<Span>,
    memory: Meter,
    repeated: Share,
}

/// A group's first cell, and its share of the buffers in [`Groups`].
struct First {
    cell: Position,
    text: Range<usize>,
    references: Range<usize>,
}

impl Groups {
    /// Adds a member's formula to the batch. Its own text is empty unless it starts the group.
    fn expand(&mut self, group: u32, cell: Position, own: &str, batch: &mut Batch) -> Result<()> {
        let start = batch.text.len();
        match self.firsts.get(&group) {
            // Some producers repeat the first cell's text in every member.
            Some(first) if own.is_empty() || *own == self.text[first.text.clone()] => {
                let formula = &self.text[first.text.clone()];
                let references = &self.references[first.references.clone()];
                let moving_cost = (references.len() / REFERENCES_PER_CELL) as u64;
                self.repeated
                    .add(repeated_text_cost(formula.len()) + moving_cost)?;
                append_copied(formula, references, [first.cell, cell], &mut batch.text);
            }
            None if own.is_empty() => {
                return Err(Error::damaged(
                    "it shares a formula that no earlier cell spells out",
                ));
            }
            _ => {
                self.start(group, cell, own)?;
                batch.text.push_str(own);
            }
        }
        batch.asides.push(Aside {
            column: cell.column,
            kind: AsideKind::Formula,
            text: Span::since(start, &batch.text),
        });
        Ok(())
    }

    fn start_array(
        &mut self,
        first: Position,
        last: Position,
        formula: &str,
        batch: &mut Batch,
    ) -> Result<()> {
        if last.row < first.row || last.column < first.column || last == first {
            batch.push_aside(first.column, AsideKind::Formula, formula);
            return Ok(());
        }
        while let Some((&column, _)) = self.arrays.range(first.column..=last.column).next() {
            self.arrays.remove(&column);
        }
        let array = (last, self.text.len()..self.text.len() + formula.len());
        self.memory.add_item(&array, formula.len())?;
        self.text.push_str(formula);
        self.arrays.insert(first.column, array);
        Ok(())
    }

    /// Adds the formula of the array that a cell is in, if there is one.
    fn continue_array(&mut self, cell: Position, batch: &mut Batch) -> Result<()> {
        if let Some((_, (last, text))) = self.arrays.range(..=cell.column).next_back()
            && cell.row <= last.row
            && cell.column <= last.column
        {
            self.repeated.add(repeated_text_cost(text.len()))?;
            batch.push_aside(cell.column, AsideKind::Formula, &self.text[text.clone()]);
        }
        Ok(())
    }

    fn start(&mut self, group: u32, cell: Position, formula: &str) -> Result<()> {
        let (text_start, references_start) = (self.text.len(), self.references.len());
        self.text.push_str(formula);
        for reference in find_all(formula) {
            self.memory.add_item(&reference, 0)?;
            self.references.push(reference);
        }
        let first = First {
            cell,
            text: text_start..self.text.len(),
            references: references_start..self.references.len(),
        };
        self.memory.add_item(&first, formula.len())?;
        self.firsts.insert(group, first);
        Ok(())
    }
}
