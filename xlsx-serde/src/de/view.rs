//! What each field finds in a row: its value or an extra, or a blank.

use std::ops::Range;

use xlsx_core::{Cell, ErrorValue, FormatKind, Number, Row, Value};

use crate::convert::{Found, trim};
use crate::fault::Resume;
use crate::plan::{Asks, Field, Node, Plan, Reach, Shape};
use crate::schema::Source;

/// What is worked out before a row is converted, so that fields can borrow it.
#[derive(Default)]
pub(crate) struct Prepared {
    /// Where in `shown_text` the display text of each column lies, in the columns' order.
    shown: Vec<(u32, Range<usize>)>,
    shown_text: String,
    /// The columns that a map takes from this row, each with its place in the header.
    pub(super) leftovers: Vec<(u32, Option<usize>)>,
}

impl Prepared {
    pub(crate) fn fill(&mut self, plan: &Plan, row: &Row) {
        self.shown.clear();
        self.shown_text.clear();
        for field in plan
            .fields
            .iter()
            .filter(|field| field.source == Source::Display)
        {
            let show = |cell: Cell<'_>| {
                let start = self.shown_text.len();
                cell.push_display(&mut self.shown_text);
                (cell.position().column, start..self.shown_text.len())
            };
            match field.reach {
                Reach::One => self
                    .shown
                    .extend(field.column.and_then(|column| row.cell(column)).map(show)),
                _ => self.shown.extend(row.cells().map(show)),
            }
        }
        self.shown.sort_by_key(|entry| entry.0);
        if plan
            .fields
            .iter()
            .any(|field| field.reach == Reach::Leftovers)
        {
            self.fill_leftovers(plan, row);
        }
    }

    fn fill_leftovers(&mut self, plan: &Plan, row: &Row) {
        self.leftovers.clone_from(&plan.headed_leftovers);
        let unheaded = row.cells().filter(|&cell| {
            plan.spoken_for
                .binary_search(&cell.position().column)
                .is_err()
                && crate::header::is_filled(cell)
        });
        self.leftovers
            .extend(unheaded.map(|cell| (cell.position().column, None)));
        if self.leftovers.len() > plan.headed_leftovers.len() {
            self.leftovers.sort_unstable();
        }
    }
}

/// A row, seen through a plan.
#[derive(Clone, Copy)]
pub(crate) struct RowView<'de> {
    pub(crate) plan: &'de Plan,
    pub(crate) row: &'de Row,
    pub(crate) prepared: &'de Prepared,
    /// Everything before this has been found good or reported.
    pub(crate) resume: Resume,
}

impl<'de> RowView<'de> {
    #[inline(always)]
    pub(crate) fn find(&self, field: &'de Field, column: Option<u32>) -> Found<'de> {
        let cell = column.and_then(|column| self.row.cell(column));
        let found = |value| Found {
            value,
            cell,
            rules: &field.rules,
        };
        if field.is_plain || field.is_plain_but_for_copies && !is_copy(cell) {
            match cell.map(Cell::value) {
                Some(Value::Text(text)) => {
                    let text = trim(text);
                    // CSV spells an error as `#N/A`, and protected text as `="007"`.
                    if !matches!(text.as_bytes(), [] | [b'#' | b'=', ..]) {
                        return found(Some(Value::Text(text)));
                    }
                }
                value => return found(value),
            }
        }
        self.find_with_care(field, column, cell)
    }

    /// Whether a member of a struct has anything to be given.
    pub(super) fn finds_any(&self, node: &Node) -> bool {
        let Shape::Cell = node.shape else {
            return !self.is_blank(node.fields.clone());
        };
        let field = &self.plan.fields[node.fields.start];
        self.find(field, field.column).value.is_some()
    }

    #[inline(never)]
    fn find_with_care(
        &self,
        field: &'de Field,
        column: Option<u32>,
        cell: Option<Cell<'de>>,
    ) -> Found<'de> {
        let cell = cell.filter(|&cell| !cell.is_merged_copy() || self.takes_copy(field, cell));
        let own = || self.own_value(field, cell?);
        let is_sound = |value: &Value<'_>| !matches!(value, Value::Error(_) | Value::Uncalculated);
        let extra = |text: Option<&'de str>| self.settle(field, Value::Text(text?));
        let number = |number: u32| Value::Number(Number::from(u64::from(number)));
        let value = match field.source {
            Source::Value => own(),
            Source::Display
                if field.rules.blanks.is_empty() && cell.and_then(Cell::number).is_some() =>
            {
                extra(column.and_then(|column| self.shown(column)))
            }
            Source::Display => own().and_then(|value| match is_sound(&value) {
                true => extra(self.shown(column?)),
                false => Some(value),
            }),
            Source::Converter => own().and_then(|value| {
                if is_sound(&value) {
                    column.map(number)
                } else {
                    Some(value)
                }
            }),
            Source::Comment => {
                extra(column.and_then(|column| Some(&*self.row.comment(column)?.text)))
            }
            Source::Hyperlink => {
                extra(column.and_then(|column| Some(&*self.row.hyperlink(column)?.target)))
            }
            Source::Formula => extra(column.and_then(|column| self.row.formula(column))),
            Source::RowNumber => Some(number(self.row.number())),
            Source::SheetName => Some(Value::Text(&self.plan.sheet)),
        };
        Found {
            value,
            cell: cell.filter(|_| field.source == Source::Value),
            rules: &field.rules,
        }
    }

    /// A header that is merged downward is no data.
    fn takes_copy(&self, field: &Field, cell: Cell<'_>) -> bool {
        let header = self.plan.header.name_at(cell.position().column);
        field.rules.fill_merged
            && !matches!(cell.value(), Value::Text(text) if Some(trim(text)) == header)
    }

    fn shown(&self, column: u32) -> Option<&'de str> {
        let shown = &self.prepared.shown;
        let index = shown.binary_search_by_key(&column, |entry| entry.0).ok()?;
        Some(&self.prepared.shown_text[shown[index].1.clone()])
    }

    fn own_value(&self, field: &Field, cell: Cell<'de>) -> Option<Value<'de>> {
        let rules = &field.rules;
        let redated = |serial: Number| {
            let system = rules.date_system.unwrap_or(cell.date_system());
            system
                .date_time(serial.as_f64())
                .map_or(Value::Number(serial), Value::DateTime)
        };
        let value = match (cell.value(), cell.number()) {
            (Value::DateTime(_), Some(serial)) if rules.date_system.is_some() => redated(serial),
            (Value::Number(_), Some(serial)) if cell.format().kind() == FormatKind::Date => {
                redated(serial)
            }
            // Such a field cannot say that it wants a date, so the attribute does.
            (Value::Number(serial), _) if field.serial_is_date => redated(serial),
            (Value::Text(text), _) if self.plan.is_csv && !rules.verbatim => csv_value(text),
            (value, _) => value,
        };
        self.settle(field, value)
    }

    /// Trims the value, and drops it if it counts as blank.
    fn settle(&self, field: &Field, value: Value<'de>) -> Option<Value<'de>> {
        let rules = &field.rules;
        let is_blank_word = |text: &str| {
            let lower = |text| str::chars(text).flat_map(char::to_lowercase);
            rules.blanks.iter().any(|word| lower(word).eq(lower(text)))
        };
        match value {
            Value::Text(stored) => {
                let text = trim(stored);
                let keeps_spaces =
                    rules.verbatim && field.asks != Asks::Number && field.asks != Asks::Other;
                let is_blank = is_blank_word(text) || text.is_empty() && !keeps_spaces;
                (!is_blank).then_some(Value::Text(if keeps_spaces { stored } else { text }))
            }
            Value::Error(error) if is_blank_word(error.as_str()) => None,
            Value::Number(number)
                if rules
                    .blanks
                    .iter()
                    .any(|word| word.parse() == Ok(number.as_f64())) =>
            {
                None
            }
            _ => Some(value),
        }
    }

    /// The columns of a tuple or list.
    pub(super) fn run_of(&self, field: &Field) -> Range<u32> {
        let first = field.column.unwrap_or(0);
        let end = match field.reach {
            Reach::Tuple(length) => first.saturating_add(length),
            _ => {
                let last = self
                    .row
                    .cells()
                    .rfind(|&cell| crate::header::is_filled(cell));
                last.map_or(0, |cell| cell.position().column + 1)
                    .max(self.plan.header.end())
            }
        };
        first..end
    }

    /// Whether these fields find nothing in their columns.
    #[inline]
    pub(crate) fn is_blank(&self, fields: Range<usize>) -> bool {
        !self.plan.fields[fields]
            .iter()
            .any(|field| match field.reach {
                Reach::One => field
                    .column
                    .is_some_and(|column| self.is_filled(field, column)),
                Reach::Leftovers => self
                    .prepared
                    .leftovers
                    .iter()
                    .any(|entry| self.is_filled(field, entry.0)),
                Reach::Tuple(_) | Reach::List => self
                    .run_of(field)
                    .any(|column| self.is_filled(field, column)),
            })
    }

    fn is_filled(&self, field: &'de Field, column: u32) -> bool {
        match self.find(field, Some(column)).value {
            Some(Value::Text(text)) => !trim(text).is_empty(),
            value => value.is_some(),
        }
    }
}

#[inline(never)]
fn is_copy(cell: Option<Cell<'_>>) -> bool {
    cell.is_some_and(Cell::is_merged_copy)
}

/// What a spreadsheet shows for a CSV field. Exports write `="007"` to keep it from losing zeros.
fn csv_value(field: &str) -> Value<'_> {
    let protected = (trim(field).strip_prefix("=\""))
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|text| !text.contains('"'));
    match protected {
        Some(text) => Value::Text(text),
        None => ErrorValue::named(trim(field)).map_or(Value::Text(field), Value::Error),
    }
}
