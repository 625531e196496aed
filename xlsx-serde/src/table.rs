//! The rows below a header: which of them are data, and what each converts to.

use std::cell::Cell;
use std::marker::PhantomData;

use serde::Deserialize;
use xlsx_core::internal::shortened;
use xlsx_core::{BadCell, Error, Position, Reason, Result, Row, Sheet};

use crate::de::{NodeDeserializer, Prepared, RowView};
use crate::fault::{Cause, Culprit, Fault, Resume};
use crate::header;
use crate::plan::{Asks, Plan, Reach};
use crate::schema::{RowLoan, Source};

pub(crate) type RowTest = Box<dyn FnMut(&Row) -> bool + Send>;

/// The part of [`Records`](crate::Records) that does not depend on the row type.
pub(crate) struct Table {
    pub(crate) sheet: Sheet,
    pub(crate) plan: Plan,
    pub(crate) row: Row,
    pub(crate) skips: Vec<RowTest>,
    pub(crate) stops: Vec<RowTest>,
    prepared: Prepared,
    needs_preparing: bool,
    has_converters: bool,
    /// Whether every field takes any text, so that none would refuse a repeat of the header.
    takes_any_text: bool,
    /// The first column in which a value shows that a CSV row has shifted.
    csv_end: Option<u32>,
    // Converting lends the table out, so what it changes is in cells.
    awaits_row: Cell<bool>,
    has_ended: Cell<bool>,
}

impl Table {
    pub(crate) fn new(mut plan: Plan, sheet: Sheet) -> Result<Self> {
        let mut row = Row::new();
        let sheet = header::bind(&mut plan, sheet, &mut row)?;
        let fields = || plan.fields.iter();
        let has_csv_header = plan.is_csv && plan.header.end() > 0;
        Ok(Self {
            sheet,
            row: Row::new(),
            skips: Vec::new(),
            stops: Vec::new(),
            prepared: Prepared::default(),
            needs_preparing: fields()
                .any(|field| field.source == Source::Display || field.reach == Reach::Leftovers),
            has_converters: fields().any(|field| field.source == Source::Converter),
            takes_any_text: fields()
                .filter(|field| field.column.is_some() && field.source == Source::Value)
                .all(|field| matches!(field.asks, Asks::Text | Asks::Anything)),
            csv_end: plan
                .spoken_for
                .last()
                .filter(|_| has_csv_header)
                .map(|last| last.saturating_add(1)),
            awaits_row: Cell::new(plan.root.any_group(&|group| group.awaits_row.get())),
            has_ended: Cell::new(false),
            plan,
        })
    }

    /// Moves to the next row of data, and returns `false` at the end.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        if self.has_ended.get() {
            return Ok(false);
        }
        let found = self.find_data();
        self.has_ended.set(!matches!(found, Ok(true)));
        found
    }

    pub(crate) fn end(&self) {
        self.has_ended.set(true);
    }

    fn find_data(&mut self) -> Result<bool> {
        while self.sheet.read_row(&mut self.row)? {
            let row = &self.row;
            if row.number() <= self.plan.header.row_number() {
                continue;
            }
            if self.stops.iter_mut().any(|stops| stops(row)) {
                // Only the end of the sheet shows that the rows before were intact.
                let mut rest = Row::new();
                while self.sheet.read_row(&mut rest)? {}
                break;
            }
            if self.skips.iter_mut().any(|skips| skips(row)) {
                continue;
            }

            if self.needs_preparing {
                self.prepared.fill(&self.plan, row);
            }
            if !self
                .view(Resume::default())
                .is_blank(0..self.plan.fields.len())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn view(&self, resume: Resume) -> RowView<'_> {
        RowView {
            plan: &self.plan,
            row: &self.row,
            prepared: &self.prepared,
            resume,
        }
    }

    /// The current row as a `T`.
    #[inline]
    pub(crate) fn convert<'de, T: Deserialize<'de>>(&'de self) -> Result<T> {
        if let Some(end) = self.csv_end {
            self.refuse_shifted(end)?;
        }
        if self.takes_any_text {
            self.refuse_repeated_header()?;
        }
        let _loan = self.has_converters.then(|| RowLoan::new(&self.row));
        if self.awaits_row.get() {
            Plan::settle_needs::<T>(&self.view(Resume::default()));
            self.awaits_row
                .set(self.plan.root.any_group(&|group| group.awaits_row.get()));
            self.refuse_missing()?;
        }
        self.attempt(Resume::default())
            .or_else(|fault| self.recover(fault))
    }

    #[inline]
    fn attempt<'de, T: Deserialize<'de>>(&'de self, resume: Resume) -> Result<T, Fault> {
        NodeDeserializer {
            view: &self.view(resume),
            node: &self.plan.root,
        }
        .feed(PhantomData)
    }

    /// Goes on past each bad cell, to report them all.
    #[cold]
    fn recover<'de, T: Deserialize<'de>>(&'de self, mut fault: Fault) -> Result<T> {
        self.refuse_repeated_header()?;
        let mut cells = Vec::new();
        let mut reached = Resume::default();
        loop {
            match *fault.0 {
                Cause::Learned => self.refuse_missing()?,
                Cause::Placed { culprit, resume } => {
                    cells.extend(culprit.map(|culprit| self.bad_cell(culprit)));
                    if resume <= reached || resume.field >= self.plan.fields.len() {
                        break;
                    }
                    reached = resume;
                }
                _ => break,
            }
            fault = match self.attempt(reached) {
                Ok(record) if reached == Resume::default() => return Ok(record),
                Ok(_) => break,
                Err(fault) => fault,
            };
        }
        Err(Error::bad_row(cells))
    }

    fn refuse_missing(&self) -> Result<()> {
        if self
            .plan
            .missing(&|field| self.plan.fields[field].column.is_some())
            .is_empty()
        {
            return Ok(());
        }
        self.end();
        Err(header::missing_columns(&self.plan, &self.sheet))
    }

    fn refuse_repeated_header(&self) -> Result<()> {
        // Without names, the header is only a guess.
        let mut named = self.plan.fields.iter().filter(|field| field.goes_by_name());
        match named.find_map(|field| field.column) {
            Some(column) if self.plan.header.is_repeated_by(&self.row) => {
                let position = Position::new(self.row.number() - 1, column);
                let value = self.row.cell(column).map(|cell| cell.value());
                Err(Error::bad_row(vec![BadCell::new(
                    &self.plan.sheet,
                    position,
                    value,
                    Reason::RepeatedHeader,
                )]))
            }
            _ => Ok(()),
        }
    }

    fn refuse_shifted(&self, end: u32) -> Result<()> {
        // A spreadsheet pads the header to the width of the notes beside its table.
        if self.row.width() <= self.plan.header_width {
            return Ok(());
        }
        let past = self
            .row
            .cells()
            .rev()
            .take_while(|cell| cell.position().column >= end);
        match past.filter(|&cell| header::is_filled(cell)).last() {
            None => Ok(()),
            Some(cell) => Err(Error::bad_row(vec![BadCell::new(
                &self.plan.sheet,
                cell.position(),
                Some(cell.value()),
                Reason::PastHeader,
            )])),
        }
    }

    fn bad_cell(&self, culprit: Culprit) -> BadCell {
        const LONGEST_HEADER: usize = 255;
        let column = culprit.column.unwrap_or(0);
        let field = self.plan.fields.get(culprit.field);
        // The check of a whole row or group is not about any one column.
        let field = field.filter(|field| {
            field.reach == Reach::Leftovers && culprit.column.is_some()
                || !matches!(culprit.reason, Reason::InvalidRow { .. })
        });
        let value = field.and_then(|field| match field.source {
            Source::Value | Source::Converter => self.row.cell(column).map(|cell| cell.value()),
            _ => {
                self.view(Resume::default())
                    .find(field, culprit.column)
                    .value
            }
        });
        let mut cell = BadCell::new(
            &self.plan.sheet,
            Position::new(self.row.number() - 1, column),
            value,
            culprit.reason,
        );
        if let Some(field) = field {
            let header = culprit
                .column
                .and_then(|column| self.plan.header.name_at(column));
            cell.header = header.map(|header| shortened(header, LONGEST_HEADER).into_owned());
            cell.field = Some(field.label.clone()).filter(|label| !label.is_empty());
        }
        cell
    }
}
