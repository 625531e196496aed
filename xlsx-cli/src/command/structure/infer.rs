//! Finds a type for each column. The cells suggest types, and the library's own rules check them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;

use anyhow::Result;
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use serde::de::DeserializeOwned;
use xlsx_serde::internal::trim;
use xlsx_serde::{Cell, FileFormat, Header, Number, Value, Workbook};

use crate::headed::{AnyRow, Headed, Misfits};
use crate::progress::Progress;

/// Excel keeps no more digits, and neither does an `f64`.
const MAX_DIGITS: usize = 15;

/// In order of preference.
#[derive(Clone, Copy, PartialEq)]
enum Type {
    Bool,
    Integer,
    Float,
    Date,
    DateTime,
    Zoned,
    Time,
    Duration,
    Text,
}

use Type::*;

type Check = fn(&mut Survey, Type, &Headed, &Workbook) -> Result<()>;

const TYPES: [(Type, &str, Check); 9] = [
    (Bool, "bool", Survey::check::<bool>),
    (Integer, "i64", Survey::check::<i64>),
    (Float, "f64", Survey::check::<f64>),
    (Date, "chrono::NaiveDate", Survey::check::<NaiveDate>),
    (
        DateTime,
        "chrono::NaiveDateTime",
        Survey::check::<NaiveDateTime>,
    ),
    (
        Zoned,
        "chrono::DateTime<chrono::Utc>",
        Survey::check::<DateTime<Utc>>,
    ),
    (Time, "chrono::NaiveTime", Survey::check::<NaiveTime>),
    (Duration, "chrono::TimeDelta", Survey::check::<TimeDelta>),
    (Text, "String", Survey::check::<String>),
];

pub(super) struct Survey {
    pub(super) header: Header,
    /// Those with a header or a value.
    pub(super) columns: BTreeMap<u32, Column>,
    pub(super) rows: u64,
}

pub(super) struct Column {
    pub(super) values: u64,
    pub(super) errors: BTreeSet<&'static str>,
    /// The types that every value so far may be meant as.
    candidates: Vec<Type>,
    texts: u64,
    has_long_numbers: bool,
}

impl Survey {
    pub(super) fn new(rows: &Headed, workbook: &Workbook) -> Result<Self> {
        let records = rows.open::<AnyRow>(workbook)?;
        let header = records.header().cloned().unwrap_or_default();
        let columns = (header.columns())
            .map(|(index, _)| (index, Column::default()))
            .collect();
        let mut survey = Self {
            header,
            columns,
            rows: 0,
        };
        rows.each_row(records, Progress::new("Reading", false), |row, _| {
            survey.rows += 1;
            for cell in row.cells().filter(|&cell| !is_blank(cell)) {
                let column = survey.columns.entry(cell.position().column);
                column.or_default().note(cell);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let has_only_text = matches!(workbook.format(), FileFormat::Csv { .. });
        for column in survey.columns.values_mut() {
            if column.values == 0 {
                column.candidates = vec![Text];
            } else if column.texts == column.values && !has_only_text {
                // Digits that are all stored as text are meant as text.
                column
                    .candidates
                    .retain(|it| !matches!(it, Integer | Float));
            }
        }
        for (candidate, _, check) in TYPES {
            check(&mut survey, candidate, rows, workbook)?;
        }
        Ok(survey)
    }

    /// Takes a type from the columns that favour it but hold a value that does not convert.
    fn check<T: DeserializeOwned>(
        &mut self,
        candidate: Type,
        rows: &Headed,
        workbook: &Workbook,
    ) -> Result<()> {
        let mut doubtful: HashMap<_, _> = (self.columns.iter_mut())
            .filter(|(_, column)| column.candidates.first() == Some(&candidate))
            .filter(|(_, column)| {
                column.has_long_numbers || (column.texts > 0 && candidate != Text)
            })
            .map(|(&index, column)| (self.header.key_at(index), (index, column)))
            .collect();
        if doubtful.is_empty() {
            return Ok(());
        }
        let records = rows.open::<Misfits<T>>(workbook)?;
        rows.each_row(records, Progress::new("Checking", false), |row, misfits| {
            for key in misfits.0 {
                let cell = doubtful.get(&key).and_then(|(index, _)| row.cell(*index));
                if cell
                    .is_some_and(|it| !matches!(it.value(), Value::Error(_) | Value::Uncalculated))
                    && let Some((_, column)) = doubtful.remove(&key)
                {
                    column.candidates.remove(0);
                }
            }
            Ok(match doubtful.is_empty() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        })
    }
}

impl Default for Column {
    fn default() -> Self {
        Self {
            values: 0,
            errors: BTreeSet::new(),
            candidates: TYPES.map(|entry| entry.0).into(),
            texts: 0,
            has_long_numbers: false,
        }
    }
}

impl Column {
    /// The type's name, and whether it reads the column only with `verbatim`.
    pub(super) fn field_type(&self) -> (&'static str, bool) {
        let best = TYPES
            .iter()
            .find(|entry| self.candidates.contains(&entry.0));
        best.map_or(("String", true), |entry| (entry.1, false))
    }

    fn note(&mut self, cell: Cell<'_>) {
        let suggested: &[Type] = match cell.value() {
            Value::Error(error) => {
                self.errors.insert(error.as_str());
                return;
            }
            Value::Uncalculated => return,
            Value::Text(text) => {
                self.texts += 1;
                suggested_by_text(trim(text))
            }
            Value::Number(number) if (1e15..1e20).contains(&number.as_f64().abs()) => {
                self.has_long_numbers = true;
                &[]
            }
            Value::Number(number) => suggested_by_number(number, cell),
            Value::Bool(_) => &[Bool],
            Value::DateTime(moment) if moment.time() == NaiveTime::MIN => &[Date, DateTime],
            Value::DateTime(_) => &[DateTime],
            Value::Time(_) => &[Time, Duration],
            Value::Duration(_) => &[Duration],
        };
        self.values += 1;
        self.candidates
            .retain(|it| *it == Text || suggested.contains(it));
    }
}

fn suggested_by_number(number: Number, cell: Cell<'_>) -> &'static [Type] {
    let (value, format) = (number.rounded(), cell.format());
    // Prices that happen to be whole today are prices still.
    let shows_fractions = format.code().contains(".0") || format.code().contains('%');
    if format.zero_padding() > Some(1) {
        &[]
    } else if value.fract() == 0.0 && value.abs() < 1e15 && !shows_fractions {
        &[Integer, Float]
    } else {
        &[Float]
    }
}

fn suggested_by_text(text: &str) -> &'static [Type] {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_whole = digits == text.trim_start_matches(['+', '-']).len();
    match text.as_bytes() {
        _ if digits == 0 => &[Bool],
        _ if text.contains(':') => &[DateTime, Zoned, Time, Duration],
        // Codes and phone numbers, which a number would change.
        [b'0', b'0'..=b'9', ..] | [b'+', ..] if is_whole => &[],
        [b'0', b'0'..=b'9', ..] => &[Date, DateTime],
        _ if is_whole && digits > MAX_DIGITS => &[],
        _ if is_whole => &[Integer, Float],
        _ => &[Float, Date, DateTime],
    }
}

fn is_blank(cell: Cell<'_>) -> bool {
    matches!(cell.value(), Value::Text(text) if trim(text).is_empty())
}
