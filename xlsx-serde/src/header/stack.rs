//! Reads the last few rows as one header, through their merged cells.

use std::collections::VecDeque;

use xlsx_core::{Position, Range, Row, Value};

use super::{Heading, is_filled, text_bytes};

/// How far above a row its header, or a merged cell in it, may start.
const MOST_ROWS: u32 = 8;
/// A row with more text is no header. Shared strings let a small file claim far more.
const MOST_ROW_BYTES: u64 = 4 << 20;
/// A longer text is a note, and is not repeated over the columns below it.
const LONGEST_SPREAD_TEXT: usize = 255;

type Texts = Vec<(u32, String)>;

pub(super) struct Stack {
    depth: u32,
    /// In order of their first cells.
    merges: Vec<Range>,
    rows: VecDeque<(u32, Texts)>,
}

impl Stack {
    /// For a header of at most `depth` rows.
    pub(super) fn new(depth: usize, mut merges: Vec<Range>) -> Self {
        merges.sort_unstable();
        Self {
            depth: (depth as u32).min(MOST_ROWS),
            merges,
            rows: VecDeque::new(),
        }
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    /// The header that would end on this row.
    pub(super) fn push(&mut self, row: &Row) -> Vec<Heading> {
        let texts = texts_of(row);
        if self.depth == 1 {
            return texts
                .into_iter()
                .map(|(column, text)| Heading {
                    column,
                    path: vec![text],
                })
                .collect();
        }
        let bottom = row.number() - 1;
        self.rows.retain(|entry| bottom - entry.0 < MOST_ROWS);
        self.rows.push_back((bottom, texts));
        let levels = (bottom + 1).saturating_sub(self.depth)..=bottom;
        let levels: Vec<_> = levels
            .map(|index| (index, self.merges_across(index)))
            .collect();
        let anchors = levels
            .iter()
            .flat_map(|(_, merges)| merges)
            .map(|merge| merge.first().column);
        let own = levels
            .iter()
            .flat_map(|(index, _)| self.texts(*index))
            .map(|entry| entry.0);
        let mut columns: Vec<_> = own.chain(anchors).collect();
        columns.sort_unstable();
        columns.dedup();
        let headings = columns.into_iter().map(|column| Heading {
            column,
            path: self.path(column, bottom, &levels),
        });
        headings
            .filter(|heading| !heading.path.is_empty())
            .collect()
    }

    fn path(&self, column: u32, bottom: u32, levels: &[(u32, Vec<Range>)]) -> Vec<String> {
        let mut sources = Vec::new();
        for (index, merges) in levels {
            let here = Position::new(*index, column);
            let before = &merges[..merges.partition_point(|merge| merge.first().column <= column)];
            sources.push(match before.last().filter(|merge| merge.contains(here)) {
                Some(merge) => merge.first(),
                // CSV cannot merge: there a group's name stands over the first of its columns.
                None if merges.is_empty() && *index < bottom => {
                    self.group_name_for(here, bottom).unwrap_or(here)
                }
                None => here,
            });
        }
        sources.dedup();
        let text = |source: Position| {
            self.text(source)
                .filter(|text| source.column == column || text.len() <= LONGEST_SPREAD_TEXT)
        };
        sources
            .into_iter()
            .filter_map(text)
            .map(str::to_owned)
            .collect()
    }

    /// The nearest text to the left, if both it and this cell have a header below them.
    fn group_name_for(&self, cell: Position, bottom: u32) -> Option<Position> {
        let texts = self.texts(cell.row);
        let left = texts[..texts.partition_point(|entry| entry.0 <= cell.column)]
            .last()?
            .0;
        self.text(Position::new(bottom, left))
            .and(self.text(Position::new(bottom, cell.column)))?;
        Some(Position::new(cell.row, left))
    }

    /// The merged ranges that cross a row, from left to right.
    fn merges_across(&self, index: u32) -> Vec<Range> {
        let from = self
            .merges
            .partition_point(|merge| merge.first().row < index.saturating_sub(MOST_ROWS));
        let near = self.merges[from..]
            .iter()
            .take_while(|merge| merge.first().row <= index);
        let mut across: Vec<_> = near
            .filter(|merge| merge.last().row >= index)
            .copied()
            .collect();
        across.sort_unstable_by_key(|merge| merge.first().column);
        across
    }

    fn texts(&self, index: u32) -> &[(u32, String)] {
        self.rows
            .iter()
            .find(|entry| entry.0 == index)
            .map_or(&[], |entry| &entry.1)
    }

    fn text(&self, cell: Position) -> Option<&str> {
        let texts = self.texts(cell.row);
        Some(
            &texts[texts
                .binary_search_by_key(&cell.column, |entry| entry.0)
                .ok()?]
            .1,
        )
    }
}

fn texts_of(row: &Row) -> Texts {
    if text_bytes(row) > MOST_ROW_BYTES {
        return Vec::new();
    }
    let filled = row
        .cells()
        .filter(|&cell| is_filled(cell) && cell.value() != Value::Uncalculated);
    filled
        .map(|cell| (cell.position().column, cell.value().to_string()))
        .collect()
}
