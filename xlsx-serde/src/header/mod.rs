//! The header of a sheet: finding it, and binding fields to its columns.

mod bind;
mod complaint;
mod matching;
mod name;
mod search;
mod stack;

use std::collections::{HashMap, HashSet};

use xlsx_core::{Cell, Position, Row, Value};

pub(crate) use bind::bind;
pub(crate) use complaint::missing_columns;
pub(crate) use name::{Name, loose};

use crate::convert::trim;

/// The header that was found, from [`Records::header`](crate::Records::header).
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// 0 if the sheet has no header.
    row_number: u32,
    columns: Vec<(u32, String)>,
    /// The names that look like those of columns without a header.
    lookalikes: HashSet<String>,
}

/// The header of one column: one text, or several from the top down.
struct Heading {
    column: u32,
    path: Vec<String>,
}

impl Heading {
    fn label(&self) -> String {
        self.path
            .iter()
            .map(|text| trim(text))
            .collect::<Vec<_>>()
            .join(" / ")
    }
}

const BLANK_PREFIX: &str = "column_";

impl Header {
    fn new(row_number: u32, headings: &[Heading]) -> Self {
        let labels: Vec<_> = headings.iter().map(Heading::label).collect();
        let mut counts: HashMap<&str, u32> = labels.iter().map(|label| (&**label, 0)).collect();
        let mut columns = Vec::with_capacity(labels.len());
        for (heading, label) in headings.iter().zip(&labels) {
            let mut count = counts[&**label] + 1;
            let mut name = label.clone();
            while count > 1 {
                name = format!("{label}_{count}");
                if !counts.contains_key(&*name) {
                    break;
                }
                count += 1;
            }
            counts.insert(label, count);
            columns.push((heading.column, name));
        }
        let lookalikes = columns
            .iter()
            .map(|entry| &entry.1)
            .filter(|name| name.starts_with(BLANK_PREFIX));
        Self {
            row_number,
            lookalikes: lookalikes.cloned().collect(),
            columns,
        }
    }

    /// The number of its row as Excel shows it; of the last, if it has several. It is 0 for an
    /// Excel table whose header row is switched off.
    pub fn row_number(&self) -> u32 {
        self.row_number
    }

    /// Each column that has a header, counted from 0, with its name.
    ///
    /// The names are the keys that a map gets: trimmed, and a repeated `Total` as `Total_2`. A
    /// header on several rows is joined as `Home / City`.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (u32, &str)> + Clone {
        self.columns.iter().map(|(column, name)| (*column, &**name))
    }

    /// The name of a column, counted from 0, if it has a header.
    pub fn name_at(&self, column: u32) -> Option<&str> {
        Some(
            self.name(
                self.columns
                    .binary_search_by_key(&column, |entry| entry.0)
                    .ok()?,
            ),
        )
    }

    #[inline]
    pub(crate) fn name(&self, place: usize) -> &str {
        &self.columns[place].1
    }

    /// The key that a map has for a column: its name, or `column_C` if it has none.
    pub fn key_at(&self, column: u32) -> String {
        if let Some(name) = self.name_at(column) {
            return name.to_owned();
        }
        let mut name = format!(
            "{BLANK_PREFIX}{}",
            Position::new(0, column).column_letters()
        );
        while self.lookalikes.contains(&name) {
            name.push('_');
        }
        name
    }

    /// Whether a row has the same texts, as at the top of each page of a printed report. In a
    /// single column that could be data.
    pub(crate) fn is_repeated_by(&self, row: &Row) -> bool {
        let repeats = |(column, name): (u32, &str)| matches!(row.cell(column).map(Cell::value), Some(Value::Text(text)) if trim(text) == name);
        self.columns.len() > 1 && self.columns().all(repeats)
    }

    /// The column after its last.
    #[inline]
    pub(crate) fn end(&self) -> u32 {
        self.columns.last().map_or(0, |entry| entry.0 + 1)
    }
}

/// Whether a cell holds more than spaces, and holds it itself.
#[inline]
pub(crate) fn is_filled(cell: Cell<'_>) -> bool {
    !cell.is_merged_copy() && !matches!(cell.value(), Value::Text(text) if trim(text).is_empty())
}

/// The length of a row's texts together, shared ones included.
pub(crate) fn text_bytes(row: &Row) -> u64 {
    let lengths = row.cells().map(|cell| match cell.value() {
        Value::Text(text) => text.len() as u64,
        _ => 0,
    });
    lengths.sum()
}
